import {
  keepPreviousData,
  MutationCache,
  QueryCache,
  QueryClient,
  queryOptions,
  skipToken,
  useQuery,
} from "@tanstack/react-query";
import { type CallName, call, type Input, problemOf } from "./call.ts";

const WHOAMI = "auth.whoami";

/** Null when nobody is signed in. */
export const identityQuery = queryOptions({
  queryKey: [WHOAMI],
  queryFn: () =>
    call(WHOAMI, {}).catch((error) => {
      if (problemOf(error)?.code !== "unauthenticated") throw error;
      forgetSession();
      return null;
    }),
});

export const queryClient: QueryClient = new QueryClient({
  defaultOptions: {
    queries: {
      staleTime: 5000,
      networkMode: "always",
      retry: (failures, error) => failures < 1 && !problemOf(error),
    },
    // A write's result may be a secret, so it is not kept once its dialog has closed.
    mutations: { gcTime: 0, networkMode: "always" },
  },
  queryCache: new QueryCache({ onError: noticeEndedSession }),
  mutationCache: new MutationCache({
    // Even a failed write may have been one of several. What is on screen is read again.
    onSettled: () => void queryClient.invalidateQueries(),
  }),
});

function noticeEndedSession(error: Error): void {
  if (problemOf(error)?.code === "unauthenticated") {
    queryClient.invalidateQueries(identityQuery);
  }
}

/** Leaves nothing of one person's for the next who signs in at this browser. */
function forgetSession(): void {
  queryClient.removeQueries({
    predicate: ({ queryKey: [name] }) => name !== WHOAMI && name !== "invitations.preview",
  });
  sessionStorage.clear();
}

function readOptions<Name extends CallName>(name: Name, input: Input<Name> | false) {
  return queryOptions({
    queryKey: [name, input],
    queryFn: input ? ({ signal }) => call(name, input, { signal }) : skipToken,
  });
}

/** Calls a function that only reads. With `false` for its input, it waits. */
export function useRead<Name extends CallName>(name: Name, input: Input<Name> | false) {
  return useQuery(readOptions(name, input));
}

/** The same for a list, whose last page stays on screen until the next one arrives. */
export function useList<Name extends CallName>(name: Name, input: Input<Name> | false) {
  return useQuery({ ...readOptions(name, input), placeholderData: keepPreviousData });
}

/** Call it once the cookie has changed hands. */
export async function switchSession(): Promise<void> {
  forgetSession();
  await queryClient.fetchQuery({ ...identityQuery, staleTime: 0 });
}
