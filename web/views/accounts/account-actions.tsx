import { Anchor } from "@mantine/core";
import { useState } from "react";
import { useLocation } from "wouter";
import { call } from "../../api/call.ts";
import { type Account, CHOICES } from "../../api/catalog.generated.ts";
import { useMayAnywhere } from "../../api/permissions.ts";
import { useRead } from "../../api/queries.ts";
import type { Action } from "../../ui/actions.tsx";
import { FormDialog, useConfirm, useDialogs } from "../../ui/dialogs.tsx";
import { ChoiceField, type Entered, TextField } from "../../ui/form.tsx";
import { PickerField } from "../../ui/pickers.tsx";
import { accountPath } from "../paths.ts";

const STATUSES = CHOICES["accounts.update:status"];

export function AddAccount({ clientId }: { clientId: string | null }) {
  const mayAddClient = useMayAnywhere()("clients.add");
  const [, navigate] = useLocation();
  const clients = useRead("clients.list", { page_size: 1 });
  const [wantsNewClient, setWantsNewClient] = useState<boolean>();
  const [addedClientId, setAddedClientId] = useState<string>();
  const isNewClient = mayAddClient && (wantsNewClient ?? clients.data?.total === 0);

  /** A second try, after the account was refused, must not add the client again. */
  async function addClient(name: string): Promise<string> {
    const { id } = await call("clients.add", { name });
    setAddedClientId(id);
    setWantsNewClient(false);
    return id;
  }

  async function add(form: Entered): Promise<Account> {
    const client_id = isNewClient ? await addClient(form.text("client")) : form.text("client_id");
    return call("accounts.add", { client_id, name: form.text("name") });
  }

  const switchKind = mayAddClient && (
    <Anchor
      component="button"
      type="button"
      size="xs"
      onClick={() => setWantsNewClient(!isNewClient)}
    >
      {isNewClient ? "Choose an existing client" : "Add a new client"}
    </Anchor>
  );
  return (
    <FormDialog
      title="Add an account"
      submit="Add account"
      done="The account is added."
      send={add}
      onDone={({ id }) => navigate(accountPath(id))}
    >
      <TextField name="name" label="Account name" data-autofocus />
      {isNewClient ? (
        <TextField name="client" label="New client's name" description={switchKind} />
      ) : (
        <PickerField
          kind="client"
          name="client_id"
          label="Client"
          defaultValue={addedClientId ?? clientId}
          description={switchKind}
        />
      )}
    </FormDialog>
  );
}

function EditAccount({ account }: { account: Account }) {
  // Setting the status takes the same right as adding an account: one on the client.
  const maySetStatus = useMayAnywhere()("accounts.add", account);

  function save(form: Entered): Promise<Account> {
    const status = form.choice("status", STATUSES);
    return call("accounts.update", { account_id: account.id, name: form.text("name"), status });
  }
  return (
    <FormDialog
      title={`Edit ${account.name}`}
      submit="Save"
      done="The account is saved."
      send={save}
    >
      <TextField name="name" label="Name" defaultValue={account.name} data-autofocus />
      {maySetStatus && (
        <ChoiceField
          name="status"
          label="Status"
          description="An account that is not active is read-only to its own members."
          choices={STATUSES}
          defaultValue={account.status}
        />
      )}
    </FormDialog>
  );
}

export function useAccountActions(): (account: Account) => Action[] {
  const may = useMayAnywhere();
  const { open } = useDialogs();
  const confirm = useConfirm();
  const [path, navigate] = useLocation();

  return (account) => [
    {
      label: "Edit account",
      offered: may("accounts.update", account),
      run: () => open(<EditAccount account={account} />),
    },
    {
      label: "Delete account",
      danger: true,
      offered: may("accounts.delete", account),
      run: () =>
        confirm({
          title: `Delete ${account.name}?`,
          about: "Its workspaces, tokens and members' access go with it. This cannot be undone.",
          submit: "Delete account",
          done: "The account is deleted.",
          send: () => call("accounts.delete", { account_id: account.id }),
          onDone: () => path !== "/accounts" && navigate("/accounts"),
        }),
    },
  ];
}
