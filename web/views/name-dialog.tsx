import { FormDialog } from "../ui/dialogs.tsx";
import { TextField } from "../ui/form.tsx";

interface Props {
  noun: string;
  /** Set to rename something, and left out to add one. */
  name?: string;
  send(name: string): Promise<unknown>;
}

/** For what has nothing to set but a name. */
export function NameDialog({ noun, name, send }: Props) {
  return (
    <FormDialog
      title={name ? `Rename ${name}` : `Add a ${noun}`}
      submit={name ? "Save" : `Add ${noun}`}
      done={`The ${noun} is ${name ? "renamed" : "added"}.`}
      send={(form) => send(form.text("name"))}
    >
      <TextField name="name" label="Name" defaultValue={name} data-autofocus />
    </FormDialog>
  );
}
