import type { FastifyInstance, FastifyReply } from "fastify";
import type { Confirmation } from "../../catalog/confirmation.ts";
import type { Dependencies } from "../dependencies.ts";
import { acceptOnlyForms, formOf } from "./forms.ts";
import { html } from "./html.ts";
import { sendPage } from "./send-page.ts";

type WithToken = { Querystring: { token?: unknown } };

/** A page for each kind of one-time link: opening it asks, and its button confirms. */
export async function registerConfirmations(
  app: FastifyInstance,
  { runtime: { store }, confirmations }: Dependencies,
): Promise<void> {
  acceptOnlyForms(app);

  for (const confirmation of confirmations) {
    const { path, title } = confirmation;

    app.get<WithToken>(path, async (request, reply) => {
      const token = String(request.query.token);
      const question = await confirmation.ask(store.reader, token);
      if (!question) return sendDeadLink(reply, confirmation);
      const body = html`<p>${question}</p>
        <form method="post">
          <input type="hidden" name="token" value="${token}">
          <div class="actions"><button>Confirm</button></div>
        </form>`;
      return sendPage(reply, { title, body });
    });

    app.post<WithToken>(path, async (request, reply) => {
      const token = formOf(request).get("token") ?? String(request.query.token);
      // Asking first keeps strangers' guesses from queuing for the writer.
      const answer =
        (await confirmation.ask(store.reader, token)) &&
        (await store.write((db) => confirmation.confirm(db, token, request.id)));
      if (!answer) return sendDeadLink(reply, confirmation);
      return sendPage(reply, { title: "Confirmed", body: html`<p>${answer}</p>` });
    });
  }
}

function sendDeadLink(reply: FastifyReply, { title }: Confirmation): FastifyReply {
  const body = html`<p>This link has been used, replaced or has expired. Ask for a new one.</p>`;
  return sendPage(reply, { title, body, status: 404 });
}
