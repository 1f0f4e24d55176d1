import { Stack } from "@mantine/core";
import { call } from "../../api/call.ts";
import { type Authorization, CHOICES, type RoleAssignment } from "../../api/catalog.generated.ts";
import { useAccountId, useMay } from "../../api/permissions.ts";
import { useRead } from "../../api/queries.ts";
import type { Action } from "../../ui/actions.tsx";
import { FormDialog, useConfirm, useDialogs } from "../../ui/dialogs.tsx";
import { ChoiceField, type Entered } from "../../ui/form.tsx";
import { inWords } from "../../ui/format.tsx";
import { Quiet } from "../../ui/layout.tsx";
import { ScopeName } from "../../ui/resource-name.tsx";
import { ScopeFields, scopeIn } from "../scope-fields.tsx";

const ROLES = CHOICES["auth.role_assignments.create:role_key"];

type Held = RoleAssignment | Authorization;

export interface Subject {
  subject_id: string;
  subject_type: (typeof CHOICES)["auth.role_assignments.create:subject_type"][number];
}

type Right = Partial<Record<"role_key" | "capability_key" | "grant_kind", string | null>>;

export function nameOfRight({ role_key, capability_key, grant_kind }: Right): string {
  return capability_key ?? inWords(role_key ?? grant_kind ?? "group_member");
}

/** Read them with `rightIn`. */
export function RightFields() {
  return (
    <>
      <ChoiceField name="role" label="Role" choices={[...ROLES, "account_owner"]} />
      <ScopeFields label="Applies to" />
    </>
  );
}

export function rightIn(form: Entered, accountId: string) {
  const { workspace_id, domain } = scopeIn(form);
  const resource = {
    resource_type: domain ? "domain" : workspace_id ? "workspace" : "account",
    resource_id: domain ?? workspace_id ?? accountId,
  } as const;
  const role_key = form.choice("role", ROLES);
  return role_key
    ? { role_key, ...resource }
    : { grant_kind: "account_owner" as const, ...resource };
}

export function give(
  account_id: string,
  subject: Subject,
  right: ReturnType<typeof rightIn>,
): Promise<Held> {
  return "role_key" in right
    ? call("auth.role_assignments.create", { account_id, ...subject, ...right })
    : call("auth.authorizations.grant", { account_id, ...subject, ...right });
}

function takeAway(account_id: string, held: Held): Promise<Held> {
  return "role_key" in held
    ? call("auth.role_assignments.revoke", { account_id, role_assignment_id: held.id })
    : call("auth.authorizations.revoke", { account_id, authorization_id: held.id });
}

/** What each subject holds through the account. Undefined until both lists have come. */
function useHoldings(): (subjectId: string) => Held[] | undefined {
  const account_id = useAccountId();
  const roles = useRead("auth.role_assignments.list", { account_id }).data;
  const grants = useRead("auth.authorizations.list", { account_id }).data;
  return (id) => roles && grants && [...grants, ...roles].filter((held) => held.subject_id === id);
}

export function Rights({ subjectId }: { subjectId: string }) {
  const holdings = useHoldings()(subjectId);
  if (holdings?.length === 0) return <Quiet>No role of its own</Quiet>;
  return (
    <Stack gap={2}>
      {holdings?.map((held) => (
        <div key={held.id}>
          <HeldRight held={held} />
        </div>
      ))}
    </Stack>
  );
}

function HeldRight({ held }: { held: Held }) {
  return (
    <>
      {nameOfRight(held)}{" "}
      <Quiet>
        on <ScopeName type={held.resource_type} id={held.resource_id} />
      </Quiet>
    </>
  );
}

/** The actions that give a subject a role, and take away each thing that it holds. */
export function useRightActions(): (name: string, subject: Subject) => Action[] {
  const account_id = useAccountId();
  const may = useMay();
  const { open } = useDialogs();
  const confirm = useConfirm();
  const holdingsOf = useHoldings();

  return (name, subject) => [
    {
      label: "Give a role",
      offered: may("auth.role_assignments.create"),
      run: () =>
        open(
          <FormDialog
            title={`Give ${name} a role`}
            submit="Give role"
            done="The role is given."
            send={(form) => give(account_id, subject, rightIn(form, account_id))}
          >
            <RightFields />
          </FormDialog>,
        ),
    },
    ...(holdingsOf(subject.subject_id) ?? []).map((held) => ({
      id: held.id,
      label: `Take away ${nameOfRight(held)}`,
      danger: true,
      offered: may("auth.role_assignments.revoke"),
      run: () =>
        confirm({
          title: `Take this away from ${name}?`,
          about: <HeldRight held={held} />,
          submit: "Take away",
          done: "The access is taken away.",
          send: () => takeAway(account_id, held),
        }),
    })),
  ];
}
