import { Inbox, Plus } from "lucide-react";
import { useLocation } from "wouter";
import { call, urlOf } from "../../api/call.ts";
import { useAccountId, useMay } from "../../api/permissions.ts";
import { useList } from "../../api/queries.ts";
import { FormDialog, useDialogs } from "../../ui/dialogs.tsx";
import { ChoiceFilter, Filters, SearchFilter, useFilterProps } from "../../ui/filters.tsx";
import { TextField } from "../../ui/form.tsx";
import { Section } from "../../ui/layout.tsx";
import { Picker, PickerField } from "../../ui/pickers.tsx";
import { Empty, NoMatches } from "../../ui/states.tsx";
import { Lead, PagedTable } from "../../ui/table.tsx";
import { useFilter, usePage } from "../../ui/url-state.ts";
import { STATUS_COLUMN } from "../columns.tsx";
import { accountPath } from "../paths.ts";
import { DeletedMailboxes } from "./deleted-mailboxes.tsx";
import { fullName, NameFields, namesIn, useMailboxActions } from "./mailbox-actions.tsx";
import { Quota } from "./quota.tsx";

export function Mailboxes() {
  const account_id = useAccountId();
  const may = useMay();
  const { open } = useDialogs();
  const actionsOn = useMailboxActions();
  const domainFilter = useFilterProps("domain", "Domain");

  const [page] = usePage();
  const [search] = useFilter("q");
  const [status] = useFilter("status");
  const domain = domainFilter.value ?? undefined;
  const query = useList("mailboxes.list", { account_id, domain, search, status, page });

  return (
    <>
      <Section
        title="Mailboxes"
        about="Each has an address, a quota and any number of aliases."
        actions={[
          {
            label: "Add mailbox",
            icon: Plus,
            primary: true,
            offered: may("mailboxes.add"),
            run: () => open(<AddMailbox domainId={domain} />),
          },
        ]}
        more={[
          {
            label: "Export CSV",
            offered: may("mailboxes.export_csv"),
            run: () => location.assign(urlOf("mailboxes.export_csv", { account_id })),
          },
        ]}
      >
        <Filters>
          <SearchFilter label="Search mailboxes" />
          <Picker kind="domain" {...domainFilter} />
          <ChoiceFilter name="status" label="Status" choices={["active", "paused"]} />
        </Filters>
        <PagedTable
          label="Mailboxes"
          query={query}
          empty={
            search || status ? (
              <NoMatches />
            ) : (
              <Empty
                icon={Inbox}
                title={domain ? "This domain has no mailboxes" : "No mailboxes yet"}
              >
                A mailbox can be added even before its domain is verified.
              </Empty>
            )
          }
          columns={[
            {
              title: "Mailbox",
              cell: (mailbox) => (
                <Lead
                  name={mailbox.primary_email}
                  to={accountPath(account_id, "mailboxes", mailbox.id)}
                >
                  {fullName(mailbox)}
                </Lead>
              ),
            },
            { title: "Aliases", secondary: true, cell: ({ aliases }) => aliases.length || "–" },
            { title: "Storage", secondary: true, cell: ({ quota }) => <Quota {...quota} /> },
            STATUS_COLUMN,
          ]}
          menu={(mailbox) => ({ on: mailbox.primary_email, actions: actionsOn(mailbox) })}
        />
      </Section>
      {may("mailboxes.restore") && <DeletedMailboxes />}
    </>
  );
}

function AddMailbox({ domainId }: { domainId: string | undefined }) {
  const account_id = useAccountId();
  const [, navigate] = useLocation();
  return (
    <FormDialog
      title="Add a mailbox"
      submit="Add mailbox"
      done="The mailbox is added. It has no password yet."
      send={(form) =>
        call("mailboxes.add", {
          account_id,
          domain: form.text("domain"),
          local_part: form.text("local_part"),
          ...namesIn(form),
        })
      }
      onDone={({ id }) => navigate(accountPath(account_id, "mailboxes", id))}
    >
      <NameFields />
      <TextField
        name="local_part"
        label="Address"
        description="The part before the @"
        autoCapitalize="none"
      />
      <PickerField kind="domain" name="domain" label="Domain" defaultValue={domainId} />
    </FormDialog>
  );
}
