import { Anchor, Stack, Text } from "@mantine/core";
import { useState } from "react";
import { Link } from "wouter";
import type { ExecuteReply } from "../../api/catalog.generated.ts";
import { useMayAnywhere } from "../../api/permissions.ts";
import { Caption, CopyField } from "../../ui/copy.tsx";
import { counted } from "../../ui/format.tsx";
import { Card, Disclosure, Mono, Rows, Section } from "../../ui/layout.tsx";
import { Notice, Status } from "../../ui/status.tsx";
import { Pager } from "../../ui/table.tsx";
import { type Run, writesOf } from "./run-program.ts";

const CALLS_ON_A_PAGE = 10;

export function Outcome({ run }: { run: Run }) {
  const { reply, value, mode } = run;
  const { error, result, responses, request_id, truncated } = reply;
  const isDry = mode === "dry_run";
  const isAudited = useMayAnywhere()("audit.list") && !isDry && writesOf(run).length > 0;

  const about = isAudited ? (
    <Anchor component={Link} to={`/audit?${new URLSearchParams({ request: request_id })}`} inherit>
      Find it in the audit trail
    </Anchor>
  ) : (
    isDry && "Nothing was changed."
  );

  return (
    <Section
      title={isDry ? "Dry run" : "Real run"}
      status={<Status is={reply.status} />}
      about={about}
    >
      {error && (
        <Notice tone="bad">
          <b>
            {error.type ?? error.code}
            {error.line && ` on line ${error.line}`}:
          </b>{" "}
          {error.message}
          <div>{error.hint}</div>
        </Notice>
      )}
      {truncated && <Notice tone="info">The reply was cut short. {String(truncated.hint)}</Notice>}
      {(!error || result.stdout || responses.length > 0) && (
        <Card>
          <Rows>
            {!error && <CopyField titled label="Value" value={value} />}
            {result.stdout && <CopyField titled label="Printed" value={result.stdout} />}
          </Rows>
          {responses.length > 0 && <Calls key={request_id} reply={reply} />}
        </Card>
      )}
    </Section>
  );
}

function Calls({ reply }: { reply: ExecuteReply }) {
  const [page, setPage] = useState(1);
  const pages = Math.ceil(reply.responses.length / CALLS_ON_A_PAGE);
  const shown = reply.responses.slice((page - 1) * CALLS_ON_A_PAGE, page * CALLS_ON_A_PAGE);
  return (
    <>
      <Rows>
        <Stack gap={6}>
          <Caption>{counted(reply.complexity_score, "call")}</Caption>
          {shown.map(({ index, function: name, status, result, error }) => (
            <Disclosure
              key={index}
              summary={
                <>
                  <Text span inherit flex={1}>
                    <Mono>{name}</Mono>
                  </Text>
                  <Status is={status} />
                </>
              }
            >
              <CopyField label="result" value={JSON.stringify(error ?? result ?? null, null, 2)} />
            </Disclosure>
          ))}
        </Stack>
      </Rows>
      <Pager label="Calls" page={page} pages={pages} onChange={setPage}>
        Page {page} of {pages}
      </Pager>
    </>
  );
}
