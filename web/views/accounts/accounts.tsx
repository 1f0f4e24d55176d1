import { Building2, Plus } from "lucide-react";
import { useLocation } from "wouter";
import { urlOf } from "../../api/call.ts";
import { CHOICES } from "../../api/catalog.generated.ts";
import { useMayAnywhere } from "../../api/permissions.ts";
import { useList } from "../../api/queries.ts";
import { useDialogs } from "../../ui/dialogs.tsx";
import { ChoiceFilter, Filters, SearchFilter, useFilterProps } from "../../ui/filters.tsx";
import { View } from "../../ui/layout.tsx";
import { Picker } from "../../ui/pickers.tsx";
import { Empty, NoMatches } from "../../ui/states.tsx";
import { Lead, PagedTable } from "../../ui/table.tsx";
import { useFilter, usePage } from "../../ui/url-state.ts";
import { ADDED_COLUMN, STATUS_COLUMN } from "../columns.tsx";
import { accountPath } from "../paths.ts";
import { AddAccount, useAccountActions } from "./account-actions.tsx";

export function Accounts() {
  const may = useMayAnywhere();
  const { open } = useDialogs();
  const [, navigate] = useLocation();
  const actionsOn = useAccountActions();
  const clientFilter = useFilterProps("client", "Client");

  const [page] = usePage();
  const [text = ""] = useFilter("q");
  const [status] = useFilter("status");
  const client_id = clientFilter.value;
  const query = useList("accounts.search", { query: text, client_id, status, page });

  return (
    <View
      title="Accounts"
      about="Each holds one organisation's domains, mailboxes and members."
      actions={[
        {
          label: "Add account",
          icon: Plus,
          primary: true,
          offered: may("accounts.add"),
          run: () => open(<AddAccount clientId={client_id} />),
        },
      ]}
      more={[
        {
          label: "Import CSV",
          offered: may("accounts.import_csv"),
          run: () => navigate("/accounts/import"),
        },
        {
          label: "Export CSV",
          offered: may("accounts.export_csv"),
          run: () => location.assign(urlOf("accounts.export_csv", {})),
        },
      ]}
    >
      <Filters>
        <SearchFilter label="Search accounts" />
        {may("clients.list") && <Picker kind="client" {...clientFilter} />}
        <ChoiceFilter name="status" label="Status" choices={CHOICES["accounts.update:status"]} />
      </Filters>
      <PagedTable
        label="Accounts"
        query={query}
        empty={
          text || status || client_id ? (
            <NoMatches />
          ) : (
            <Empty icon={Building2} title="No accounts yet">
              {may("accounts.add")
                ? "Add the first one, or import many from a CSV file."
                : "None is shared with you."}
            </Empty>
          )
        }
        columns={[
          {
            title: "Account",
            cell: ({ id, name, client }) => (
              <Lead name={name} to={accountPath(id)}>
                {client.name}
              </Lead>
            ),
          },
          STATUS_COLUMN,
          ADDED_COLUMN,
        ]}
        menu={(account) => ({ on: account.name, actions: actionsOn(account) })}
      />
    </View>
  );
}
