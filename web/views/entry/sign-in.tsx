import { Anchor, Button } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { Link, useLocation } from "wouter";
import { call } from "../../api/call.ts";
import { switchSession } from "../../api/queries.ts";
import { type Entered, Form, PasswordField, TextField } from "../../ui/form.tsx";
import { Mono } from "../../ui/layout.tsx";
import { ErrorNotice, Loading } from "../../ui/states.tsx";
import { Doorway, submitButton } from "./doorway.tsx";

/** Stands in for whatever view the URL names, which then opens. */
export function SignIn() {
  const [byToken, setByToken] = useState(false);
  return (
    <Doorway title="Sign in" about="See and steer what your agents do with mail.">
      {byToken ? <TokenForm /> : <PasswordForm />}
      <Anchor component="button" size="sm" onClick={() => setByToken(!byToken)}>
        {byToken ? "Use a password instead" : "Use a token instead"}
      </Anchor>
    </Doorway>
  );
}

export function PasswordForm({ email }: { email?: string }) {
  async function logIn(form: Entered): Promise<void> {
    const [identifier, password] = [form.text("identifier"), form.text("password")];
    await call("sessions.login", { identifier, password, cookie: true });
    await switchSession();
  }
  return (
    <Form send={logIn} footer={submitButton("Sign in")}>
      <TextField
        name="identifier"
        label="Email"
        inputMode="email"
        autoComplete="username"
        autoCapitalize="none"
        defaultValue={email}
        autoFocus
      />
      <PasswordField name="password" label="Password" autoComplete="current-password" />
    </Form>
  );
}

function TokenForm() {
  async function logIn(form: Entered): Promise<void> {
    await call("sessions.login", { cookie: true }, { token: form.text("token").trim() });
    await switchSession();
  }
  const where = (
    <>
      A service account's, or one from <Mono>boxwright operator-token</Mono>.
    </>
  );
  return (
    <Form send={logIn} footer={submitButton("Sign in")}>
      <PasswordField
        name="token"
        label="Token"
        description={where}
        autoComplete="off"
        pattern="[ -~]+"
        autoFocus
      />
    </Form>
  );
}

/** Spends the one-time link that `serve` prints. */
export function SignInByLink({ token }: { token: string }) {
  const [, navigate] = useLocation();
  const { mutate, error } = useMutation({
    async mutationFn() {
      await call("sessions.sign_in", { token, cookie: true });
      await switchSession();
      navigate("/", { replace: true });
    },
  });
  useEffect(() => mutate(), [mutate]);

  return (
    <Doorway title={error ? "This link does not work" : "Signing in"}>
      {error ? (
        <>
          <ErrorNotice error={error} />
          <Button component={Link} to="/" variant="default">
            Sign in another way
          </Button>
        </>
      ) : (
        <Loading />
      )}
    </Doorway>
  );
}
