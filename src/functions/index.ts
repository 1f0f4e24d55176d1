import { Catalog } from "../catalog/catalog.ts";
import { accountFunctions } from "./accounts/accounts.ts";
import { clientFunctions } from "./accounts/clients.ts";
import { accountFileFunctions } from "./accounts/files.ts";
import { authFunctions } from "./auth/index.ts";
import { domainAreaFunctions } from "./domains/index.ts";
import { forwardingConfirmation } from "./mail/forwarding-confirmation.ts";
import { mailFunctions } from "./mail/index.ts";
import { serverInfo } from "./server-info.ts";

export const catalog = new Catalog([
  ...accountFunctions,
  ...accountFileFunctions,
  ...clientFunctions,
  ...authFunctions,
  ...domainAreaFunctions,
  ...mailFunctions,
  serverInfo,
]);

export const confirmations = [forwardingConfirmation];
