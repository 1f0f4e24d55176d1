import { Text } from "@mantine/core";
import { useLocation } from "wouter";
import { call, type Output } from "../../api/call.ts";
import type { Identity } from "../../api/catalog.generated.ts";
import { switchSession, useRead } from "../../api/queries.ts";
import { type Entered, Form, PasswordField } from "../../ui/form.tsx";
import { Moment } from "../../ui/format.tsx";
import { Facts } from "../../ui/layout.tsx";
import { ErrorNotice, Loading } from "../../ui/states.tsx";
import { nameOfRight } from "../access/rights.tsx";
import { Doorway, submitButton } from "./doorway.tsx";
import { PasswordForm } from "./sign-in.tsx";

interface Props {
  token: string;
  identity: Identity | null;
}

export function AcceptInvitation({ token, identity }: Props) {
  const { data: invitation, error } = useRead("invitations.preview", { token });
  const [, navigate] = useLocation();
  const user = identity?.subject_type === "user" ? identity.name : undefined;

  async function accept(form: Entered): Promise<void> {
    const input = { token, password: form.optional("password"), cookie: true };
    const { account_id } = await call("invitations.accept", input);
    await switchSession();
    navigate(`/accounts/${account_id}`, { replace: true });
  }

  if (error) {
    return (
      <Doorway title="This invitation does not work" about="Ask its sender for a new one.">
        <ErrorNotice error={error} />
      </Doorway>
    );
  }
  if (!invitation) {
    return (
      <Doorway title="Invitation">
        <Loading />
      </Doorway>
    );
  }

  return (
    <Doorway title={`Join ${invitation.account_name}`} about={invitation.note}>
      <Terms invitation={invitation} />
      {invitation.needs_login && !user ? (
        <>
          <Text size="sm">This address already has a login. Sign in, then accept.</Text>
          <PasswordForm email={invitation.email} />
        </>
      ) : (
        <Form send={accept} footer={submitButton("Accept invitation")}>
          {user ? (
            <Text size="sm">
              You are signed in as <b>{user}</b>, who will get this access.
            </Text>
          ) : (
            <PasswordField name="password" label="Choose a password" autoFocus />
          )}
        </Form>
      )}
    </Doorway>
  );
}

function Terms({ invitation }: { invitation: Output<"invitations.preview"> }) {
  const { email, assignments, expires_at } = invitation;
  return (
    <Facts
      of={{
        "Sent to": email,
        Access: assignments.map(nameOfRight).join(", "),
        "Open until": <Moment at={expires_at} />,
      }}
    />
  );
}
