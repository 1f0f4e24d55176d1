import { Checkbox } from "@mantine/core";
import { AtSign, Plus } from "lucide-react";
import { call } from "../../api/call.ts";
import type { Alias, Mailbox } from "../../api/catalog.generated.ts";
import { useAccountId, useMay } from "../../api/permissions.ts";
import { useList } from "../../api/queries.ts";
import type { Action } from "../../ui/actions.tsx";
import { FormDialog, useConfirm, useDialogs } from "../../ui/dialogs.tsx";
import { TextField } from "../../ui/form.tsx";
import { Section } from "../../ui/layout.tsx";
import { Empty } from "../../ui/states.tsx";
import { Lead, PagedTable } from "../../ui/table.tsx";
import { usePage } from "../../ui/url-state.ts";
import { idsDownTo } from "./mailbox-actions.tsx";

export function Aliases({ mailbox }: { mailbox: Mailbox }) {
  const may = useMay();
  const { open } = useDialogs();
  const confirm = useConfirm();
  const one = { account_id: useAccountId(), mailbox: mailbox.id };
  const [page] = usePage();
  const query = useList("mailboxes.aliases.list", { ...one, page });

  const addDialog = (
    <FormDialog
      title="Add an alias"
      submit="Add alias"
      done="The alias is added."
      send={(form) =>
        call("mailboxes.aliases.create", {
          ...one,
          alias: form.text("alias"),
          is_catch_all: form.isChecked("is_catch_all"),
        })
      }
    >
      <TextField
        name="alias"
        label="Address"
        placeholder={`sales@${mailbox.domain_name}`}
        autoCapitalize="none"
        data-autofocus
      />
      <Checkbox
        name="is_catch_all"
        label="Catch-all"
        description="Also takes mail for the domain's unknown addresses"
      />
    </FormDialog>
  );

  const actionsOn = ({ alias }: Alias): Action[] => [
    {
      label: "Delete",
      danger: true,
      offered: may("mailboxes.aliases.delete", idsDownTo(mailbox)),
      run: () =>
        confirm({
          title: `Delete ${alias}?`,
          about: "Mail to this address no longer reaches the mailbox.",
          submit: "Delete alias",
          done: "The alias is deleted.",
          send: () => call("mailboxes.aliases.delete", { ...one, alias }),
        }),
    },
  ];

  return (
    <Section
      title="Aliases"
      actions={[
        {
          label: "Add alias",
          icon: Plus,
          offered: may("mailboxes.aliases.create", idsDownTo(mailbox)),
          run: () => open(addDialog),
        },
      ]}
    >
      <PagedTable
        label="Aliases"
        query={query}
        keyOf={({ alias }) => alias}
        empty={
          <Empty icon={AtSign} title="No aliases">
            An alias is another address that this mailbox receives at, sends from and logs in with.
          </Empty>
        }
        columns={[
          { title: "Address", cell: ({ alias }) => <Lead name={alias} /> },
          {
            title: "Kind",
            narrow: true,
            cell: (row) => (row.is_catch_all ? "Catch-all" : "Alias"),
          },
        ]}
        menu={(alias) => ({ on: alias.alias, actions: actionsOn(alias) })}
      />
    </Section>
  );
}
