import { useQuery } from "@tanstack/react-query";
import { lazy, Suspense } from "react";
import { Redirect, Route, Switch, useSearchParams } from "wouter";
import { IdentityContext } from "../api/permissions.ts";
import { identityQuery } from "../api/queries.ts";
import { DialogHost } from "../ui/dialogs.tsx";
import { Failure, Loading } from "../ui/states.tsx";
import { Users } from "../views/access/users.tsx";
import { AccountViews } from "../views/accounts/account-views.tsx";
import { Accounts } from "../views/accounts/accounts.tsx";
import { Clients } from "../views/accounts/clients.tsx";
import { ImportAccounts } from "../views/accounts/import-accounts.tsx";
import { Audit } from "../views/audit/audit.tsx";
import { AcceptInvitation } from "../views/entry/accept-invitation.tsx";
import { Doorway } from "../views/entry/doorway.tsx";
import { SignIn, SignInByLink } from "../views/entry/sign-in.tsx";
import { Overview } from "../views/overview.tsx";
import { Frame } from "./frame.tsx";

// The editor is as large as all the rest, and only this view needs it.
const Playground = lazy(() => import("../views/playground/playground.tsx"));

/** The server answers these paths with the page: see src/server/console/routes.ts. */
export function App() {
  const { data: identity, error, refetch } = useQuery(identityQuery);
  const token = useSearchParams()[0].get("token");
  if (identity === undefined) {
    return (
      error && (
        <Doorway title="No connection">
          <Failure error={error} retry={refetch} />
        </Doorway>
      )
    );
  }

  return (
    <IdentityContext value={identity}>
      <Switch>
        <Route path="/invitations/accept">
          <AcceptInvitation token={token ?? ""} identity={identity} />
        </Route>
        <Route path="/sign-in">
          {token ? <SignInByLink token={token} /> : <Redirect to="/" replace />}
        </Route>
        <Route>{identity ? <SignedIn key={identity.subject_id} /> : <SignIn />}</Route>
      </Switch>
    </IdentityContext>
  );
}

function SignedIn() {
  return (
    <DialogHost>
      <Frame>
        <Suspense fallback={<Loading />}>
          <Switch>
            <Route path="/" component={Overview} />
            <Route path="/accounts" component={Accounts} />
            <Route path="/accounts/import" component={ImportAccounts} />
            <Route path="/accounts/:id/*?" component={AccountViews} />
            <Route path="/clients" component={Clients} />
            <Route path="/users" component={Users} />
            <Route path="/audit" component={Audit} />
            <Route path="/playground" component={Playground} />
          </Switch>
        </Suspense>
      </Frame>
    </DialogHost>
  );
}
