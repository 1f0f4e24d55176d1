import type { Origin } from "../../catalog/call.ts";
import { invoke } from "../../catalog/invoke.ts";
import type { Page } from "../../catalog/paging.ts";
import type { Runtime } from "../../catalog/runtime.ts";
import { ApiError } from "../../errors/api-error.ts";

export const MOST_CHOSEN = 100;
export const LONGEST_SEARCH = 200;
const SHOWN = 25;

export interface Account {
  readonly id: string;
  readonly name: string;
  readonly client: { readonly name: string };
}

/** What the consent page lists: the accounts ticked so far, then some that match the search. */
export interface AccountChoice {
  readonly chosen: readonly Account[];
  readonly others: readonly Account[];
  readonly search: string;
  /** How many more match than are listed. */
  readonly unlisted: number;
}

/** Asks the catalog as the user, so that the page shows no account that the API would hide. */
export async function accountChoice(
  runtime: Runtime,
  origin: Origin,
  ids: readonly string[],
  search: string,
): Promise<AccountChoice> {
  const call = <Result>(name: string, values: object) =>
    invoke(runtime, {
      ...origin,
      fn: runtime.catalog.get(name),
      arguments: values,
    }) as Promise<Result>;

  const chosen = new Map<string, Account>();
  for (const account_id of ids) {
    const account = await call<Account>("accounts.get", { account_id }).catch(unlessOutOfReach);
    if (account) chosen.set(account.id, account);
  }
  const { items, total } = await (search
    ? call<Page<Account>>("accounts.search", { query: search, page_size: SHOWN })
    : call<Page<Account>>("accounts.list", { page_size: SHOWN }));
  return {
    chosen: [...chosen.values()],
    others: items.filter(({ id }) => !chosen.has(id)),
    search,
    unlisted: total - items.length,
  };
}

function unlessOutOfReach(error: unknown): undefined {
  if (ApiError.from(error).status >= 500) throw error;
  return undefined;
}
