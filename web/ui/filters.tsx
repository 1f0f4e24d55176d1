import { Group, Select, TextInput } from "@mantine/core";
import { useDebouncedCallback } from "@mantine/hooks";
import { Search } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { inWords } from "./format.tsx";
import { useFilter } from "./url-state.ts";

export function Filters({ children }: { children: ReactNode }) {
  return (
    <Group gap="xs" role="search">
      {children}
    </Group>
  );
}

/** Sets the URL's `q`. */
export function SearchFilter({ label }: { label: string }) {
  const [inUrl = "", setInUrl] = useFilter("q");
  const [typed, setTyped] = useState(inUrl);
  const settle = useDebouncedCallback(setInUrl, 200);
  useEffect(() => setTyped(inUrl), [inUrl]);

  return (
    <TextInput
      type="search"
      aria-label={label}
      placeholder={label}
      leftSection={<Search size={16} />}
      flex="3 1 18rem"
      maxLength={200}
      value={typed}
      onChange={({ target: { value } }) => {
        setTyped(value);
        settle(value);
      }}
    />
  );
}

export type Choice = string | { value: string; label: string };

export function optionsOf(choices: readonly Choice[]) {
  return choices.map((one) =>
    typeof one === "string" ? { value: one, label: inWords(one) } : one,
  );
}

/** Makes a select or a picker into the filter that the URL calls `name`. */
export function useFilterProps(name: string, label: string) {
  const [value = null, onChange] = useFilter(name);
  return {
    value,
    onChange: (chosen: string | null) => onChange(chosen),
    "aria-label": label,
    placeholder: `Any ${label.toLowerCase()}`,
    clearable: true,
    clearButtonProps: { "aria-label": `Clear ${label.toLowerCase()}` },
    flex: "1 1 9rem",
  };
}

interface ChoiceFilterProps {
  name: string;
  label: string;
  choices: readonly Choice[];
}

export function ChoiceFilter({ name, label, choices }: ChoiceFilterProps) {
  const data = optionsOf(choices);
  return <Select {...useFilterProps(name, label)} data={data} searchable={data.length > 10} />;
}
