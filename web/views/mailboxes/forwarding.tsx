import { Forward, Plus } from "lucide-react";
import { call } from "../../api/call.ts";
import type { Forwarding as Rule } from "../../api/catalog.generated.ts";
import { useAccountId, useMay } from "../../api/permissions.ts";
import { useList } from "../../api/queries.ts";
import type { Action } from "../../ui/actions.tsx";
import { FormDialog, useConfirm, useDialogs, useQuickWrite } from "../../ui/dialogs.tsx";
import { TextField } from "../../ui/form.tsx";
import { Section } from "../../ui/layout.tsx";
import { ScopeName } from "../../ui/resource-name.tsx";
import { Empty } from "../../ui/states.tsx";
import { Status } from "../../ui/status.tsx";
import { Lead, PagedTable } from "../../ui/table.tsx";
import { usePage } from "../../ui/url-state.ts";
import { ADDED_COLUMN } from "../columns.tsx";
import { ScopeFields, scopeIn } from "../scope-fields.tsx";

export function Forwarding() {
  const account_id = useAccountId();
  const may = useMay();
  const { open } = useDialogs();
  const actionsOn = useForwardingActions();
  const [page] = usePage();
  const query = useList("forwarding.list", { account_id, page });

  const addDialog = (
    <FormDialog
      title="Add forwarding"
      about="An address outside this account must confirm by mail before it gets anything."
      submit="Add forwarding"
      done="The forwarding is added."
      send={(form) =>
        call("forwarding.add", {
          account_id,
          target_email: form.text("target_email"),
          ...scopeIn(form),
        })
      }
    >
      <TextField
        name="target_email"
        label="Send a copy to"
        inputMode="email"
        autoCapitalize="none"
        data-autofocus
      />
      <ScopeFields label="Of the mail for" />
    </FormDialog>
  );

  return (
    <Section
      title="Forwarding"
      about="Sends a copy of incoming mail to another address."
      actions={[
        {
          label: "Add forwarding",
          icon: Plus,
          primary: true,
          offered: may("forwarding.add"),
          run: () => open(addDialog),
        },
      ]}
    >
      <PagedTable
        label="Forwarding"
        query={query}
        empty={
          <Empty icon={Forward} title="No mail is forwarded">
            Forwarding can cover a domain, a workspace or the whole account.
          </Empty>
        }
        columns={[
          {
            title: "Copies go to",
            cell: ({ target_email, scope_type, scope_id }) => (
              <Lead name={target_email}>
                Mail for <ScopeName type={scope_type} id={scope_id} />
              </Lead>
            ),
          },
          {
            title: "Status",
            narrow: true,
            cell: (rule) => <Status is={rule.active ? rule.verification_state : "off"} />,
          },
          ADDED_COLUMN,
        ]}
        menu={(rule) => ({ on: rule.target_email, actions: actionsOn(rule) })}
      />
    </Section>
  );
}

function useForwardingActions(): (rule: Rule) => Action[] {
  const account_id = useAccountId();
  const may = useMay();
  const confirm = useConfirm();
  const write = useQuickWrite();

  return ({ id, active, target_email, verification_state, scope_type, scope_id }) => {
    const one = { account_id, forwarding_id: id };
    // A rule on a domain does not name the workspace above it, where a grant may be.
    const inside = scope_type === "domain" ? undefined : [scope_id];
    const flip = () => call("forwarding.activate", { ...one, active: !active });
    const resend = () => call("forwarding.resend", one);
    return [
      {
        label: active ? "Switch off" : "Switch on",
        offered: may("forwarding.activate", inside),
        run: () => write(() => flip().then(() => `The forwarding is ${active ? "off" : "on"}.`)),
      },
      {
        label: "Ask again to confirm",
        offered:
          ["pending", "expired"].includes(verification_state) && may("forwarding.resend", inside),
        run: () => write(() => resend().then(() => `A letter is on its way to ${target_email}.`)),
      },
      {
        label: "Delete",
        danger: true,
        offered: may("forwarding.delete", inside),
        run: () =>
          confirm({
            title: `Stop forwarding to ${target_email}?`,
            about: "An outside address has to confirm again if you add it later.",
            submit: "Delete forwarding",
            done: "The forwarding is deleted.",
            send: () => call("forwarding.delete", one),
          }),
      },
    ];
  };
}
