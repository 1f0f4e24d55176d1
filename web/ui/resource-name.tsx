import { useAccountId } from "../api/permissions.ts";
import { useRead } from "../api/queries.ts";

/** Undefined while it loads, and when the user may not read the resource. */
export function useResourceName(type: string | null, id: string | null, inAccount?: string) {
  const inUrl = useAccountId();
  const account_id = inAccount ?? inUrl;
  const key = id ?? "";
  const wants = (kind: string) => type === kind && key !== "";

  const client = useRead("clients.get", wants("client") && { client_id: key });
  const account = useRead("accounts.get", wants("account") && { account_id: key });
  const workspace = useRead(
    "workspaces.get",
    wants("workspace") && { account_id, workspace_id: key },
  );
  const domain = useRead("domains.get", wants("domain") && { account_id, domain: key });
  const mailbox = useRead("mailboxes.get", wants("mailbox") && { account_id, mailbox: key });
  const named = client.data ?? account.data ?? workspace.data ?? domain.data;
  return named?.name ?? mailbox.data?.primary_email;
}

interface Props {
  type: string | null;
  id: string | null;
  accountId?: string;
}

export function ResourceName({ type, id, accountId }: Props) {
  return useResourceName(type, id, accountId) ?? `${type} …${id?.slice(-6)}`;
}

/** What a grant or a forward applies to, to follow "on" or "for". */
export function ScopeName({ type, id }: Props) {
  if (type === null) return "the whole server";
  if (type === "account") return "the whole account";
  if (type === "client") return "every account of the client";
  return <ResourceName type={type} id={id} />;
}
