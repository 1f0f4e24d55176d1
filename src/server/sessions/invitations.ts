import type { FastifyInstance, FastifyRequest } from "fastify";
import type { z } from "zod";
import { assignmentsOf } from "../../access/assignments.ts";
import { type Caller, findCaller } from "../../access/caller.ts";
import {
  acceptInvitation,
  type Invitation,
  pendingInvitation,
  requireStillOffered,
} from "../../access/invitations.ts";
import { inTurn } from "../../access/password-work.ts";
import { isUserLogin, startUserSession } from "../../access/sessions.ts";
import { createUser, findUser } from "../../access/users.ts";
import { parseInput } from "../../catalog/parse-input.ts";
import { type Db, hashChosenPassword } from "../../catalog/rows.ts";
import { ApiError, invalidArgument } from "../../errors/api-error.ts";
import type { Dependencies } from "../dependencies.ts";
import { LoginExchange, OPEN_ROUTE } from "./login-exchange.ts";
import { type Acceptance, AcceptRequest, type Preview, PreviewRequest } from "./shapes.ts";

type Exchange = LoginExchange<typeof AcceptRequest>;
type Accepted = Omit<z.input<typeof Acceptance>, "account_id">;

export function registerInvitations(app: FastifyInstance, { runtime, gate }: Dependencies): void {
  const { store } = runtime;

  async function openInvitation(token: string) {
    const invitation = await pendingInvitation(store.reader, token);
    await requireStillOffered(store.reader, invitation);
    const isTaken = (await findUser(store.reader, invitation.email.toLowerCase())) !== undefined;
    return { invitation, isTaken };
  }

  async function userLoginOf(request: FastifyRequest): Promise<Caller | undefined> {
    if (!request.headers.authorization && !gate.cookie.read(request)) return undefined;
    await gate.admit(request);
    return isUserLogin(request.caller) ? request.caller : undefined;
  }

  async function acceptAsNewUser(
    exchange: Exchange,
    invitation: Invitation,
    password: string,
  ): Promise<Accepted> {
    const password_hash = await inTurn(() => hashChosenPassword(password));
    const session = await store.write(async (db) => {
      const email = invitation.email.toLowerCase();
      const user = await createUser(db, { email, password_hash, added_by: "invitation" });
      await accept(db, exchange, invitation, user.id);
      return startUserSession(db, user);
    });
    return { ...exchange.answer(session), user_id: session.subject_id };
  }

  /** The user keeps the login that they have, or inviting oneself would be a way to renew it. */
  async function acceptAsUser(
    exchange: Exchange,
    invitation: Invitation,
    login: Caller,
  ): Promise<Accepted> {
    await store.write(async (db) => {
      const { subjectId } = await findCaller(db, login.tokenHash);
      await accept(db, exchange, invitation, subjectId);
    });
    return {
      session_id: login.tokenId,
      expires_at: String(login.expiresAt),
      user_id: login.subjectId,
    };
  }

  app.post(
    "/v1/invitations/preview",
    OPEN_ROUTE,
    async (request): Promise<z.input<typeof Preview>> => {
      const { token } = parseInput(PreviewRequest, request.body ?? {});
      const { invitation, isTaken } = await openInvitation(token);
      const { email, account_name, note, expires_at } = invitation;
      return {
        email,
        account_name,
        assignments: assignmentsOf(invitation),
        note,
        expires_at,
        needs_login: isTaken,
      };
    },
  );

  app.post("/v1/invitations/accept", OPEN_ROUTE, async (request, reply) => {
    const exchange = new LoginExchange(AcceptRequest, request, reply, gate.cookie);
    const { token, password } = exchange.input;
    const { invitation, isTaken } = await openInvitation(token);
    const { account_id } = invitation;
    if (password && !isTaken) {
      return { ...(await acceptAsNewUser(exchange, invitation, password)), account_id };
    }

    const login = await userLoginOf(request);
    if (login) return { ...(await acceptAsUser(exchange, invitation, login)), account_id };
    if (!isTaken) throw invalidArgument("password", "is required, unless you are logged in");
    throw new ApiError("unauthenticated", "A user has this address. Log in, then accept.", {
      hint: "If that user is not you, accept with another login or ask to be invited elsewhere.",
    });
  });
}

async function accept(
  db: Db,
  exchange: Exchange,
  { id, account_id }: Invitation,
  userId: string,
): Promise<void> {
  await acceptInvitation(db, exchange.input.token, userId);
  await exchange.record(db, {
    function: "invitations.accept",
    subject_type: "user",
    subject_id: userId,
    account_id,
    resource_type: "account",
    resource_id: account_id,
    result_id: id,
  });
}
