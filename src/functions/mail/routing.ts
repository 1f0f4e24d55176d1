import { z } from "zod";
import { somewhereIn } from "../../catalog/access-rules.ts";
import { query } from "../../catalog/declare.ts";
import { AccountId } from "../../catalog/fields.ts";
import { MailDirectory } from "../../catalog/rows.ts";
import { NOT_HOSTED, route } from "../../mail/routing.ts";
import { AnyAddress } from "./fields.ts";
import { splitAddress } from "./mailbox-rows.ts";

const Routing = z
  .strictObject({
    accepted: z.boolean().describe("Whether mail to the address is taken in"),
    deliver_to: z.array(z.string()).describe("Every address that gets a copy, each once"),
    steps: z.array(z.string()).describe("Why, in order"),
  })
  .meta({ title: "Routing" });

export const explainRouting = query({
  name: "routing.explain",
  summary: "Show where mail to an address goes and why, from the code that the mail servers ask.",
  notes:
    "The order is mailbox, alias, the same without a +tag, catch-all; then forwarding adds copies. " +
    "A domain counts as hosted only if it is this account's, and you can see it or the mailbox asked about.",
  route: "GET /v1/public/accounts/{account_id}/routing",
  access: somewhereIn("routing.view"),
  input: z.strictObject({ account_id: AccountId, address: AnyAddress.describe("The recipient") }),
  output: Routing,
  example: {
    arguments: { account_id: "<account_id>", address: "sales+eu@<domain>" },
    after: ["mailboxes.aliases.create"],
  },
  async run({ db, input, guard, target: seesAll }) {
    const accountId = input.account_id;
    const [localPart, domain] = splitAddress(input.address);
    const sees = async (type: "domain" | "mailbox", key: string) =>
      seesAll || (await guard.find({ type, key, accountId }, "routing.view")) !== undefined;
    const isVisible =
      (await sees("domain", domain)) || (await sees("mailbox", input.address.toLowerCase()));
    const { accepted, mailboxes, outside, steps } = isVisible
      ? await route(new MailDirectory(db, accountId), { localPart, domain }, ({ id }) =>
          sees("domain", id),
        )
      : NOT_HOSTED;
    const deliver_to = [...mailboxes.map(({ mailbox }) => mailbox), ...outside];
    return { accepted, deliver_to, steps: [...steps] };
  },
});
