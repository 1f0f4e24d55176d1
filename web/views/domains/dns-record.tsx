import { Group, SimpleGrid, Stack, Text, Title } from "@mantine/core";
import type { RecordCheck } from "../../api/catalog.generated.ts";
import { Caption, CopyField } from "../../ui/copy.tsx";
import { inWords } from "../../ui/format.tsx";
import { Mono, Quiet } from "../../ui/layout.tsx";
import { Status } from "../../ui/status.tsx";

interface Props {
  record: RecordCheck;
  priority: number | undefined;
}

/** One record: what to publish, beside what DNS holds. */
export function DnsRecordRow({ record, priority }: Props) {
  const { name, type, purpose, status, expected, fix } = record;
  return (
    <Stack gap="xs">
      <Group justify="space-between" wrap="nowrap">
        <Group gap={8} align="baseline">
          <Title order={3}>{inWords(purpose)}</Title>
          <Text fz={13} c="dimmed">
            {type} record{priority !== undefined && `, priority ${priority}`}
          </Text>
        </Group>
        <Status is={status === "unknown" ? "not_checked" : status} />
      </Group>
      <SimpleGrid cols={{ base: 1, sm: 3 }} spacing="md" verticalSpacing="xs">
        <CopyField titled label="Name" value={name} />
        <CopyField titled label="Expected" value={expected} />
        <div>
          <Caption>Observed</Caption>
          <Text component="div" size="sm" pt={{ sm: 8 }} style={{ wordBreak: "break-all" }}>
            <Observed {...record} />
          </Text>
        </div>
      </SimpleGrid>
      {fix && (
        <Text size="sm" c="var(--warn)">
          {fix}
        </Text>
      )}
    </Stack>
  );
}

function Observed({ status, observed }: RecordCheck) {
  if (status === "unknown") return <Quiet>No answer yet</Quiet>;
  if (observed.length === 0) return <Quiet>No such record</Quiet>;
  return [...new Set(observed)].map((text) => (
    <div key={text}>
      <Mono>{text}</Mono>
    </div>
  ));
}
