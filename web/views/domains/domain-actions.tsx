import { useLocation } from "wouter";
import { call } from "../../api/call.ts";
import type { Domain } from "../../api/catalog.generated.ts";
import { useAccountId, useMay } from "../../api/permissions.ts";
import { useRead } from "../../api/queries.ts";
import type { Action } from "../../ui/actions.tsx";
import { CopyField } from "../../ui/copy.tsx";
import { Dialog, FormDialog, useConfirm, useDialogs } from "../../ui/dialogs.tsx";
import { type Entered, TextField } from "../../ui/form.tsx";
import { PickerField } from "../../ui/pickers.tsx";
import { Loaded } from "../../ui/states.tsx";
import { accountPath } from "../paths.ts";

export function useDomainActions(): (domain: Domain) => Action[] {
  const account_id = useAccountId();
  const may = useMay();
  const { open } = useDialogs();
  const confirm = useConfirm();
  const [path, navigate] = useLocation();
  const list = accountPath(account_id, "domains");

  return (domain) => {
    const one = { account_id, domain: domain.id };
    const inside = [domain.workspace_id, domain.id];
    return [
      {
        label: "Show zone file",
        offered: true,
        run: () => open(<ZoneFile domain={domain} />, { wide: true }),
      },
      {
        label: "Edit domain",
        offered: may("domains.update", inside),
        run: () => open(<EditDomain domain={domain} />),
      },
      {
        label: "Rotate DKIM key",
        offered: may("domains.dkim.rotate", inside),
        run: () =>
          confirm({
            title: `Rotate the DKIM key of ${domain.name}?`,
            about: "You get a new record to publish. Signing switches to it once DNS shows it.",
            submit: "Make a new key",
            danger: false,
            done: "The new key's record is ready to publish.",
            send: () => call("domains.dkim.rotate", one),
          }),
      },
      {
        label: "Delete domain",
        danger: true,
        offered: may("domains.delete", inside),
        run: () =>
          confirm({
            title: `Delete ${domain.name}?`,
            about:
              "It must hold no mailboxes. Its signing keys are lost, and this cannot be undone.",
            submit: "Delete domain",
            done: "The domain is deleted.",
            send: () => call("domains.delete", one),
            onDone: () => path !== list && navigate(list),
          }),
      },
    ];
  };
}

function EditDomain({ domain }: { domain: Domain }) {
  const account_id = useAccountId();
  const mayMove = useMay()("workspaces.update", [domain.workspace_id]);

  function save(form: Entered): Promise<Domain> {
    const changes = {
      display_name: form.text("display_name"),
      workspace_id: form.optional("workspace_id"),
    };
    return call("domains.update", { account_id, domain: domain.id, ...changes });
  }
  return (
    <FormDialog title={`Edit ${domain.name}`} submit="Save" done="The domain is saved." send={save}>
      <TextField
        name="display_name"
        label="Display name"
        defaultValue={domain.display_name}
        data-autofocus
      />
      {mayMove && (
        <PickerField
          kind="workspace"
          name="workspace_id"
          label="Workspace"
          defaultValue={domain.workspace_id}
        />
      )}
    </FormDialog>
  );
}

function ZoneFile({ domain }: { domain: Domain }) {
  const query = useRead("domains.dns.zone_file", { account_id: useAccountId(), domain: domain.id });
  return (
    <Dialog title={`Zone file for ${domain.name}`}>
      <Loaded query={query}>
        {({ zone_file }) => <CopyField label="zone file" value={zone_file} />}
      </Loaded>
    </Dialog>
  );
}
