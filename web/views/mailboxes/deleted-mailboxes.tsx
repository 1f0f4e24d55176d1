import { call } from "../../api/call.ts";
import { useAccountId } from "../../api/permissions.ts";
import { useList } from "../../api/queries.ts";
import { useQuickWrite } from "../../ui/dialogs.tsx";
import { Day } from "../../ui/format.tsx";
import { Section } from "../../ui/layout.tsx";
import { Lead, PagedTable } from "../../ui/table.tsx";
import { usePage } from "../../ui/url-state.ts";

/** Takes no room while there are none. */
export function DeletedMailboxes() {
  const account_id = useAccountId();
  const write = useQuickWrite();
  const [page] = usePage("deleted");
  const query = useList("mailboxes.list_deleted", { account_id, page });
  if (query.isPending || query.data?.total === 0) return null;

  async function restore(mailbox: string): Promise<string> {
    const { primary_email } = await call("mailboxes.restore", { account_id, mailbox });
    return `${primary_email} is back, with its mail.`;
  }

  return (
    <Section title="Recently deleted">
      <PagedTable
        label="Deleted mailboxes"
        pageName="deleted"
        query={query}
        empty={null}
        columns={[
          { title: "Mailbox", cell: ({ primary_email }) => <Lead name={primary_email} /> },
          {
            title: "Restorable until",
            narrow: true,
            cell: (row) => <Day at={row.restorable_until} />,
          },
        ]}
        menu={({ id, primary_email }) => ({
          on: `deleted ${primary_email}`,
          actions: [{ label: "Restore", offered: true, run: () => write(() => restore(id)) }],
        })}
      />
    </Section>
  );
}
