import { authorizationFunctions } from "./authorizations.ts";
import { serviceAccountFunctions } from "./service-accounts.ts";
import { whoami } from "./whoami.ts";

export const authFunctions = [whoami, ...serviceAccountFunctions, ...authorizationFunctions];
