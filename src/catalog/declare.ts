import type { z } from "zod";
import type { Caller } from "../access/caller.ts";
import type { Guard } from "../access/guard.ts";
import type { Db } from "../store/schema.ts";
import type { Access } from "./access-rules.ts";
import type { Cursor } from "./paging.ts";
import type { Services } from "./runtime.ts";

export type Method = "GET" | "POST" | "PUT" | "PATCH" | "DELETE";

export interface Context<Input, Target> {
  readonly input: Input;
  /** What `access` found: the checked row, or for a list the condition that narrows it. */
  readonly target: Target;
  /** The open transaction in a command's `run`; otherwise read-only. */
  readonly db: Db;
  readonly caller: Caller;
  /** For checking second ids. */
  readonly guard: Guard;
  readonly services: Services;
  /** Set while `paginate` walks a list. `pageOf` honours it. */
  readonly cursor: Cursor | undefined;
  /** Files this write in the audit trail of an account that `access` did not name. */
  affects(accountId: string): void;
}

/**
 * A call that works. It is shown in explanations, run for the reference pages, and run by the
 * tenant sweep. In its strings, `<name>` stands for what the example that `gives` that name made.
 */
export interface Example {
  readonly arguments: Readonly<Record<string, unknown>>;
  /** Placeholder names, each with the field of this example's result that fills it. */
  readonly gives?: Readonly<Record<string, string>>;
  /** Functions whose examples must run first. */
  readonly after?: readonly string[];
}

interface Declaration<Input extends z.ZodObject, Output extends z.ZodType, Target, Prepared> {
  readonly name: string;
  readonly summary: string;
  /** Rules that a caller should know, beyond the summary. */
  readonly notes?: string;
  readonly route: `${Method} /v1/public/${string}`;
  readonly access: Access<Target>;
  readonly input: Input;
  readonly output: Output;
  readonly example: Example;
  /** Keys, at any depth of the input or result, whose values are never logged or stored. */
  readonly secrets?: readonly string[];
  /** Such a function is refused in an atomic program or a dry run. */
  readonly queriesDns?: boolean;
  /** Slow read-only work, done after a first check of access and before any transaction begins. */
  prepare?(context: Context<z.output<Input>, Target>): Promise<Prepared>;
  run(
    context: Context<z.output<Input>, Target> & { readonly prepared: Prepared },
  ): z.input<Output> | Promise<z.input<Output>>;
}

interface WriteRules<Input> {
  /** How many resources the call deletes, revokes or gives a new password, for the delete cap. */
  destroys?(input: Input): number;
  /** Lets the members of an account that is not active make the call. */
  readonly evenIfInactive?: boolean;
}

/** A declared function, with its types erased. */
export interface CatalogFunction
  extends Declaration<z.ZodObject, z.ZodType, unknown, unknown>,
    WriteRules<Record<string, unknown>> {
  readonly writes: boolean;
}

/** Declares a function that only reads. */
export function query<Input extends z.ZodObject, Output extends z.ZodType, Target, Prepared>(
  declaration: Declaration<Input, Output, Target, Prepared>,
): CatalogFunction {
  return { ...declaration, writes: false };
}

/** Declares a function that writes. Its `run` writes rows and nothing else. */
export function command<Input extends z.ZodObject, Output extends z.ZodType, Target, Prepared>(
  declaration: Declaration<Input, Output, Target, Prepared> & WriteRules<z.output<Input>>,
): CatalogFunction {
  return { ...declaration, writes: true };
}
