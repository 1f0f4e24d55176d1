import { Button, FileButton, Group, SegmentedControl } from "@mantine/core";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { FileUp } from "lucide-react";
import { useState } from "react";
import { useLocation } from "wouter";
import { call, type Input } from "../../api/call.ts";
import { CHOICES, type ImportPreview } from "../../api/catalog.generated.ts";
import { announce, FormDialog, useDialogs } from "../../ui/dialogs.tsx";
import { counted } from "../../ui/format.tsx";
import { Card, Mono, Section, View } from "../../ui/layout.tsx";
import { Empty, ErrorNotice, Loading } from "../../ui/states.tsx";
import { Status } from "../../ui/status.tsx";
import { Lead, Pager, Table } from "../../ui/table.tsx";

const OUTCOMES = CHOICES["accounts.preview_import:outcome"];
const LABELS = { created: "New", updated: "Changed", unchanged: "Same", failed: "Bad" };

type Selection = Omit<Input<"accounts.preview_import">, "csv">;

interface Chosen {
  file: File;
  /** Tells a file from the same one chosen again after an edit. */
  at: number;
}

export function ImportAccounts() {
  const [chosen, setChosen] = useState<Chosen>();
  const chooser = (label: string, variant: string) => (
    <FileButton
      key={chosen?.at}
      accept=".csv,text/csv"
      onChange={(file) => file && setChosen({ file, at: Date.now() })}
    >
      {(props) => (
        <Button {...props} variant={variant}>
          {label}
        </Button>
      )}
    </FileButton>
  );

  return (
    <View
      title="Import accounts"
      about="See what each row would do. Nothing changes until you confirm."
      trail={[{ name: "Accounts", to: "/accounts" }]}
    >
      {chosen ? (
        <>
          <Preview key={chosen.at} {...chosen} />
          <Group>{chooser("Choose another file", "default")}</Group>
        </>
      ) : (
        <Card>
          <Empty
            icon={FileUp}
            title="Start with a CSV file"
            action={chooser("Choose file", "filled")}
          >
            Its columns are <Mono>client</Mono> and <Mono>name</Mono>, and optionally{" "}
            <Mono>status</Mono> and <Mono>id</Mono>. An export has the right shape.
          </Empty>
        </Card>
      )}
    </View>
  );
}

/** Bytes that are not UTF-8 are refused, since reading them anyway would garble names. */
async function textOf(file: File): Promise<string> {
  const bytes = await file.arrayBuffer();
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new Error('The file is not UTF-8 text. Save it as "CSV UTF-8".');
  }
}

function Preview({ file, at }: Chosen) {
  const { open } = useDialogs();
  const [selection, select] = useState<Selection>({});
  const { data: preview, error } = useQuery({
    queryKey: ["accounts.preview_import", at, selection],
    queryFn: async () => call("accounts.preview_import", { csv: await textOf(file), ...selection }),
    placeholderData: keepPreviousData,
    refetchOnWindowFocus: false,
    retry: false,
  });
  if (error) return <ErrorNotice error={error} />;
  if (!preview) return <Loading />;

  const changes = preview.created + preview.updated;
  const outcomes = OUTCOMES.filter((outcome) => preview[outcome] > 0);
  return (
    <Section
      title={file.name}
      about={changes === 0 && "Importing this file would change nothing."}
      actions={[
        {
          label: `Import ${counted(changes, "row")}`,
          primary: true,
          offered: changes > 0,
          run: () => open(<ConfirmImport file={file} preview={preview} />),
        },
      ]}
    >
      <SegmentedControl
        aria-label="Rows to show"
        size="xs"
        mr="auto"
        value={selection.outcome ?? "all"}
        onChange={(value) => select({ outcome: OUTCOMES.find((outcome) => outcome === value) })}
        data={[
          { value: "all", label: "All" },
          ...outcomes.map((value) => ({
            value,
            label: `${LABELS[value]} ${preview[value].toLocaleString()}`,
          })),
        ]}
      />
      <Card>
        <Table
          label="Rows"
          rows={preview.rows}
          keyOf={({ row }) => row}
          columns={[
            { title: "Row", narrow: true, secondary: true, cell: ({ row }) => row },
            { title: "Account", cell: ({ name, client }) => <Lead name={name}>{client}</Lead> },
            {
              title: "Outcome",
              below: true,
              cell: ({ outcome, detail }) => (
                <Group gap="4px 10px" fz={13}>
                  <Status is={outcome} label={LABELS[outcome]} />
                  {detail}
                </Group>
              ),
            },
          ]}
        />
        <Pager
          label="Rows"
          page={selection.part ?? 1}
          pages={preview.parts}
          onChange={(part) => select({ ...selection, part })}
        >
          Page {selection.part ?? 1} of {preview.parts.toLocaleString()}
        </Pager>
      </Card>
    </Section>
  );
}

function ConfirmImport({ file, preview }: { file: File; preview: ImportPreview }) {
  const [, navigate] = useLocation();
  const { created, updated, failed } = preview;
  const on_error = failed > 0 ? "skip" : "abort";
  return (
    <FormDialog
      title={`Import ${file.name}?`}
      about={`This adds ${counted(created, "account")}, changes ${updated.toLocaleString()} and leaves out ${counted(failed, "bad row")}.`}
      submit="Import"
      send={async () => call("accounts.import_csv", { csv: await textOf(file), on_error })}
      onDone={(result) => {
        announce(
          `Added ${result.created}, changed ${result.updated}, left out ${result.failed.length}.`,
        );
        navigate("/accounts");
      }}
    />
  );
}
