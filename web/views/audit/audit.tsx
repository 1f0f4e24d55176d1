import { Button } from "@mantine/core";
import { ScrollText, X } from "lucide-react";
import { useMemo } from "react";
import { ACCESS } from "../../api/catalog.generated.ts";
import { useAccountId, useMayAnywhere } from "../../api/permissions.ts";
import { useList } from "../../api/queries.ts";
import { ChoiceFilter, Filters, useFilterProps } from "../../ui/filters.tsx";
import { Section, View } from "../../ui/layout.tsx";
import { Picker } from "../../ui/pickers.tsx";
import { Empty, NoMatches } from "../../ui/states.tsx";
import { Paged } from "../../ui/table.tsx";
import { useFilter, usePage } from "../../ui/url-state.ts";
import { Requests } from "./requests.tsx";

const ABOUT = "Every write and refused write, newest first, grouped by request.";
const HOUR_MS = 3_600_000;

const WRITES = Object.entries(ACCESS)
  .filter(([, { writes }]) => writes)
  .map(([name]) => ({ value: name, label: name }));

const PERIODS = [
  { value: "1", label: "Last hour" },
  { value: "24", label: "Last 24 hours" },
  { value: "168", label: "Last 7 days" },
  { value: "720", label: "Last 30 days" },
];

export function Audit() {
  return (
    <View title="Audit trail" about={ABOUT}>
      <Trail />
    </View>
  );
}

export function AccountAudit() {
  return (
    <Section title="Audit trail" about={ABOUT}>
      <Trail />
    </Section>
  );
}

function Trail() {
  const inUrl = useAccountId();
  const seesAccounts = useMayAnywhere()("accounts.search");
  const accountFilter = useFilterProps("account", "Account");
  const [page] = usePage();
  const [name] = useFilter("function");
  const [subject_id] = useFilter("subject");
  const [request_id] = useFilter("request");
  const [hours] = useFilter("hours");
  const since = useMemo(() => {
    const period = PERIODS.find(({ value }) => value === hours);
    return period && new Date(Date.now() - Number(period.value) * HOUR_MS).toISOString();
  }, [hours]);

  const filters = { function: name, subject_id, request_id, since };
  const account_id = inUrl || (accountFilter.value ?? undefined);
  const query = useList("audit.list", { account_id, ...filters, page });

  return (
    <>
      <Filters>
        {!inUrl && seesAccounts && <Picker kind="account" {...accountFilter} />}
        <ChoiceFilter name="function" label="Function" choices={WRITES} />
        <ChoiceFilter name="hours" label="Time" choices={PERIODS} />
        <SetFilter name="subject" label="One caller" />
        <SetFilter name="request" label="One request" />
      </Filters>
      <Paged
        label="Audit trail"
        query={query}
        empty={
          Object.values(filters).some(Boolean) ? (
            <NoMatches />
          ) : (
            <Empty icon={ScrollText} title="Nothing has been written yet" />
          )
        }
      >
        {(events) => <Requests events={events} />}
      </Paged>
    </>
  );
}

/** A filter that a link has set, and that can only be cleared. */
function SetFilter({ name, label }: { name: string; label: string }) {
  const [value, setValue] = useFilter(name);
  if (!value) return null;
  return (
    <Button
      variant="default"
      rightSection={<X size={14} />}
      aria-label={`Clear: ${label}`}
      onClick={() => setValue()}
    >
      {label}
    </Button>
  );
}
