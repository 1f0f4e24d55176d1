import { Menu, Text, UnstyledButton, useMantineColorScheme } from "@mantine/core";
import { Check, ChevronsUpDown, CircleUser } from "lucide-react";
import { useLocation } from "wouter";
import { call } from "../api/call.ts";
import { useIdentity } from "../api/permissions.ts";
import { switchSession } from "../api/queries.ts";
import { FormDialog, useDialogs, useQuickWrite } from "../ui/dialogs.tsx";
import { PasswordField } from "../ui/form.tsx";

const SCHEMES = [
  ["auto", "As the system"],
  ["light", "Light"],
  ["dark", "Dark"],
] as const;

export function UserMenu({ className }: { className?: string }) {
  const { name, is_operator, subject_type } = useIdentity();
  const { colorScheme, setColorScheme } = useMantineColorScheme({ keepTransitions: true });
  const { open } = useDialogs();
  const write = useQuickWrite();
  const [, navigate] = useLocation();
  const isUser = subject_type === "user";

  async function signOut(): Promise<string> {
    try {
      await call("sessions.logout", {});
    } finally {
      await switchSession();
    }
    navigate("/");
    return "You are signed out.";
  }

  return (
    <Menu position="top-start" width="target" shadow="md" withInitialFocusPlaceholder={false}>
      <Menu.Target>
        <UnstyledButton className={className}>
          <CircleUser size={18} />
          <Text span inherit truncate flex={1}>
            {is_operator && !isUser ? "Operator" : name}
          </Text>
          <ChevronsUpDown size={14} />
        </UnstyledButton>
      </Menu.Target>
      <Menu.Dropdown>
        <Menu.Label>Appearance</Menu.Label>
        {SCHEMES.map(([scheme, label]) => (
          <Menu.Item
            key={scheme}
            rightSection={scheme === colorScheme && <Check size={14} />}
            onClick={() => setColorScheme(scheme)}
          >
            {label}
          </Menu.Item>
        ))}
        <Menu.Divider />
        {isUser && <Menu.Item onClick={() => open(<ChangePassword />)}>Change password</Menu.Item>}
        <Menu.Item onClick={() => write(signOut)}>Sign out</Menu.Item>
      </Menu.Dropdown>
    </Menu>
  );
}

function ChangePassword() {
  return (
    <FormDialog
      title="Change your password"
      about="This ends your other logins and disconnects the apps that act as you."
      submit="Change password"
      done="Your password is changed."
      send={(form) =>
        call("auth.change_password", {
          current_password: form.text("current_password"),
          new_password: form.text("new_password"),
        })
      }
    >
      <PasswordField
        name="current_password"
        label="Current password"
        autoComplete="current-password"
        data-autofocus
      />
      <PasswordField name="new_password" label="New password" />
    </FormDialog>
  );
}
