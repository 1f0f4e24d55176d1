import { Group, Text } from "@mantine/core";
import { UserPlus, Users } from "lucide-react";
import { useAccountId, useMay } from "../../api/permissions.ts";
import { useRead } from "../../api/queries.ts";
import { useDialogs } from "../../ui/dialogs.tsx";
import { counted, inWords } from "../../ui/format.tsx";
import { Card, Disclosure, Mono, Quiet, Rows, Section } from "../../ui/layout.tsx";
import { Empty, Loaded } from "../../ui/states.tsx";
import { Lead, PagedTable } from "../../ui/table.tsx";
import { Groups } from "./groups.tsx";
import { Invitations, Invite } from "./invitations.tsx";
import { Rights, useRightActions } from "./rights.tsx";

export function Members() {
  const may = useMay();
  const { open } = useDialogs();
  const actionsOn = useRightActions();
  const query = useRead("auth.members.list", { account_id: useAccountId() });

  return (
    <>
      <Section
        title="Members"
        about="The people who can sign in to this account."
        actions={[
          {
            label: "Invite",
            icon: UserPlus,
            primary: true,
            offered: may("auth.invitations.create"),
            run: () => open(<Invite />),
          },
        ]}
      >
        <PagedTable
          label="Members"
          query={query}
          empty={
            <Empty icon={Users} title="No members yet">
              Invite someone, and choose what they may do.
            </Empty>
          }
          columns={[
            {
              title: "Member",
              cell: ({ email, invited_as }) => (
                <Lead name={email}>
                  {invited_as && invited_as !== email && `Invited as ${invited_as}`}
                </Lead>
              ),
            },
            { title: "Access", below: true, cell: ({ id }) => <Rights subjectId={id} /> },
          ]}
          menu={({ id, email }) => ({
            on: email,
            actions: actionsOn(email, { subject_id: id, subject_type: "user" }),
          })}
        />
      </Section>
      <Invitations />
      <Groups />
      <Roles />
    </>
  );
}

function Roles() {
  const query = useRead("auth.roles.list", {});
  return (
    <Section title="Roles" about="What each one allows. An account owner can do everything.">
      <Card>
        <Loaded query={query}>
          {(roles) => (
            <Rows>
              {roles.map(({ role_key, expanded_capability_keys: keys }) => (
                <Disclosure
                  key={role_key}
                  summary={
                    <>
                      <Text span inherit fw={550} flex={1}>
                        {inWords(role_key)}
                      </Text>
                      <Quiet>{counted(keys.length, "capability", "capabilities")}</Quiet>
                    </>
                  }
                >
                  <Group gap="4px 16px" pl={23} fz="sm">
                    {keys.map((key) => (
                      <Mono key={key}>{key}</Mono>
                    ))}
                  </Group>
                </Disclosure>
              ))}
            </Rows>
          )}
        </Loaded>
      </Card>
    </Section>
  );
}
