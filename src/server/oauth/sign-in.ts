import { createHmac, timingSafeEqual } from "node:crypto";
import type { FastifyInstance, FastifyReply } from "fastify";
import type { Interaction, InteractionResults } from "oidc-provider";
import { type Caller, findCaller } from "../../access/caller.ts";
import { hashSecret } from "../../access/tokens.ts";
import type { Runtime } from "../../catalog/runtime.ts";
import { ApiError } from "../../errors/api-error.ts";
import { formOf } from "../pages/forms.ts";
import { sendPage } from "../pages/send-page.ts";
import { checkPasswordLogin } from "../sessions/password-login.ts";
import { type AccountChoice, accountChoice, MOST_CHOSEN } from "./account-choice.ts";
import { PATHS } from "./addresses.ts";
import { type Client, findClient } from "./clients.ts";
import { connect, startSignIn } from "./connections.ts";
import { noteFailure } from "./oauth-error.ts";
import { asksOnlyToRead } from "./scopes.ts";
import { consentPage, loginPage } from "./views.ts";

/** One request to the sign-in page, from the browser that began the authorization. */
interface Visit {
  readonly runtime: Runtime;
  readonly reply: FastifyReply;
  readonly interaction: Interaction;
  readonly client: Client;
  readonly formToken: string;
  readonly form: URLSearchParams;
  /** Set once the password has been given, and for as long as it is still the password. */
  readonly caller: Caller | undefined;
}

/** One address shows the login form, and then the consent form. */
export function registerSignIn(
  app: FastifyInstance,
  runtime: Runtime,
  interactionOf: (reply: FastifyReply) => Promise<Interaction | undefined>,
): void {
  const url = `${PATHS.signIn}/:uid`;

  app.get(url, async (_, reply) => {
    const visit = await visitOf(runtime, reply, await interactionOf(reply));
    return visit.caller
      ? askConsent(visit, visit.caller)
      : sendPage(reply, loginPage(basics(visit)));
  });

  app.post(url, async (_, reply) => {
    const visit = await visitOf(runtime, reply, await interactionOf(reply));
    requireFormToken(visit);
    if (visit.form.get("decision") === "deny") {
      return finish(visit, { error: "access_denied", error_description: "The user said no." });
    }
    if (visit.form.has("password")) return logIn(visit);
    if (visit.caller) return askConsent(visit, visit.caller);
    return sendPage(reply, loginPage({ ...basics(visit), alert: "Please sign in again." }));
  });
}

async function visitOf(
  runtime: Runtime,
  reply: FastifyReply,
  interaction: Interaction | undefined,
): Promise<Visit> {
  const { store, services } = runtime;
  const { uid } = reply.request.params as { uid: string };
  const client = await findClient(store.reader, interaction?.params.client_id);
  if (interaction?.uid !== uid || !client) {
    const message = "It has finished or expired, or it began in another browser.";
    throw new ApiError("invalid_argument", message, { status: 400 });
  }
  const key = services.keyring.derive("oauth forms");
  const formToken = createHmac("sha256", key).update(uid).digest("hex");
  const signIn = interaction.lastSubmission?.signIn;
  const caller =
    typeof signIn === "string"
      ? await findCaller(store.reader, signIn).catch(unlessEnded)
      : undefined;
  return { runtime, reply, interaction, client, formToken, form: formOf(reply.request), caller };
}

function unlessEnded(error: unknown): undefined {
  if (ApiError.from(error).code !== "unauthenticated") throw error;
  return undefined;
}

/** The cookie alone would not do: a page on another port or subdomain can post with it. */
function requireFormToken({ form, formToken }: Visit): void {
  const bytesOf = (text: string) => Buffer.from(hashSecret(text));
  if (timingSafeEqual(bytesOf(form.get("form_token") ?? ""), bytesOf(formToken))) return;
  throw new ApiError("permission_denied", "The form did not come from this page.");
}

function basics({ client, formToken }: Visit) {
  return { clientName: client.name, formToken };
}

async function logIn(visit: Visit): Promise<FastifyReply> {
  const { runtime, reply, interaction, form } = visit;
  const identifier = form.get("identifier") ?? "";
  const password = form.get("password") ?? "";
  try {
    const user = await checkPasswordLogin(runtime.store, reply.request, { identifier, password });
    const signIn = await runtime.store.write((db) => startSignIn(db, user));
    interaction.lastSubmission = { signIn, email: user.email };
  } catch (error) {
    const { message: alert, status } = noteFailure(error, reply.request, reply);
    return sendPage(reply, { ...loginPage({ ...basics(visit), alert }, identifier), status });
  }
  await interaction.persist();
  return reply.redirect(`${runtime.services.publicUrl}${PATHS.signIn}/${interaction.uid}`, 303);
}

/** Takes the answer if the form holds a whole one, and otherwise shows the form as it stands. */
async function askConsent(visit: Visit, caller: Caller): Promise<FastifyReply> {
  const { runtime, reply, interaction, client, form } = visit;
  const requestId = reply.request.id;
  const redirectUri = String(interaction.params.redirect_uri);
  const asksToWrite = !asksOnlyToRead(String(interaction.params.scope));
  // The form starts wide, but in an answer whatever is not said is taken as the narrower choice.
  const says = (name: string, value: string) => form.size === 0 || form.get(name) === value;
  const readOnly = !asksToWrite || !says("access", "write");
  const everyAccount = says("accounts", "all");

  const ticked = [...new Set(form.getAll("account_id"))];
  const origin = { caller, requestId, via: "rest" } as const;
  const search = form.get("search")?.trim() ?? "";
  const accounts = await accountChoice(runtime, origin, ticked.slice(0, MOST_CHOSEN), search);

  const allows = form.get("decision") === "allow";
  const alert = allows && !everyAccount ? faultIn(accounts, ticked) : undefined;
  if (allows && !alert) {
    const accountIds = everyAccount ? null : accounts.chosen.map(({ id }) => id);
    const consent = { client, redirectUri, readOnly, accountIds };
    await runtime.store.write((db) => connect(db, caller, consent, requestId));
    const login = { accountId: caller.subjectId, remember: false };
    return finish(visit, { login, consent: { grantId: caller.tokenId } });
  }

  const email = String(interaction.lastSubmission?.email);
  const choices = { asksToWrite, readOnly, everyAccount, accounts };
  const page = consentPage({ ...basics(visit), email, redirectUri, ...choices, alert });
  return sendPage(reply, { ...page, status: alert ? 422 : 200 });
}

function faultIn({ chosen }: AccountChoice, ticked: readonly string[]): string | undefined {
  if (ticked.length === 0) return "Choose at least one account.";
  if (ticked.length > MOST_CHOSEN) return `Choose at most ${MOST_CHOSEN} accounts.`;
  return chosen.length < ticked.length
    ? "You can no longer reach one of those accounts."
    : undefined;
}

async function finish(
  { interaction, reply }: Visit,
  result: InteractionResults,
): Promise<FastifyReply> {
  interaction.result = result;
  await interaction.persist();
  return reply.redirect(interaction.returnTo, 303);
}
