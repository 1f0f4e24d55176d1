import { randomBytes } from "node:crypto";
import { z } from "zod";
import { on, somewhereIn } from "../../catalog/access-rules.ts";
import { command } from "../../catalog/declare.ts";
import { AccountId, Password } from "../../catalog/fields.ts";
import { hashChosenPassword, hashGeneratedPassword } from "../../catalog/rows.ts";
import { ApiError, invalidArgument } from "../../errors/api-error.ts";
import { MailboxReference } from "./fields.ts";
import { changeMailbox, OneMailbox, oneMailbox } from "./mailbox-rows.ts";

const MOST_AT_ONCE = 200;

/** A mail client sends it inside a line of text, which a control character would break. */
export const MailPassword = Password.regex(/^\P{Cc}*$/u, "must not hold control characters");

export interface NewPassword {
  readonly password: string;
  readonly password_hash: string;
}

export async function newPassword(chosen?: string): Promise<NewPassword> {
  if (chosen !== undefined) {
    return { password: chosen, password_hash: await hashChosenPassword(chosen) };
  }
  const password = randomBytes(16).toString("hex");
  return { password, password_hash: hashGeneratedPassword(password) };
}

const password = z.string().describe("The new password, shown this once");

const resetOne = command({
  name: "mailboxes.reset_password",
  summary: "Give a mailbox a new password, generated unless you choose one.",
  route: "POST /v1/public/accounts/{account_id}/mailboxes/{mailbox}/reset-password",
  access: on("mailbox", "mailbox", "mailbox.reset_password"),
  input: OneMailbox.extend({
    password: MailPassword.optional().describe("A password of 10 to 256 characters"),
  }),
  output: z.strictObject({ password }).meta({ title: "Password" }),
  secrets: ["password"],
  example: { arguments: oneMailbox },
  destroys: () => 1,
  prepare: ({ input }) => newPassword(input.password),
  async run({ db, target: mailbox, prepared: { password, password_hash } }) {
    await changeMailbox(db, mailbox.id, { password_hash });
    return { password };
  },
});

const resetMany = command({
  name: "mailboxes.reset_passwords",
  summary: "Give several mailboxes generated passwords: all of them, or none.",
  route: "POST /v1/public/accounts/{account_id}/mailboxes/reset-passwords",
  access: somewhereIn("mailbox.reset_password"),
  input: z.strictObject({
    account_id: AccountId,
    mailboxes: z
      .array(MailboxReference)
      .max(MOST_AT_ONCE, `must have at most ${MOST_AT_ONCE} items`)
      .describe(`Their addresses or UUIDs, at most ${MOST_AT_ONCE}`),
  }),
  output: z.array(
    z
      .strictObject({ email: z.string().describe("The mailbox's address"), password })
      .meta({ title: "MailboxPassword" }),
  ),
  secrets: ["password"],
  example: { arguments: { account_id: "<account_id>", mailboxes: ["<mailbox>"] } },
  destroys: (input) => input.mailboxes.length,
  async run({ db, input, guard }) {
    const passwords = new Map<string, string>();
    for (const [index, key] of input.mailboxes.entries()) {
      const reference = { type: "mailbox", key, accountId: input.account_id } as const;
      if (!(await guard.find(reference)))
        throw new ApiError("not_found", `No such mailbox: ${key}.`);
      const { id, address } = await guard.require(reference, "mailbox.reset_password");
      if (passwords.has(address)) throw invalidArgument(`mailboxes.${index}`, "is listed twice");

      const { password, password_hash } = await newPassword();
      await changeMailbox(db, id, { password_hash });
      passwords.set(address, password);
    }
    return [...passwords].map(([email, password]) => ({ email, password }));
  },
});

export const passwordFunctions = [resetOne, resetMany];
