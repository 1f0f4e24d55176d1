import { Briefcase, Plus } from "lucide-react";
import { call } from "../../api/call.ts";
import type { Client } from "../../api/catalog.generated.ts";
import { useMayAnywhere } from "../../api/permissions.ts";
import { useList } from "../../api/queries.ts";
import type { Action } from "../../ui/actions.tsx";
import { useConfirm, useDialogs } from "../../ui/dialogs.tsx";
import { Filters, SearchFilter } from "../../ui/filters.tsx";
import { View } from "../../ui/layout.tsx";
import { Empty, NoMatches } from "../../ui/states.tsx";
import { Lead, PagedTable } from "../../ui/table.tsx";
import { useFilter, usePage } from "../../ui/url-state.ts";
import { ADDED_COLUMN } from "../columns.tsx";
import { NameDialog } from "../name-dialog.tsx";

export function Clients() {
  const may = useMayAnywhere();
  const { open } = useDialogs();
  const confirm = useConfirm();
  const [page] = usePage();
  const [search] = useFilter("q");
  const query = useList("clients.list", { search, page });

  const add = () =>
    open(<NameDialog noun="client" send={(name) => call("clients.add", { name })} />);

  function actionsOn(client: Client): Action[] {
    const client_id = client.id;
    const rename = (name: string) => call("clients.update", { client_id, name });
    return [
      {
        label: "Rename",
        offered: may("clients.update", client),
        run: () => open(<NameDialog noun="client" name={client.name} send={rename} />),
      },
      {
        label: "Delete",
        danger: true,
        offered: may("clients.delete", client),
        run: () =>
          confirm({
            title: `Delete ${client.name}?`,
            about: "Only a client with no accounts can be deleted. This cannot be undone.",
            submit: "Delete client",
            done: "The client is deleted.",
            send: () => call("clients.delete", { client_id }),
          }),
      },
    ];
  }

  return (
    <View
      title="Clients"
      about="A client owns accounts. Access to it covers them all."
      actions={[
        { label: "Add client", icon: Plus, primary: true, offered: may("clients.add"), run: add },
      ]}
    >
      <Filters>
        <SearchFilter label="Search clients" />
      </Filters>
      <PagedTable
        label="Clients"
        query={query}
        empty={search ? <NoMatches /> : <Empty icon={Briefcase} title="No clients yet" />}
        columns={[
          {
            title: "Client",
            cell: ({ id, name }) => <Lead name={name} to={`/accounts?client=${id}`} />,
          },
          ADDED_COLUMN,
        ]}
        menu={(client) => ({ on: client.name, actions: actionsOn(client) })}
      />
    </View>
  );
}
