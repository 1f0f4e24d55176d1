import { useAccount, useAccountId } from "../../api/permissions.ts";
import { inWords } from "../../ui/format.tsx";
import type { Crumb } from "../../ui/layout.tsx";
import { accountPath } from "../paths.ts";

/** The way up from a view that lies under one of an account's tabs. */
export function useAccountTrail(tab: string): Crumb[] {
  const id = useAccountId();
  const { data: account } = useAccount();
  return [
    { name: account?.name ?? "Shared with you", to: accountPath(id) },
    { name: inWords(tab), to: accountPath(id, tab) },
  ];
}
