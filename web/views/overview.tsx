import { Group, Paper, SimpleGrid, Skeleton, Text } from "@mantine/core";
import { CircleCheck, KeyRound } from "lucide-react";
import { useState } from "react";
import { Link } from "wouter";
import { useIdentity, useMayAnywhere } from "../api/permissions.ts";
import { useList, useRead } from "../api/queries.ts";
import { DAY_MS, inWords, Moment } from "../ui/format.tsx";
import { Card, Quiet, Rows, Section, View } from "../ui/layout.tsx";
import { ResourceName } from "../ui/resource-name.tsx";
import { Empty, Loaded, type Reading } from "../ui/states.tsx";
import { Status } from "../ui/status.tsx";
import { Lead, PagedTable } from "../ui/table.tsx";
import styles from "../ui/ui.module.css";
import { usePage } from "../ui/url-state.ts";
import { nameOfRight } from "./access/rights.tsx";
import { Requests } from "./audit/requests.tsx";
import { accountPath } from "./paths.ts";

const COUNT_ONLY = { page_size: 1 };

export function Overview() {
  const may = useMayAnywhere();
  const { grants, is_operator } = useIdentity();
  return (
    <View title="Overview" about="What needs your attention, and what has happened lately.">
      {may("accounts.list") && <Figures />}
      <SharedParts />
      {may("domains.dns.drift") && <Drift />}
      {may("audit.list") && <LatestActivity />}
      {grants.length === 0 && !is_operator && (
        <Card>
          <Empty icon={KeyRound} title="Nothing is shared with you yet">
            Ask the owner of an account for an invitation.
          </Empty>
        </Card>
      )}
    </View>
  );
}

function Figures() {
  const may = useMayAnywhere();
  const [seesDomains, seesTrail] = [may("domains.dns.drift"), may("audit.list")];
  const [since] = useState(() => new Date(Date.now() - DAY_MS).toISOString());
  const accounts = useRead("accounts.list", COUNT_ONLY);
  const suspended = useRead("accounts.list", { ...COUNT_ONLY, status: "suspended" });
  const drifted = useRead("domains.dns.drift", seesDomains && COUNT_ONLY);
  const writes = useRead("audit.list", seesTrail && { ...COUNT_ONLY, since });
  return (
    <SimpleGrid cols={{ base: 2, sm: 4 }} spacing="sm" mb="xs">
      <Figure label="Accounts" query={accounts} />
      <Figure label="Suspended accounts" query={suspended} />
      {seesDomains && <Figure label="Domains to fix" query={drifted} />}
      {seesTrail && <Figure label="Writes in 24 hours" query={writes} />}
    </SimpleGrid>
  );
}

function Figure({ label, query }: { label: string; query: Reading<{ total: number }> }) {
  const figure = query.error ? "–" : query.data?.total.toLocaleString();
  return (
    <Paper withBorder px="md" py="sm">
      <Text fz={13} c="dimmed">
        {label}
      </Text>
      <Text component="div" fz={26} fw={600} lh="2.25rem" lts="-0.02em">
        {figure ?? <Skeleton h={24} w={48} my={6} />}
      </Text>
    </Paper>
  );
}

/** No list of accounts leads to a grant on only a workspace, a domain or a mailbox. */
function SharedParts() {
  const parts = useIdentity().grants.filter(({ resource_type }) =>
    ["workspace", "domain", "mailbox"].includes(resource_type ?? ""),
  );
  if (parts.length === 0) return null;
  return (
    <Section title="Shared with you">
      <Card>
        <Rows>
          {parts.map((grant) => (
            <Group key={grant.id} justify="space-between" fz="sm">
              <Link to={accountPath(String(grant.account_id))} className={styles.rowLink}>
                <ResourceName
                  type={grant.resource_type}
                  id={grant.resource_id}
                  accountId={String(grant.account_id)}
                />
              </Link>
              <Quiet>{nameOfRight(grant)}</Quiet>
            </Group>
          ))}
        </Rows>
      </Card>
    </Section>
  );
}

function Drift() {
  const [page] = usePage();
  const query = useList("domains.dns.drift", { page, page_size: 10 });
  return (
    <Section title="Domains to fix" about="Their DNS was not as it should be at the last check.">
      <PagedTable
        label="Domains to fix"
        query={query}
        empty={
          <Empty icon={CircleCheck} tone="good" title="No domain has drifted">
            A domain appears here when a check finds one of its records missing or wrong.
          </Empty>
        }
        columns={[
          {
            title: "Domain",
            cell: ({ name, account_id }) => (
              <Lead name={name} to={accountPath(account_id, "domains", name)}>
                <ResourceName type="account" id={account_id} />
              </Lead>
            ),
          },
          {
            title: "Records",
            below: true,
            cell: ({ records }) => (
              <Group gap={6}>
                {records.map(({ name, purpose, status }) => (
                  <Status
                    key={name + purpose}
                    is={status}
                    label={`${inWords(purpose)} ${status}`}
                  />
                ))}
              </Group>
            ),
          },
          {
            title: "Checked",
            narrow: true,
            secondary: true,
            cell: (row) => (
              <Quiet>
                <Moment at={row.checked_at} />
              </Quiet>
            ),
          },
        ]}
      />
    </Section>
  );
}

function LatestActivity() {
  const query = useRead("audit.list", { page_size: 6 });
  return (
    <Section title="Latest activity" about="The last writes, by people and by agents.">
      <Card>
        <Loaded query={query}>{({ items }) => <Requests events={items} />}</Loaded>
      </Card>
    </Section>
  );
}
