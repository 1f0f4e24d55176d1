import { Globe, Plus } from "lucide-react";
import { useLocation } from "wouter";
import { call } from "../../api/call.ts";
import { useAccountId, useMay } from "../../api/permissions.ts";
import { useList } from "../../api/queries.ts";
import { FormDialog, useDialogs } from "../../ui/dialogs.tsx";
import { ChoiceFilter, Filters, SearchFilter, useFilterProps } from "../../ui/filters.tsx";
import { TextField } from "../../ui/form.tsx";
import { Quiet, Section } from "../../ui/layout.tsx";
import { Picker, PickerField } from "../../ui/pickers.tsx";
import { ResourceName } from "../../ui/resource-name.tsx";
import { Empty, NoMatches } from "../../ui/states.tsx";
import { Lead, PagedTable } from "../../ui/table.tsx";
import { useFilter, usePage } from "../../ui/url-state.ts";
import { ADDED_COLUMN, STATUS_COLUMN } from "../columns.tsx";
import { accountPath } from "../paths.ts";
import { useDomainActions } from "./domain-actions.tsx";

export function Domains() {
  const account_id = useAccountId();
  const may = useMay();
  const { open } = useDialogs();
  const actionsOn = useDomainActions();
  const workspaceFilter = useFilterProps("workspace", "Workspace");

  const [page] = usePage();
  const [search] = useFilter("q");
  const [status] = useFilter("status");
  const workspace_id = workspaceFilter.value ?? undefined;
  const query = useList("domains.list", { account_id, workspace_id, search, status, page });

  return (
    <Section
      title="Domains"
      about="A domain carries mail once its DNS proves that it is yours."
      actions={[
        {
          label: "Add domain",
          icon: Plus,
          primary: true,
          offered: may("domains.add"),
          run: () => open(<AddDomain workspaceId={workspace_id} />),
        },
      ]}
    >
      <Filters>
        <SearchFilter label="Search domains" />
        <Picker kind="workspace" {...workspaceFilter} />
        <ChoiceFilter name="status" label="Status" choices={["active", "pending"]} />
      </Filters>
      <PagedTable
        label="Domains"
        query={query}
        empty={
          search || status || workspace_id ? (
            <NoMatches />
          ) : (
            <Empty icon={Globe} title="No domains yet">
              Each domain comes with the DNS records to publish for it.
            </Empty>
          )
        }
        columns={[
          {
            title: "Domain",
            cell: ({ name, display_name, tags }) => (
              <Lead name={name} to={accountPath(account_id, "domains", name)}>
                {[display_name, ...tags.map((tag) => tag.name)]
                  .filter((text) => text !== name)
                  .join(" · ")}
              </Lead>
            ),
          },
          {
            title: "Workspace",
            secondary: true,
            cell: (domain) => <ResourceName type="workspace" id={domain.workspace_id} />,
          },
          {
            title: "Sending",
            secondary: true,
            cell: (domain) => (domain.outbound_routing_ready ? "Ready" : <Quiet>Not ready</Quiet>),
          },
          STATUS_COLUMN,
          ADDED_COLUMN,
        ]}
        menu={(domain) => ({ on: domain.name, actions: actionsOn(domain) })}
      />
    </Section>
  );
}

function AddDomain({ workspaceId }: { workspaceId: string | undefined }) {
  const account_id = useAccountId();
  const [, navigate] = useLocation();
  return (
    <FormDialog
      title="Add a domain"
      about="Next, you will see the DNS records to publish."
      submit="Add domain"
      send={(form) =>
        call("domains.add", {
          account_id,
          domain: form.text("domain"),
          workspace_id: form.optional("workspace_id"),
        })
      }
      onDone={({ name }) => navigate(accountPath(account_id, "domains", name))}
    >
      <TextField
        name="domain"
        label="Domain"
        placeholder="example.com"
        autoCapitalize="none"
        data-autofocus
      />
      <PickerField
        kind="workspace"
        name="workspace_id"
        label="Workspace"
        placeholder="The default one"
        required={false}
        defaultValue={workspaceId}
      />
    </FormDialog>
  );
}
