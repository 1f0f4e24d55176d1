import { aliasFunctions } from "./aliases.ts";
import { credentialFunctions } from "./credentials.ts";
import { deletedMailboxFunctions } from "./deleted-mailboxes.ts";
import { mailboxFileFunctions } from "./files.ts";
import { forwardingFunctions } from "./forwarding.ts";
import { mailboxFunctions } from "./mailboxes.ts";
import { newMailboxFunctions } from "./new-mailboxes.ts";
import { passwordFunctions } from "./passwords.ts";
import { explainRouting } from "./routing.ts";
import { sendLimitFunctions } from "./send-limits.ts";

export const mailFunctions = [
  ...newMailboxFunctions,
  ...mailboxFunctions,
  ...deletedMailboxFunctions,
  ...passwordFunctions,
  ...aliasFunctions,
  ...mailboxFileFunctions,
  ...forwardingFunctions,
  ...credentialFunctions,
  explainRouting,
  ...sendLimitFunctions,
];
