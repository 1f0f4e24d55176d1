import { Text } from "@mantine/core";
import { call } from "../../api/call.ts";
import type { Invitation, InvitationWithLink } from "../../api/catalog.generated.ts";
import { useAccountId, useMay } from "../../api/permissions.ts";
import { useRead } from "../../api/queries.ts";
import type { Action } from "../../ui/actions.tsx";
import { FormDialog, useConfirm, useReveal } from "../../ui/dialogs.tsx";
import { TextField } from "../../ui/form.tsx";
import { Day } from "../../ui/format.tsx";
import { Section } from "../../ui/layout.tsx";
import { Lead, PagedTable } from "../../ui/table.tsx";
import { STATUS_COLUMN } from "../columns.tsx";
import { nameOfRight, RightFields, rightIn } from "./rights.tsx";

function useRevealLink(): (invitation: InvitationWithLink) => void {
  const reveal = useReveal();
  const isMailed = useRead("server.info", {}).data?.can_send_mail;
  return ({ email, accept_url }) =>
    reveal({
      title: `Invitation for ${email}`,
      label: "Link",
      value: accept_url,
      children: (
        <Text size="sm" c="dimmed">
          {isMailed
            ? "It is also on its way by mail."
            : "This server sends no mail, so pass the link on yourself."}{" "}
          Whoever holds it can accept it, once.
        </Text>
      ),
    });
}

export function Invite() {
  const account_id = useAccountId();
  return (
    <FormDialog
      title="Invite someone"
      submit="Create invitation"
      send={(form) =>
        call("auth.invitations.create", {
          account_id,
          email: form.text("email"),
          assignments: [rightIn(form, account_id)],
          note: form.optional("note"),
        })
      }
      onDone={useRevealLink()}
    >
      <TextField
        name="email"
        label="Email"
        inputMode="email"
        autoCapitalize="none"
        data-autofocus
      />
      <RightFields />
      <TextField name="note" label="Note" placeholder="Optional" required={false} />
    </FormDialog>
  );
}

/** Those that are not yet accepted. It takes no room while there are none. */
export function Invitations() {
  const account_id = useAccountId();
  const may = useMay();
  const confirm = useConfirm();
  const revealLink = useRevealLink();
  const query = useRead("auth.invitations.list", { account_id });
  const open = query.data?.filter(({ status }) => status === "pending" || status === "expired");
  if (query.isPending || open?.length === 0) return null;

  function actionsOn({ id, email }: Invitation): Action[] {
    const one = { account_id, invitation_id: id };
    return [
      {
        label: "Make a new link",
        offered: may("auth.invitations.resend"),
        run: () =>
          confirm({
            title: `Make a new link for ${email}?`,
            about: "The earlier link stops working.",
            submit: "Make link",
            danger: false,
            send: () => call("auth.invitations.resend", one),
            onDone: revealLink,
          }),
      },
      {
        label: "Revoke",
        danger: true,
        offered: may("auth.invitations.revoke"),
        run: () =>
          confirm({
            title: `Revoke the invitation for ${email}?`,
            about: "Its link stops working.",
            submit: "Revoke invitation",
            done: "The invitation is revoked.",
            send: () => call("auth.invitations.revoke", one),
          }),
      },
    ];
  }

  return (
    <Section title="Invitations">
      <PagedTable
        label="Invitations"
        pageName="invitations"
        query={{ ...query, data: open }}
        empty={null}
        columns={[
          {
            title: "Sent to",
            cell: ({ email, assignments }) => (
              <Lead name={email}>{assignments.map(nameOfRight).join(", ")}</Lead>
            ),
          },
          STATUS_COLUMN,
          {
            title: "Open until",
            narrow: true,
            secondary: true,
            cell: (row) => <Day at={row.expires_at} />,
          },
        ]}
        menu={(invitation) => ({
          on: `the invitation of ${invitation.email}`,
          actions: actionsOn(invitation),
        })}
      />
    </Section>
  );
}
