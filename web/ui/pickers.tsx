import { Select, type SelectProps } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { useState } from "react";
import { useAccountId } from "../api/permissions.ts";
import { useList } from "../api/queries.ts";
import { useField } from "./form.tsx";
import { useResourceName } from "./resource-name.tsx";

/** The API cannot search workspaces, so its longest page is searched here. */
const MOST_WORKSPACES = 1000;

type Kind = "client" | "account" | "workspace" | "domain";

function useMatches(kind: Kind, text: string) {
  const account_id = useAccountId();
  const search = text || undefined;
  const all = { account_id, page_size: MOST_WORKSPACES };
  const lists = {
    client: useList("clients.list", kind === "client" && { search }),
    account: useList("accounts.search", kind === "account" && { query: text }),
    workspace: useList("workspaces.list", kind === "workspace" && all),
    domain: useList("domains.list", kind === "domain" && { account_id, search }),
  };
  return lists[kind];
}

interface Props extends SelectProps {
  kind: Kind;
  value: string | null;
  onChange(id: string | null): void;
}

/** Chooses one of any number of resources, by asking the server for those that match. */
export function Picker({ kind, value, ...props }: Props) {
  const [typed, setTyped] = useState("");
  const chosenName = useResourceName(kind, value);
  const [search] = useDebouncedValue(typed === chosenName ? "" : typed, 200);
  const { data, error, isFetching } = useMatches(kind, search);

  const labels = new Map(data?.items.map(({ id, name }) => [id, name]));
  if (value && chosenName && !search) labels.set(value, chosenName);
  return (
    <Select
      searchable
      limit={50}
      data={[...labels].map(([id, label]) => ({ value: id, label }))}
      filter={kind === "workspace" ? undefined : ({ options }) => options}
      nothingFoundMessage={error?.message ?? (isFetching ? "Searching…" : "Nothing found")}
      onSearchChange={setTyped}
      allowDeselect={false}
      value={value}
      {...props}
    />
  );
}

type FieldProps = Omit<SelectProps, "value" | "onChange"> & { kind: Kind; name: string };

export function PickerField({ name, defaultValue = null, ...props }: FieldProps) {
  const [value, setValue] = useState(defaultValue);
  return (
    <Picker
      required
      placeholder="Type to search"
      {...useField(name)}
      {...props}
      value={value}
      onChange={setValue}
    />
  );
}
