import { RateLimiterMemory, type RateLimiterRes } from "rate-limiter-flexible";
import { z } from "zod";
import { inTurn } from "../../access/password-work.ts";
import { isUserLogin, requireSamePassword } from "../../access/sessions.ts";
import { setPassword } from "../../access/users.ts";
import { loggedIn } from "../../catalog/access-rules.ts";
import { command } from "../../catalog/declare.ts";
import { Empty, Password } from "../../catalog/fields.ts";
import { hashChosenPassword, passwordMatches } from "../../catalog/rows.ts";
import { ApiError } from "../../errors/api-error.ts";
import { requireUser } from "./users.ts";

/** Keeps whoever has stolen a login from guessing the password behind it. */
const attempts = new RateLimiterMemory({ points: 10, duration: 15 * 60 });

const logout = command({
  name: "auth.logout",
  summary: "End the session that makes this call.",
  route: "POST /v1/public/auth/logout",
  access: loggedIn(
    (caller) => caller.tokenKind === "login",
    "Only a session can log out. Any other token is revoked instead.",
  ),
  input: z.strictObject({}),
  output: Empty,
  example: { arguments: {} },
  async run({ db, caller }) {
    await db.deleteFrom("tokens").where("id", "=", caller.tokenId).execute();
    return {};
  },
});

const changePassword = command({
  name: "auth.change_password",
  summary: "Change your password, which ends your other logins and your OAuth connections.",
  route: "POST /v1/public/auth/change-password",
  access: loggedIn(isUserLogin, "Changing a password takes a user's own login."),
  input: z.strictObject({
    current_password: z.string().describe("The password that you logged in with"),
    new_password: Password.describe("The new one: 10 to 256 characters"),
  }),
  output: Empty,
  secrets: ["current_password", "new_password"],
  example: {
    arguments: {
      current_password: "a long first password",
      new_password: "a longer second password",
    },
  },
  async prepare({ db, input, caller }) {
    await attempts.consume(caller.subjectId).catch((state: RateLimiterRes) => {
      throw new ApiError("rate_limited", "There were too many attempts. Try again later.", {
        retryAfterSeconds: Math.ceil(state.msBeforeNext / 1000),
      });
    });
    const user = await requireUser(db, caller.subjectId);
    return inTurn(async () => {
      if (!(await passwordMatches(user.password_hash, input.current_password))) {
        throw new ApiError("permission_denied", "The current password is wrong.");
      }
      return { user, hash: await hashChosenPassword(input.new_password) };
    });
  },
  async run({ db, caller, prepared: { user, hash } }) {
    await requireSamePassword(db, user);
    await setPassword(db, user, hash, caller.tokenId);
    return {};
  },
});

export const loginFunctions = [logout, changePassword];
