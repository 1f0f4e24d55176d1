import { Group, SimpleGrid, Stack, Text, Title } from "@mantine/core";
import type { DnsRecord, RecordCheck } from "../../api/catalog.generated.ts";
import { Caption, CopyField } from "../../ui/copy.tsx";
import { inWords } from "../../ui/format.tsx";
import { Mono, Quiet } from "../../ui/layout.tsx";
import { Status } from "../../ui/status.tsx";

interface Props {
  record: DnsRecord;
  /** The first that is about this record counts. */
  checks: RecordCheck[];
}

/** One record: what to publish, beside what DNS holds. */
export function DnsRecordRow({ record, checks }: Props) {
  const { name, type, value, priority } = record;
  const check = checks.find((one) => one.name === name && one.expected === value);

  return (
    <Stack gap="xs">
      <Group justify="space-between" wrap="nowrap">
        <Title order={3}>
          {check && check.purpose !== "mx" && `${inWords(check.purpose)} `}
          <Text span inherit c={check && check.purpose !== "mx" ? "dimmed" : undefined}>
            {type}
          </Text>
          {priority !== undefined && <Quiet> priority {priority}</Quiet>}
        </Title>
        <Status is={check?.status ?? "not_checked"} />
      </Group>
      <SimpleGrid cols={{ base: 1, sm: 3 }} spacing="md" verticalSpacing="xs">
        <CopyField titled label="Name" value={name} />
        <CopyField titled label="Expected" value={value} />
        <div>
          <Caption>Observed</Caption>
          <Text component="div" size="sm" pt={{ sm: 8 }}>
            <Observed check={check} />
          </Text>
        </div>
      </SimpleGrid>
      {check?.fix && (
        <Text size="sm" c="var(--warn)">
          {check.fix}
        </Text>
      )}
    </Stack>
  );
}

function Observed({ check }: { check: RecordCheck | undefined }) {
  if (!check) return <Quiet>Not looked up yet</Quiet>;
  if (check.status === "unknown") return <Quiet>No answer</Quiet>;
  if (check.observed.length === 0) return <Quiet>No such record</Quiet>;
  return [...new Set(check.observed)].map((text) => (
    <div key={text}>
      <Mono>{text}</Mono>
    </div>
  ));
}
