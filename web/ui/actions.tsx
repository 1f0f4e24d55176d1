import { ActionIcon, Button, Group, Menu } from "@mantine/core";
import { Ellipsis, type LucideIcon } from "lucide-react";

export interface Action {
  label: string;
  /** Tells it from another with the same label. */
  id?: string;
  /** An action that the user may not take is not shown. */
  offered: boolean;
  icon?: LucideIcon;
  primary?: boolean;
  danger?: boolean;
  busy?: boolean;
  run(): void;
}

export function ActionButtons({ actions }: { actions: Action[] }) {
  return actions
    .filter((action) => action.offered)
    .map(({ label, icon: Icon, primary, busy, run }) => (
      <Button
        key={label}
        variant={primary ? "filled" : "default"}
        leftSection={Icon && <Icon size={16} />}
        loading={busy}
        onClick={run}
      >
        {label}
      </Button>
    ));
}

interface MenuProps {
  /** The name of what the actions act on. */
  on: string;
  actions: Action[];
  /** As tall as a button, to stand beside some. */
  framed?: boolean;
}

export function ActionMenu({ on, actions, framed }: MenuProps) {
  const offered = actions.filter((action) => action.offered);
  if (offered.length === 0) return null;
  return (
    <Group justify="flex-end">
      <Menu position="bottom-end" shadow="md" width={220} withInitialFocusPlaceholder={false}>
        <Menu.Target>
          <ActionIcon
            variant={framed ? "default" : "subtle"}
            color="gray"
            size={framed ? 36 : 32}
            aria-label={`Actions for ${on}`}
          >
            <Ellipsis size={18} />
          </ActionIcon>
        </Menu.Target>
        <Menu.Dropdown>
          {offered.map(({ label, id = label, danger, run }) => (
            <Menu.Item key={id} c={danger ? "var(--bad)" : undefined} onClick={run}>
              {label}
            </Menu.Item>
          ))}
        </Menu.Dropdown>
      </Menu>
    </Group>
  );
}
