import { KeyRound, Plus } from "lucide-react";
import { useLocation } from "wouter";
import { call } from "../../api/call.ts";
import type { ServiceAccount, ServiceAccountWithToken } from "../../api/catalog.generated.ts";
import { useAccountId, useIdentity, useMay } from "../../api/permissions.ts";
import { useRead } from "../../api/queries.ts";
import type { Action } from "../../ui/actions.tsx";
import { FormDialog, useConfirm, useDialogs, useReveal } from "../../ui/dialogs.tsx";
import { ChoiceField, type Entered, TextField } from "../../ui/form.tsx";
import { DAY_MS, Day, Moment } from "../../ui/format.tsx";
import { Mono, Quiet, Section } from "../../ui/layout.tsx";
import { Empty } from "../../ui/states.tsx";
import { Status } from "../../ui/status.tsx";
import { Lead, PagedTable } from "../../ui/table.tsx";
import { accountPath } from "../paths.ts";
import { McpSettings } from "./mcp-settings.tsx";
import { give, RightFields, Rights, rightIn, useRightActions } from "./rights.tsx";

const LIFETIMES = [
  { value: "90", label: "In 90 days" },
  { value: "7", label: "In 7 days" },
  { value: "365", label: "In a year" },
  { value: "never", label: "Never" },
];

export function Tokens() {
  const may = useMay();
  const { open } = useDialogs();
  const actionsOn = useTokenActions();
  const query = useRead("auth.service_accounts.list", { account_id: useAccountId() });

  return (
    <Section
      title="Tokens"
      about="Each agent or script acts as a service account, with a token and only the access that you give it."
      actions={[
        {
          label: "Create token",
          icon: Plus,
          primary: true,
          offered: may("auth.service_accounts.create"),
          run: () => open(<CreateToken />),
        },
      ]}
    >
      <PagedTable
        label="Tokens"
        query={query}
        empty={
          <Empty icon={KeyRound} title="No tokens yet">
            Create one to connect an agent over MCP, A2A or REST.
          </Empty>
        }
        columns={[
          {
            title: "Service account",
            cell: ({ name, token_last4 }) => (
              <Lead name={name}>
                <Mono>••••{token_last4}</Mono>
              </Lead>
            ),
          },
          { title: "Access", below: true, cell: ({ id }) => <Rights subjectId={id} /> },
          {
            title: "Last used",
            narrow: true,
            secondary: true,
            cell: ({ last_used_at: at }) => <Quiet>{at ? <Moment at={at} /> : "Never"}</Quiet>,
          },
          {
            title: "Expires",
            narrow: true,
            secondary: true,
            cell: (row) => <Expiry at={row.expires_at} />,
          },
        ]}
        menu={(token) => ({ on: token.name, actions: actionsOn(token) })}
      />
    </Section>
  );
}

function Expiry({ at }: { at: string | null }) {
  if (at && Date.parse(at) < Date.now()) return <Status is="expired" />;
  return <Quiet>{at ? <Day at={at} /> : "Never"}</Quiet>;
}

function useRevealToken(): (made: ServiceAccountWithToken) => void {
  const reveal = useReveal();
  return ({ name, token }) =>
    reveal({
      title: `Token for ${name}`,
      label: "Token",
      value: token,
      children: <McpSettings token={token} />,
    });
}

function CreateToken() {
  const account_id = useAccountId();

  async function create(form: Entered): Promise<ServiceAccountWithToken> {
    const right = rightIn(form, account_id);
    const days = Number(form.text("lifetime"));
    const expires_at = days ? new Date(Date.now() + days * DAY_MS).toISOString() : undefined;
    const made = await call("auth.service_accounts.create", {
      account_id,
      name: form.text("name"),
      expires_at,
    });
    try {
      await give(account_id, { subject_id: made.id, subject_type: "service_account" }, right);
      return made;
    } catch (error) {
      await call("auth.service_accounts.revoke", { account_id, service_account_id: made.id });
      throw error;
    }
  }

  return (
    <FormDialog
      title="Create a token"
      submit="Create token"
      send={create}
      onDone={useRevealToken()}
    >
      <TextField
        name="name"
        label="Name"
        description="The audit trail shows its writes under this name."
        data-autofocus
      />
      <RightFields />
      <ChoiceField name="lifetime" label="Expires" choices={LIFETIMES} />
    </FormDialog>
  );
}

function useTokenActions(): (token: ServiceAccount) => Action[] {
  const account_id = useAccountId();
  const may = useMay();
  const confirm = useConfirm();
  const { subject_id } = useIdentity();
  const revealToken = useRevealToken();
  const rightActions = useRightActions();
  const [, navigate] = useLocation();

  return ({ id, name }) => {
    const one = { account_id, service_account_id: id };
    return [
      {
        label: "Show its writes",
        offered: may("audit.list"),
        run: () => navigate(`${accountPath(account_id, "audit")}?subject=${id}`),
      },
      ...rightActions(name, { subject_id: id, subject_type: "service_account" }),
      {
        label: "Rotate token",
        danger: true,
        // Rotating the token behind this login would end it before the new one is shown.
        offered: id !== subject_id && may("auth.service_accounts.rotate"),
        run: () =>
          confirm({
            title: `Rotate the token of ${name}?`,
            about:
              "The present token stops working at once, and you get a new one with the same access.",
            submit: "Rotate token",
            send: () => call("auth.service_accounts.rotate", one),
            onDone: revealToken,
          }),
      },
      {
        label: "Revoke token",
        danger: true,
        offered: may("auth.service_accounts.revoke"),
        run: () =>
          confirm({
            title: `Revoke ${name}?`,
            about:
              "Its next call is refused, even in the middle of a program. This cannot be undone.",
            submit: "Revoke token",
            done: "The token is revoked.",
            send: () => call("auth.service_accounts.revoke", one),
          }),
      },
    ];
  };
}
