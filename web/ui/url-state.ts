import { useSearchParams } from "wouter";

/** A filter kept in the URL's query. Changing it goes back to the first page. */
export function useFilter(name: string): [string | undefined, (value?: string | null) => void] {
  const [query, setQuery] = useSearchParams();

  function set(value?: string | null): void {
    const next = new URLSearchParams(location.search);
    next.delete("page");
    if (value) next.set(name, value);
    else next.delete(name);
    setQuery(next, { replace: true });
  }
  return [query.get(name) || undefined, set];
}

/** A page number kept in the URL's query. A second list in one view takes a name of its own. */
export function usePage(name = "page"): [number, (page: number) => void] {
  const [query, setQuery] = useSearchParams();
  const page = Number(query.get(name));

  function set(page: number): void {
    const next = new URLSearchParams(query);
    next.set(name, String(page));
    setQuery(next);
  }
  return [Number.isSafeInteger(page) && page > 0 ? page : 1, set];
}
