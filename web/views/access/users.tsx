import { Plus, Users as UsersIcon } from "lucide-react";
import { call } from "../../api/call.ts";
import type { User } from "../../api/catalog.generated.ts";
import { useMayAnywhere } from "../../api/permissions.ts";
import { useList } from "../../api/queries.ts";
import type { Action } from "../../ui/actions.tsx";
import { FormDialog, useConfirm, useDialogs } from "../../ui/dialogs.tsx";
import { Filters, SearchFilter } from "../../ui/filters.tsx";
import { PasswordField, TextField } from "../../ui/form.tsx";
import { View } from "../../ui/layout.tsx";
import { Empty, NoMatches } from "../../ui/states.tsx";
import { Lead, PagedTable } from "../../ui/table.tsx";
import { useFilter, usePage } from "../../ui/url-state.ts";
import { ADDED_COLUMN } from "../columns.tsx";

export function Users() {
  const may = useMayAnywhere();
  const { open } = useDialogs();
  const confirm = useConfirm();
  const [page] = usePage();
  const [search] = useFilter("q");
  const query = useList("users.list", { search, page });

  const actionsOn = ({ id: user_id, email }: User): Action[] => [
    {
      label: "Set password",
      offered: may("users.update"),
      run: () =>
        confirm({
          title: `Set the password of ${email}`,
          about: "This ends their logins and disconnects the apps that act as them.",
          submit: "Set password",
          done: "The password is set.",
          send: (form) => call("users.update", { user_id, password: form.text("password") }),
          children: <PasswordField name="password" label="New password" data-autofocus />,
        }),
    },
    {
      label: "Delete",
      danger: true,
      offered: may("users.delete"),
      run: () =>
        confirm({
          title: `Delete ${email}?`,
          about: "They lose their access to every account. This cannot be undone.",
          submit: "Delete user",
          done: "The user is deleted.",
          send: () => call("users.delete", { user_id }),
        }),
    },
  ];

  return (
    <View
      title="Users"
      about="Everyone with a login on this server. Access is given in each account, under Members."
      actions={[
        {
          label: "Add user",
          icon: Plus,
          primary: true,
          offered: may("users.add"),
          run: () => open(<AddUser />),
        },
      ]}
    >
      <Filters>
        <SearchFilter label="Search users" />
      </Filters>
      <PagedTable
        label="Users"
        query={query}
        empty={
          search ? (
            <NoMatches />
          ) : (
            <Empty icon={UsersIcon} title="No users yet">
              People appear here when they accept an invitation.
            </Empty>
          )
        }
        columns={[{ title: "User", cell: ({ email }) => <Lead name={email} /> }, ADDED_COLUMN]}
        menu={(user) => ({ on: user.email, actions: actionsOn(user) })}
      />
    </View>
  );
}

function AddUser() {
  return (
    <FormDialog
      title="Add a user"
      about="They hold nothing until they accept an invitation."
      submit="Add user"
      done="The user is added."
      send={(form) =>
        call("users.add", { email: form.text("email"), password: form.text("password") })
      }
    >
      <TextField
        name="email"
        label="Email"
        inputMode="email"
        autoCapitalize="none"
        data-autofocus
      />
      <PasswordField name="password" label="Password" />
    </FormDialog>
  );
}
