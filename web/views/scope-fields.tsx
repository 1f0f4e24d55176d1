import { useState } from "react";
import { ChoiceField, type Entered } from "../ui/form.tsx";
import { PickerField } from "../ui/pickers.tsx";

const SCOPES = [
  { value: "account", label: "The whole account" },
  { value: "workspace", label: "One workspace" },
  { value: "domain", label: "One domain" },
] as const;

/** Asks which part of the account something applies to. Read it with `scopeIn`. */
export function ScopeFields({ label }: { label: string }) {
  const [kind, setKind] = useState<string | null>("account");
  return (
    <>
      <ChoiceField name="scope" label={label} choices={SCOPES} onChange={setKind} />
      {kind === "workspace" && (
        <PickerField kind="workspace" name="workspace_id" label="Workspace" />
      )}
      {kind === "domain" && <PickerField kind="domain" name="domain" label="Domain" />}
    </>
  );
}

/** Throws if a part was asked for and none chosen, which must never widen to the whole account. */
export function scopeIn(form: Entered) {
  const scope = { workspace_id: form.optional("workspace_id"), domain: form.optional("domain") };
  const kind = form.text("scope");
  if (kind !== "account" && !scope.workspace_id && !scope.domain) {
    throw new Error(`Choose a ${kind} from the list.`);
  }
  return scope;
}
