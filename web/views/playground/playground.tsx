import { Button, Checkbox, Grid, Group, Stack, Text } from "@mantine/core";
import { useSessionStorage } from "@mantine/hooks";
import { useMutation } from "@tanstack/react-query";
import { FlaskConical, Play } from "lucide-react";
import { useState } from "react";
import { useRead } from "../../api/queries.ts";
import { FormDialog, useDialogs } from "../../ui/dialogs.tsx";
import { counted } from "../../ui/format.tsx";
import { Card, Facts, View } from "../../ui/layout.tsx";
import { ErrorNotice } from "../../ui/states.tsx";
import { Notice } from "../../ui/status.tsx";
import styles from "../../ui/ui.module.css";
import { Editor } from "./editor.tsx";
import { Functions } from "./functions.tsx";
import { Outcome } from "./outcome.tsx";
import { type Run, runProgram, writesOf } from "./run-program.ts";

const FIRST_PROGRAM = `# How many domains does each account have?
counts = {}
for account in accounts.list(page_size=10).items:
    counts[account.name] = domains.list(account_id=account.id).total

print(f"Looked at {len(counts)} accounts")
counts
`;

export default function Playground() {
  const { open } = useDialogs();
  const functions = useRead("functions.list", {});
  const [code, setCode] = useSessionStorage({
    key: "program",
    defaultValue: FIRST_PROGRAM,
    getInitialValueInEffect: false,
  });
  const [run, setRun] = useState<Run>();
  const dryRun = useMutation({
    mutationFn: () => runProgram({ code, mode: "dry_run" }),
    onMutate: () => setRun(undefined),
    onSuccess: setRun,
  });

  const current = run?.code === code ? run : undefined;
  const rehearsal = current?.mode === "dry_run" ? current : undefined;

  return (
    <View
      title="Playground"
      about="Write the kind of program that an agent sends. It runs with your own access."
    >
      <Grid gutter="lg">
        <Grid.Col span={{ base: 12, lg: 8 }}>
          <Stack gap="lg">
            <Card>
              <Editor
                code={code}
                onChange={setCode}
                onSubmit={() => dryRun.isPending || dryRun.mutate()}
                functions={functions.data?.functions ?? []}
                failure={current?.reply.error}
              />
              <Group gap="xs" className={styles.footer}>
                <Button
                  variant={rehearsal ? "default" : "filled"}
                  leftSection={<FlaskConical size={16} />}
                  loading={dryRun.isPending}
                  onClick={() => dryRun.mutate()}
                >
                  Dry run
                </Button>
                <Button
                  leftSection={<Play size={16} />}
                  disabled={!rehearsal}
                  onClick={() =>
                    rehearsal && open(<RunForReal rehearsal={rehearsal} onDone={setRun} />)
                  }
                >
                  Run for real
                </Button>
                {!rehearsal && (
                  <Text size="xs" c="dimmed" ml={{ sm: "auto" }}>
                    A dry run comes first, and changes nothing.
                  </Text>
                )}
              </Group>
            </Card>
            <ErrorNotice error={dryRun.error} />
            {run && <Outcome run={run} />}
          </Stack>
        </Grid.Col>
        <Grid.Col span={{ base: 12, lg: 4 }}>
          <Functions query={functions} />
        </Grid.Col>
      </Grid>
    </View>
  );
}

function RunForReal({ rehearsal, onDone }: { rehearsal: Run; onDone(run: Run): void }) {
  const { code, reply } = rehearsal;
  // A second press, after a lost reply, must not run it twice.
  const idempotency_key = reply.request_id;
  const writes = writesOf(rehearsal).map(([name, count]) => [name, counted(count, "time")]);

  return (
    <FormDialog
      title="Run for real?"
      about={
        writes.length > 0
          ? "The dry run made these writes. This time they last."
          : "The dry run made no writes."
      }
      submit="Run"
      send={(form) =>
        runProgram({
          code,
          idempotency_key,
          mode: form.isChecked("atomic") ? "atomic" : "sequential",
        })
      }
      onDone={onDone}
    >
      {writes.length > 0 && <Facts of={Object.fromEntries(writes)} />}
      {reply.error && (
        <Notice tone="warn">
          The dry run failed, so a real run may make writes that it did not reach.
        </Notice>
      )}
      <Checkbox
        name="atomic"
        defaultChecked
        label="All or nothing"
        description="If it fails, its writes are undone. Clear this for a program that checks DNS."
      />
    </FormDialog>
  );
}
