import { SimpleGrid } from "@mantine/core";
import { useLocation } from "wouter";
import { call } from "../../api/call.ts";
import type { Mailbox } from "../../api/catalog.generated.ts";
import { useAccountId, useMay } from "../../api/permissions.ts";
import type { Action } from "../../ui/actions.tsx";
import { FormDialog, useConfirm, useDialogs, useQuickWrite, useReveal } from "../../ui/dialogs.tsx";
import { type Entered, TextField } from "../../ui/form.tsx";
import { GIGABYTE } from "../../ui/format.tsx";
import { accountPath } from "../paths.ts";

export function fullName({ first_name, last_name }: Mailbox): string {
  return `${first_name} ${last_name}`.trim();
}

/** What a grant must be on, below the account, to reach a mailbox. */
export function idsDownTo({ workspace_id, domain_id, id }: Mailbox): string[] {
  return [workspace_id, domain_id, id];
}

export function useMailboxActions(): (mailbox: Mailbox) => Action[] {
  const account_id = useAccountId();
  const may = useMay();
  const { open } = useDialogs();
  const confirm = useConfirm();
  const reveal = useReveal();
  const write = useQuickWrite();
  const [path, navigate] = useLocation();
  const list = accountPath(account_id, "mailboxes");

  return (mailbox) => {
    const one = { account_id, mailbox: mailbox.id };
    const inside = idsDownTo(mailbox);
    const address = mailbox.primary_email;
    const isPaused = mailbox.status === "paused";
    return [
      {
        label: "Edit mailbox",
        offered: may("mailboxes.update", inside),
        run: () => open(<EditMailbox mailbox={mailbox} />),
      },
      {
        label: "Set a new password",
        offered: may("mailboxes.reset_password", inside),
        run: () =>
          confirm({
            title: `Give ${address} a new password?`,
            about: "Any password that it has now stops working.",
            submit: "Make a password",
            send: () => call("mailboxes.reset_password", one),
            onDone: ({ password }) =>
              reveal({ title: `New password for ${address}`, label: "Password", value: password }),
          }),
      },
      {
        label: "Pause",
        offered: !isPaused && may("mailboxes.pause", inside),
        run: () =>
          confirm({
            title: `Pause ${address}?`,
            about: "It still receives mail, but cannot log in or send until you resume it.",
            submit: "Pause mailbox",
            done: "The mailbox is paused.",
            send: () => call("mailboxes.pause", one),
          }),
      },
      {
        label: "Resume",
        offered: isPaused && may("mailboxes.resume", inside),
        run: () => write(() => call("mailboxes.resume", one).then(() => "The mailbox is active.")),
      },
      {
        label: "Delete mailbox",
        danger: true,
        offered: may("mailboxes.delete", inside),
        run: () =>
          confirm({
            title: `Delete ${address}?`,
            about: "It stops receiving at once. It can be restored, mail included, for 30 days.",
            submit: "Delete mailbox",
            done: "The mailbox is deleted.",
            send: () => call("mailboxes.delete", one),
            onDone: () => path !== list && navigate(list),
          }),
      },
    ];
  };
}

export function NameFields({ mailbox }: { mailbox?: Mailbox }) {
  return (
    <SimpleGrid cols={2} spacing="sm">
      <TextField
        name="first_name"
        label="First name"
        required={false}
        defaultValue={mailbox?.first_name}
        data-autofocus
      />
      <TextField
        name="last_name"
        label="Last name"
        required={false}
        defaultValue={mailbox?.last_name}
      />
    </SimpleGrid>
  );
}

export function namesIn(form: Entered) {
  return { first_name: form.text("first_name"), last_name: form.text("last_name") };
}

function EditMailbox({ mailbox }: { mailbox: Mailbox }) {
  const account_id = useAccountId();

  function save(form: Entered): Promise<Mailbox> {
    const quota_bytes = Math.round(Number(form.text("quota")) * GIGABYTE);
    return call("mailboxes.update", {
      account_id,
      mailbox: mailbox.id,
      ...namesIn(form),
      quota_bytes,
    });
  }
  return (
    <FormDialog
      title={`Edit ${mailbox.primary_email}`}
      submit="Save"
      done="The mailbox is saved."
      send={save}
    >
      <NameFields mailbox={mailbox} />
      <TextField
        name="quota"
        label="Quota in GB"
        type="number"
        step="any"
        min={0}
        defaultValue={mailbox.quota.allowed / GIGABYTE}
      />
    </FormDialog>
  );
}
