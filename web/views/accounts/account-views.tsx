import { Link, Redirect, Route, Switch } from "wouter";
import { useAccount, useAccountId, useMay, useMayAnywhere } from "../../api/permissions.ts";
import { Card, View } from "../../ui/layout.tsx";
import { Failure, Loading, NotFound } from "../../ui/states.tsx";
import { Status } from "../../ui/status.tsx";
import { Members } from "../access/members.tsx";
import { Tokens } from "../access/tokens.tsx";
import { AccountAudit } from "../audit/audit.tsx";
import { DomainView } from "../domains/domain.tsx";
import { Domains } from "../domains/domains.tsx";
import { Workspaces } from "../domains/workspaces.tsx";
import { Forwarding } from "../mailboxes/forwarding.tsx";
import { MailboxView } from "../mailboxes/mailbox.tsx";
import { Mailboxes } from "../mailboxes/mailboxes.tsx";
import { accountPath } from "../paths.ts";
import { useAccountActions } from "./account-actions.tsx";
import styles from "./account-views.module.css";

const TABS = [
  { path: "domains", label: "Domains", needs: "domains.list", Content: Domains },
  { path: "mailboxes", label: "Mailboxes", needs: "mailboxes.list", Content: Mailboxes },
  { path: "forwarding", label: "Forwarding", needs: "forwarding.list", Content: Forwarding },
  { path: "workspaces", label: "Workspaces", needs: "workspaces.list", Content: Workspaces },
  { path: "members", label: "Members", needs: "auth.members.list", Content: Members },
  { path: "tokens", label: "Tokens", needs: "auth.service_accounts.list", Content: Tokens },
  { path: "audit", label: "Audit trail", needs: "audit.list", Content: AccountAudit },
] as const;

export function AccountViews() {
  const { isLoading, error, refetch } = useAccount();
  if (isLoading) return <Loading />;
  if (error) return <Failure error={error} retry={refetch} />;
  return (
    <Switch>
      <Route path="/accounts/:id/domains/:domain">
        {({ domain }) => <DomainView name={domain} />}
      </Route>
      <Route path="/accounts/:id/mailboxes/:mailbox">
        {({ mailbox }) => <MailboxView id={mailbox} />}
      </Route>
      <Route path="/accounts/:id/*?">{({ "*": tab }) => <AccountTabs chosen={tab} />}</Route>
    </Switch>
  );
}

function AccountTabs({ chosen }: { chosen: string | undefined }) {
  const id = useAccountId();
  const { data: account } = useAccount();
  const may = useMay();
  const seesAccounts = useMayAnywhere()("accounts.list");
  const actionsOn = useAccountActions();

  const tabs = TABS.filter(({ needs }) => may(needs));
  if (!chosen && tabs[0]) return <Redirect to={accountPath(id, tabs[0].path)} replace />;
  const current = TABS.find(({ path }) => path === chosen);

  return (
    <View
      title={account?.name ?? "Shared with you"}
      about={account?.client.name}
      trail={[seesAccounts ? { name: "Accounts", to: "/accounts" } : { name: "Overview", to: "/" }]}
      status={account && account.status !== "active" && <Status is={account.status} />}
      more={account && actionsOn(account)}
    >
      <nav className={styles.tabs} aria-label="Account">
        {tabs.map(({ path, label }) => (
          <Link
            key={path}
            to={accountPath(id, path)}
            aria-current={path === chosen ? "page" : undefined}
          >
            {label}
          </Link>
        ))}
      </nav>
      {current && <current.Content />}
      {chosen && !current && (
        <Card>
          <NotFound>An account has no such view.</NotFound>
        </Card>
      )}
    </View>
  );
}
