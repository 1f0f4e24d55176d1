import { z } from "zod";
import { Assignment } from "../../access/assignments.ts";
import { Password, Time } from "../../catalog/fields.ts";

const cookie = z
  .boolean()
  .optional()
  .describe("For this server's own pages: set an HttpOnly cookie instead of showing the token");

const token = z.string().describe("The token in the link");

export const LoginRequest = z.strictObject({
  identifier: z.string().optional().describe("The user's address; leave it out with a token"),
  password: z
    .string()
    .max(1000, "must be at most 1000 characters")
    .optional()
    .describe("The user's password"),
  cookie,
});

export const SignInRequest = z.strictObject({ token, cookie });

export const PreviewRequest = z.strictObject({ token });

export const AcceptRequest = z.strictObject({
  token,
  password: Password.optional().describe("For a new user: 10 to 256 characters"),
  cookie,
});

export const Login = z.strictObject({
  session_id: z.string().describe("The session's UUID"),
  session_token: z
    .string()
    .optional()
    .describe("A bearer token for every endpoint, shown this once"),
  expires_at: Time.describe("When the session ends"),
});

export const Acceptance = Login.extend({
  user_id: z.string().describe("Who now holds what the invitation offered"),
  account_id: z.string().describe("The account that sent it"),
});

export const Preview = z.strictObject({
  email: z.string().describe("Where the invitation was sent"),
  account_name: z.string().describe("The account that sent it"),
  assignments: z.array(Assignment).describe("What accepting it gives"),
  note: z.string().nullable().describe("The sender's message"),
  expires_at: Time.describe("When the link stops working"),
  needs_login: z.boolean().describe("Whether a user has this address, so that no new one can"),
});
