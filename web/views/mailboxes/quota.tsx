import { Progress, Stack, Text } from "@mantine/core";
import type { Mailbox } from "../../api/catalog.generated.ts";
import { byteSize } from "../../ui/format.tsx";

const NEARLY_FULL_PERCENT = 90;

export function Quota({ used, allowed }: Mailbox["quota"]) {
  const percent = Math.min(100, (100 * used) / allowed);
  return (
    <Stack gap={4}>
      <Text fz={13} c="dimmed">
        {byteSize(used)} of {byteSize(allowed)}
      </Text>
      <Progress
        aria-label="Storage used"
        size={5}
        value={percent}
        color={percent < NEARLY_FULL_PERCENT ? "var(--good)" : "var(--bad)"}
      />
    </Stack>
  );
}
