import {
  PasswordInput,
  type PasswordInputProps,
  Select,
  type SelectProps,
  Stack,
  TextInput,
  type TextInputProps,
} from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { createContext, type ReactNode, use, useState } from "react";
import { problemOf } from "../api/call.ts";
import type { Problem } from "../api/catalog.generated.ts";
import { type Choice, optionsOf } from "./filters.tsx";
import { ErrorNotice } from "./states.tsx";

/** What a form's fields hold, by name. */
export class Entered {
  readonly #data: FormData;

  constructor(form: HTMLFormElement) {
    this.#data = new FormData(form);
  }

  text(name: string): string {
    return String(this.#data.get(name) ?? "");
  }

  optional(name: string): string | undefined {
    return this.text(name) || undefined;
  }

  choice<Word extends string>(name: string, words: readonly Word[]): Word | undefined {
    return words.find((word) => word === this.text(name));
  }

  isChecked(name: string): boolean {
    return this.#data.has(name);
  }
}

const FieldErrors = createContext<Problem["errors"]>(undefined);

export interface FormProps<Result> {
  send(entered: Entered): Promise<Result>;
  onDone?(result: Result): void;
  footer(isSending: boolean): ReactNode;
  children?: ReactNode;
}

/** The API does the checking. Its complaint about an argument shows at the field of that name. */
export function Form<Result>({ send, onDone, footer, children }: FormProps<Result>) {
  const [form, setForm] = useState<HTMLFormElement | null>(null);
  const { mutate, isPending, error } = useMutation({
    mutationFn: send,
    onSuccess: (result) => onDone?.(result),
  });
  const errors = problemOf(error)?.errors;
  const areAllShown = errors?.every(({ field }) => form?.elements.namedItem(field));

  return (
    <form
      ref={setForm}
      onSubmit={(event) => {
        event.preventDefault();
        if (!isPending) mutate(new Entered(event.currentTarget));
      }}
    >
      <Stack>
        <FieldErrors value={errors}>{children}</FieldErrors>
        {!areAllShown && <ErrorNotice error={error} />}
        {footer(isPending)}
      </Stack>
    </form>
  );
}

/** The props that tie any input to its form. */
export function useField(name: string) {
  const message = use(FieldErrors)?.find(({ field }) => field === name)?.message;
  const error = message && `${message.charAt(0).toUpperCase()}${message.slice(1)}`;
  return { name, error, withAsterisk: false };
}

interface Named {
  name: string;
}

export function TextField({ name, ...props }: Named & TextInputProps) {
  return <TextInput required autoComplete="off" {...useField(name)} {...props} />;
}

export function PasswordField({ name, ...props }: Named & PasswordInputProps) {
  return <PasswordInput required autoComplete="new-password" {...useField(name)} {...props} />;
}

export function ChoiceField({
  name,
  choices,
  ...props
}: Named & SelectProps & { choices: readonly Choice[] }) {
  const data = optionsOf(choices);
  return (
    <Select
      data={data}
      defaultValue={data[0]?.value}
      allowDeselect={false}
      {...useField(name)}
      {...props}
    />
  );
}
