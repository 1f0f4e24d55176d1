import type { FastifyReply, FastifyRequest } from "fastify";
import { type Html, html } from "../pages/html.ts";
import { type Page, sendPage } from "../pages/send-page.ts";
import { type Account, type AccountChoice, LONGEST_SEARCH } from "./account-choice.ts";
import { noteFailure, OAuthError } from "./oauth-error.ts";

interface Form {
  readonly clientName: string;
  readonly formToken: string;
  /** Why the last try was refused. */
  readonly alert?: string | undefined;
}

interface ConsentForm extends Form {
  readonly email: string;
  readonly redirectUri: string;
  readonly asksToWrite: boolean;
  readonly readOnly: boolean;
  readonly everyAccount: boolean;
  readonly accounts: AccountChoice;
}

const ADVICE: Record<string, string> = {
  invalid_client:
    "This server does not know the app that sent you. Remove the server from it, then add it again.",
  invalid_redirect_uri: "The app asked to send you to an address that it did not register.",
};

export function loginPage(form: Form, identifier = ""): Page {
  const body = html`
    <p><strong><bdi>${form.clientName}</bdi></strong> asks to connect. Next, you choose what it may do.</p>
    <form method="post">
      ${formStart(form)}
      <label for="identifier">Email</label>
      <input id="identifier" name="identifier" value="${identifier}" inputmode="email"
        autocomplete="username" autocapitalize="none" required ${!identifier && "autofocus"}>
      <label for="password">Password</label>
      <input id="password" name="password" type="password" autocomplete="current-password"
        required ${identifier && "autofocus"}>
      <div class="actions"><button class="primary">Sign in</button></div>
    </form>`;
  return { title: "Sign in", body };
}

export function consentPage(form: ConsentForm): Page {
  const { readOnly, everyAccount } = form;
  const body = html`
    <p class="quiet">An app picks its own name. Allow it only if you have just asked it to connect.</p>
    <dl>
      <dt>Acts as</dt><dd>${form.email}</dd>
      <dt>Returns to</dt><dd>${destination(form.redirectUri)}</dd>
    </dl>
    <form method="post">
      ${formStart(form)}
      <fieldset>
        <legend>What it may do</legend>
        ${
          form.asksToWrite &&
          radio(
            "access",
            "write",
            !readOnly,
            "Read and change",
            "All that you can, deleting included.",
          )
        }
        ${radio("access", "read", readOnly, "Read only", "It can look, and change nothing.")}
      </fieldset>
      <fieldset>
        <legend>Where</legend>
        ${radio("accounts", "all", everyAccount, "All my accounts", "Also those that I join later.")}
        ${radio("accounts", "chosen", !everyAccount, "Only the accounts I choose")}
        <div class="if-chosen">${accountList(form.accounts)}</div>
      </fieldset>
      <div class="actions">
        <button name="decision" value="allow" class="primary">Allow</button>
        <button name="decision" value="deny">Deny</button>
      </div>
    </form>`;
  return { title: `Connect ${form.clientName}?`, body, redirectsAway: true };
}

export function sendFailurePage(
  error: unknown,
  request: FastifyRequest,
  reply: FastifyReply,
): void {
  const failure = noteFailure(error, request, reply);
  const advice = failure instanceof OAuthError ? ADVICE[failure.error] : undefined;
  const body = html`
    <p>${advice ?? failure.message}</p>
    <p class="quiet">Go back to the app and connect again.</p>`;
  sendPage(reply, { title: "This sign-in cannot go on", body, status: failure.status });
}

function formStart({ formToken, alert }: Form): Html {
  return html`
    <input type="hidden" name="form_token" value="${formToken}">
    ${alert && html`<p class="alert" role="alert">${alert}</p>`}`;
}

/** Leads with the host as a browser reads it, since that is what a look-alike would disguise. */
function destination(redirectUri: string): Html {
  const { protocol, host, href } = new URL(redirectUri);
  const places: Record<string, string> = { "https:": host, "http:": "An app on this device" };
  const place = places[protocol] ?? `The app that opens ${protocol} links`;
  return html`<strong>${place}</strong><small><code>${href}</code></small>`;
}

function radio(name: string, value: string, checked: boolean, label: string, note?: string): Html {
  return html`
    <label class="choice">
      <input type="radio" name="${name}" value="${value}" ${checked && "checked"}>
      <span>${label} ${note && html`<small>${note}</small>`}</span>
    </label>`;
}

/** The search button is the form's first, so Enter in its box searches and does not allow. */
function accountList({ chosen, others, search, unlisted }: AccountChoice): Html {
  const searchBox = html`
    <div class="inline">
      <input type="search" name="search" value="${search}" maxlength="${LONGEST_SEARCH}"
        aria-label="Account or client name" placeholder="Account or client name">
      <button name="decision" value="search">Search</button>
    </div>`;
  return html`
    ${(unlisted > 0 || search !== "") && searchBox}
    <div class="list">
      ${chosen.map((account) => checkbox(account, true))}
      ${others.map((account) => checkbox(account, false))}
    </div>
    ${chosen.length + others.length === 0 && html`<small>No account found.</small>`}
    ${unlisted > 0 && html`<small>Search to find ${unlisted.toLocaleString("en")} more.</small>`}`;
}

function checkbox({ id, name, client }: Account, checked: boolean): Html {
  return html`
    <label class="choice">
      <input type="checkbox" name="account_id" value="${id}" ${checked && "checked"}>
      <span>${name} <small>${client.name}</small></span>
    </label>`;
}
