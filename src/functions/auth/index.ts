import { listAudit } from "./audit.ts";
import { authorizationFunctions } from "./authorizations.ts";
import { connectionFunctions } from "./connections.ts";
import { groupFunctions } from "./groups.ts";
import { invitationFunctions } from "./invitations.ts";
import { loginFunctions } from "./login.ts";
import { memberFunctions } from "./members.ts";
import { roleFunctions } from "./roles.ts";
import { serviceAccountFunctions } from "./service-accounts.ts";
import { userFunctions } from "./users.ts";
import { whoami } from "./whoami.ts";

export const authFunctions = [
  whoami,
  ...loginFunctions,
  ...serviceAccountFunctions,
  ...authorizationFunctions,
  ...roleFunctions,
  ...groupFunctions,
  ...memberFunctions,
  ...invitationFunctions,
  ...userFunctions,
  listAudit,
  ...connectionFunctions,
];
