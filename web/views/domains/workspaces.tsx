import { Folder, Plus } from "lucide-react";
import { call } from "../../api/call.ts";
import type { Workspace } from "../../api/catalog.generated.ts";
import { useAccountId, useMay } from "../../api/permissions.ts";
import { useList } from "../../api/queries.ts";
import type { Action } from "../../ui/actions.tsx";
import { useConfirm, useDialogs } from "../../ui/dialogs.tsx";
import { Section } from "../../ui/layout.tsx";
import { Empty } from "../../ui/states.tsx";
import { Lead, PagedTable } from "../../ui/table.tsx";
import { usePage } from "../../ui/url-state.ts";
import { ADDED_COLUMN } from "../columns.tsx";
import { NameDialog } from "../name-dialog.tsx";
import { accountPath } from "../paths.ts";

export function Workspaces() {
  const account_id = useAccountId();
  const may = useMay();
  const { open } = useDialogs();
  const confirm = useConfirm();
  const [page] = usePage();
  const query = useList("workspaces.list", { account_id, page });

  const add = (name: string) => call("workspaces.add", { account_id, name });

  function actionsOn({ id, name }: Workspace): Action[] {
    const one = { account_id, workspace_id: id };
    const rename = (name: string) => call("workspaces.update", { ...one, name });
    return [
      {
        label: "Rename",
        offered: may("workspaces.update", [id]),
        run: () => open(<NameDialog noun="workspace" name={name} send={rename} />),
      },
      {
        label: "Delete",
        danger: true,
        offered: may("workspaces.delete", [id]),
        run: () =>
          confirm({
            title: `Delete ${name}?`,
            about: "Move its domains out first. This cannot be undone.",
            submit: "Delete workspace",
            done: "The workspace is deleted.",
            send: () => call("workspaces.delete", one),
          }),
      },
    ];
  }

  return (
    <Section
      title="Workspaces"
      about="A workspace groups domains, so that access and forwarding can cover them together."
      actions={[
        {
          label: "Add workspace",
          icon: Plus,
          primary: true,
          offered: may("workspaces.add", []),
          run: () => open(<NameDialog noun="workspace" send={add} />),
        },
      ]}
    >
      <PagedTable
        label="Workspaces"
        query={query}
        empty={<Empty icon={Folder} title="No workspace is shared with you" />}
        columns={[
          {
            title: "Workspace",
            cell: ({ id, name }) => (
              <Lead name={name} to={`${accountPath(account_id, "domains")}?workspace=${id}`} />
            ),
          },
          ADDED_COLUMN,
        ]}
        menu={(workspace) => ({ on: workspace.name, actions: actionsOn(workspace) })}
      />
    </Section>
  );
}
