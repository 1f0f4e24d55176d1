/** A new client with one account, and the REST client of that account's owner. */
export async function addTenant(server, name = "Acme") {
  const client = await server.operator.call("clients.add", { name });
  const account = await server.operator.call("accounts.add", { client_id: client.id, name });
  const owner = await addAgent(server, account.id, [{ grant_kind: "account_owner" }]);
  return { client, account, owner };
}

/** A service account holding `grants`: capability keys, or arguments of `auth.authorizations.grant`. */
export async function addAgent(server, account_id, grants = []) {
  const { call } = server.operator;
  const { id, token } = await call("auth.service_accounts.create", { account_id, name: "Agent" });
  const subject = { subject_type: "service_account", subject_id: id };
  for (const grant of grants) {
    const wanted = typeof grant === "string" ? { capability_key: grant } : grant;
    await call("auth.authorizations.grant", {
      account_id,
      grant_kind: "capability",
      ...subject,
      ...wanted,
    });
  }
  return { ...server.as(token), id, subject };
}

/** The refusal that a call ends in. Fails the test if the call succeeds. */
export function refusalOf(call) {
  return call.then(
    (result) => Promise.reject(new Error(`The call succeeded: ${JSON.stringify(result)}`)),
    (refusal) => refusal,
  );
}
