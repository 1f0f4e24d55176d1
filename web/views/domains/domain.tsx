import { useMutation } from "@tanstack/react-query";
import { Inbox, RefreshCw } from "lucide-react";
import { useLocation } from "wouter";
import { call } from "../../api/call.ts";
import type { Domain, RecordCheck } from "../../api/catalog.generated.ts";
import { useAccountId, useMay } from "../../api/permissions.ts";
import { useRead } from "../../api/queries.ts";
import { counted, Moment } from "../../ui/format.tsx";
import { Card, Rows, Section, View } from "../../ui/layout.tsx";
import { ResourceName } from "../../ui/resource-name.tsx";
import { ErrorNotice, Loaded } from "../../ui/states.tsx";
import { Notice, Status } from "../../ui/status.tsx";
import { useAccountTrail } from "../accounts/account-trail.ts";
import { accountPath } from "../paths.ts";
import { DnsRecordRow } from "./dns-record.tsx";
import { useDomainActions } from "./domain-actions.tsx";

export function DomainView({ name }: { name: string }) {
  const query = useRead("domains.get", { account_id: useAccountId(), domain: name });
  return <Loaded query={query}>{(domain) => <DomainDetails domain={domain} />}</Loaded>;
}

function DomainDetails({ domain }: { domain: Domain }) {
  const account_id = useAccountId();
  const may = useMay();
  const [, navigate] = useLocation();
  const actionsOn = useDomainActions();
  const one = { account_id, domain: domain.id };
  const inside = [domain.workspace_id, domain.id];

  const lastCheck = useRead("domains.dns.last_check", one);
  const check = useMutation({ mutationFn: () => call("domains.dns.check", one) });
  const checkedAt = lastCheck.data?.checked_at;
  const faults = countWith(["missing", "wrong"], lastCheck.data?.records);
  const unanswered = countWith(["unknown"], check.data?.records);
  const isPending = domain.status === "pending";

  return (
    <View
      title={domain.name}
      trail={useAccountTrail("domains")}
      status={<Status is={domain.status} />}
      about={
        <>
          Workspace: <ResourceName type="workspace" id={domain.workspace_id} />
        </>
      }
      actions={[
        {
          label: "Mailboxes",
          icon: Inbox,
          offered: may("mailboxes.list", inside),
          run: () => navigate(`${accountPath(account_id, "mailboxes")}?domain=${domain.id}`),
        },
        {
          // The check also verifies, for a caller who may.
          label: isPending && may("domains.verify", inside) ? "Verify" : "Re-check DNS",
          icon: RefreshCw,
          primary: true,
          busy: check.isPending,
          offered: may("domains.dns.check", inside),
          run: () => check.mutate(),
        },
      ]}
      more={actionsOn(domain)}
    >
      <ErrorNotice error={check.error} />
      {isPending && (
        <Notice tone="info">
          Publish these records at your DNS provider, then verify. Until the ownership record is
          seen, this domain carries no mail.
        </Notice>
      )}
      {!isPending && faults > 0 && (
        <Notice tone="warn">{counted(faults, "record needs", "records need")} fixing.</Notice>
      )}
      {check.data?.ok && <Notice tone="good">Every record is as it should be.</Notice>}
      {unanswered > 0 && (
        <Notice tone="warn">
          DNS gave no answer for {counted(unanswered, "record")}. Try again in a moment.
        </Notice>
      )}
      {check.data?.notes.map((note) => (
        <Notice key={note} tone="warn">
          {note}
        </Notice>
      ))}
      <Section
        title="DNS records"
        about={
          checkedAt ? (
            <>
              Last checked <Moment at={checkedAt} />
            </>
          ) : (
            "Not checked yet"
          )
        }
      >
        <Card>
          <Loaded query={lastCheck}>
            {({ records }) => (
              <Rows>
                {records.map((record) => (
                  <DnsRecordRow
                    key={record.name + record.purpose}
                    record={record}
                    priority={
                      domain.dns_records.find(({ value }) => value === record.expected)?.priority
                    }
                  />
                ))}
              </Rows>
            )}
          </Loaded>
        </Card>
      </Section>
    </View>
  );
}

function countWith(statuses: RecordCheck["status"][], records: RecordCheck[] = []): number {
  return records.filter(({ status }) => statuses.includes(status)).length;
}
