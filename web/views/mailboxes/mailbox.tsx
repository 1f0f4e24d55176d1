import { Anchor, SimpleGrid, Stack } from "@mantine/core";
import { Link } from "wouter";
import type { Mailbox } from "../../api/catalog.generated.ts";
import { useAccountId } from "../../api/permissions.ts";
import { useRead } from "../../api/queries.ts";
import { CopyField } from "../../ui/copy.tsx";
import { Day } from "../../ui/format.tsx";
import { Card, Facts, Rows, Section, View } from "../../ui/layout.tsx";
import { Loaded } from "../../ui/states.tsx";
import { Notice, Status } from "../../ui/status.tsx";
import { useAccountTrail } from "../accounts/account-trail.ts";
import { accountPath } from "../paths.ts";
import { Aliases } from "./aliases.tsx";
import { fullName, useMailboxActions } from "./mailbox-actions.tsx";
import { Quota } from "./quota.tsx";

export function MailboxView({ id }: { id: string }) {
  const query = useRead("mailboxes.get", { account_id: useAccountId(), mailbox: id });
  const trail = useAccountTrail("mailboxes");
  const actionsOn = useMailboxActions();
  return (
    <Loaded query={query}>
      {(mailbox) => (
        <View
          title={mailbox.primary_email}
          about={fullName(mailbox)}
          trail={trail}
          status={<Status is={mailbox.status} />}
          more={actionsOn(mailbox)}
        >
          <SimpleGrid cols={{ base: 1, sm: 2 }} spacing="lg">
            <Details mailbox={mailbox} />
            <ClientSettings address={mailbox.primary_email} />
          </SimpleGrid>
          <Aliases mailbox={mailbox} />
        </View>
      )}
    </Loaded>
  );
}

function Details({ mailbox }: { mailbox: Mailbox }) {
  const domainPath = accountPath(useAccountId(), "domains", mailbox.domain_name);
  return (
    <Section title="Details">
      <Card>
        <Rows>
          <Facts
            of={{
              Storage: <Quota {...mailbox.quota} />,
              Domain: (
                <Anchor component={Link} to={domainPath} inherit>
                  {mailbox.domain_name}
                </Anchor>
              ),
              Workspace: mailbox.workspace_name,
              Added: <Day at={mailbox.created_at} />,
            }}
          />
        </Rows>
      </Card>
    </Section>
  );
}

function ClientSettings({ address }: { address: string }) {
  const query = useRead("server.info", {});
  return (
    <Section title="Settings for a mail client">
      <Card>
        <Loaded query={query}>
          {({ mail_host }) => (
            <Rows>
              <Stack gap="sm">
                <CopyField titled label="User name" value={address} />
                {mail_host ? (
                  <CopyField
                    titled
                    label="Server, for incoming and outgoing mail"
                    value={mail_host}
                  />
                ) : (
                  <Notice tone="warn">
                    No mail server is named yet. The operator sets one with --mail-host.
                  </Notice>
                )}
              </Stack>
              <Facts
                of={{
                  IMAP: "Port 993 with TLS",
                  SMTP: "Port 465 with TLS, or 587 with STARTTLS",
                  Password: "The mailbox's own, or a master password",
                }}
              />
            </Rows>
          )}
        </Loaded>
      </Card>
    </Section>
  );
}
