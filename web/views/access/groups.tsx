import { Plus, UsersRound } from "lucide-react";
import { useState } from "react";
import { call } from "../../api/call.ts";
import type { Group, GroupMember } from "../../api/catalog.generated.ts";
import { useAccountId, useMay } from "../../api/permissions.ts";
import { useList, useRead } from "../../api/queries.ts";
import type { Action } from "../../ui/actions.tsx";
import { Dialog, FormDialog, useConfirm, useDialogs } from "../../ui/dialogs.tsx";
import { ChoiceField, type Entered } from "../../ui/form.tsx";
import { counted, inWords } from "../../ui/format.tsx";
import { Card, Section } from "../../ui/layout.tsx";
import { Empty, Loaded } from "../../ui/states.tsx";
import { Lead, PagedTable, Pager, Table } from "../../ui/table.tsx";
import { NameDialog } from "../name-dialog.tsx";
import { Rights, useRightActions } from "./rights.tsx";

export function Groups() {
  const account_id = useAccountId();
  const may = useMay();
  const { open } = useDialogs();
  const confirm = useConfirm();
  const rightActions = useRightActions();
  const query = useRead("auth.groups.list", { account_id });

  const add = (name: string) => call("auth.groups.create", { account_id, name });

  const actionsOn = (group: Group): Action[] => [
    { label: "Show members", offered: true, run: () => open(<GroupMembers group={group} />) },
    {
      label: "Add a member",
      offered: may("auth.groups.members.add"),
      run: () => open(<AddMember group={group} />),
    },
    ...rightActions(group.name, { subject_id: group.id, subject_type: "group" }),
    {
      label: "Delete group",
      danger: true,
      offered: may("auth.groups.delete"),
      run: () =>
        confirm({
          title: `Delete ${group.name}?`,
          about: "Its members lose the access that it gave them.",
          submit: "Delete group",
          done: "The group is deleted.",
          send: () => call("auth.groups.delete", { account_id, group_id: group.id }),
        }),
    },
  ];

  return (
    <Section
      title="Groups"
      actions={[
        {
          label: "Add group",
          icon: Plus,
          offered: may("auth.groups.create"),
          run: () => open(<NameDialog noun="group" send={add} />),
        },
      ]}
    >
      <PagedTable
        label="Groups"
        pageName="groups"
        query={query}
        empty={
          <Empty icon={UsersRound} title="No groups">
            A group's roles go to every person and token in it.
          </Empty>
        }
        columns={[
          {
            title: "Group",
            cell: ({ name, description }) => <Lead name={name}>{description}</Lead>,
          },
          { title: "Access", below: true, cell: ({ id }) => <Rights subjectId={id} /> },
        ]}
        menu={(group) => ({ on: group.name, actions: actionsOn(group) })}
      />
    </Section>
  );
}

function GroupMembers({ group }: { group: Group }) {
  const one = { account_id: useAccountId(), group_id: group.id };
  const may = useMay();
  const confirm = useConfirm();
  const [page, setPage] = useState(1);
  const query = useList("auth.groups.members.list", { ...one, page });

  function menu({ subject_id, subject_name }: GroupMember) {
    const on = subject_name ?? subject_id;
    const run = () =>
      confirm({
        title: `Take ${on} out of ${group.name}?`,
        about: "They lose the access that the group gave them.",
        submit: "Take out",
        done: "The member is out of the group.",
        send: () => call("auth.groups.members.remove", { ...one, subject_id }),
      });
    return {
      on,
      actions: [
        { label: "Take out", danger: true, offered: may("auth.groups.members.remove"), run },
      ],
    };
  }

  return (
    <Dialog title={`Members of ${group.name}`}>
      <Loaded query={query}>
        {({ items, total, page_size }) =>
          total === 0 ? (
            <Empty icon={UsersRound} title="Nobody is in this group" />
          ) : (
            <Card>
              <Table
                label="Group members"
                rows={items}
                menu={menu}
                columns={[
                  {
                    title: "Member",
                    cell: (row) => (
                      <Lead name={row.subject_name ?? row.subject_id}>
                        {inWords(row.subject_type)}
                      </Lead>
                    ),
                  },
                ]}
              />
              <Pager
                label="Group members"
                page={page}
                pages={Math.ceil(total / page_size)}
                onChange={setPage}
              >
                {counted(total, "member")}
              </Pager>
            </Card>
          )
        }
      </Loaded>
    </Dialog>
  );
}

function AddMember({ group }: { group: Group }) {
  const account_id = useAccountId();
  const users = useRead("auth.members.list", { account_id }).data ?? [];
  const tokens = useRead("auth.service_accounts.list", { account_id }).data ?? [];

  function add(form: Entered): Promise<GroupMember> {
    const subject_id = form.text("subject_id");
    const subject_type = users.some(({ id }) => id === subject_id) ? "user" : "service_account";
    return call("auth.groups.members.add", {
      account_id,
      group_id: group.id,
      subject_id,
      subject_type,
    });
  }
  return (
    <FormDialog
      title={`Add a member to ${group.name}`}
      submit="Add member"
      done="The member is added."
      send={add}
    >
      <ChoiceField
        name="subject_id"
        label="Person or token"
        searchable
        required
        defaultValue={null}
        choices={[
          ...users.map(({ id, email }) => ({ value: id, label: email })),
          ...tokens.map(({ id, name }) => ({ value: id, label: `${name} (token)` })),
        ]}
      />
    </FormDialog>
  );
}
