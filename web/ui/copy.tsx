import { ActionIcon, Text, Tooltip } from "@mantine/core";
import { useClipboard } from "@mantine/hooks";
import { Check, Copy } from "lucide-react";
import styles from "./ui.module.css";

interface Props {
  /** What it is, for the button's name. */
  label: string;
  value: string;
  /** Whether the label is also shown above. */
  titled?: boolean;
}

/** Text to be copied exactly. */
export function CopyField({ label, value, titled }: Props) {
  const { copy, copied, error } = useClipboard();
  const outcome = error ? "Select the text to copy it" : copied ? "Copied" : "Copy";
  return (
    <div>
      {titled && <Caption>{label}</Caption>}
      <div className={styles.well}>
        <pre tabIndex={value.includes("\n") ? 0 : undefined} data-label={label}>
          {value}
        </pre>
        <Tooltip label={outcome} events={{ hover: true, focus: true, touch: true }}>
          <ActionIcon
            variant="subtle"
            color="gray"
            aria-label={`Copy ${label}`}
            onClick={() => copy(value)}
          >
            {copied ? <Check size={15} /> : <Copy size={15} />}
          </ActionIcon>
        </Tooltip>
      </div>
    </div>
  );
}

export function Caption({ children }: { children: string }) {
  return (
    <Text size="xs" fw={550} c="dimmed" mb={4}>
      {children}
    </Text>
  );
}
