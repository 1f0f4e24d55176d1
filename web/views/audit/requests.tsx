import { Anchor, Group, Stack, Text } from "@mantine/core";
import { Bot, ScrollText, User } from "lucide-react";
import { Link } from "wouter";
import type { AuditEvent } from "../../api/catalog.generated.ts";
import { useAccountId } from "../../api/permissions.ts";
import { CopyField } from "../../ui/copy.tsx";
import { inWords, Moment } from "../../ui/format.tsx";
import { Disclosure, Mono, Quiet, Rows } from "../../ui/layout.tsx";
import { ResourceName } from "../../ui/resource-name.tsx";
import { Empty } from "../../ui/states.tsx";
import { Status } from "../../ui/status.tsx";
import { accountPath } from "../paths.ts";

type Request = [first: AuditEvent, ...more: AuditEvent[]];

const INTERFACES: Record<string, string> = {
  rest: "REST",
  mcp: "MCP",
  a2a: "A2A",
  cli: "the command line",
  execute: "a program",
  background: "a background job",
};

/** A caller chooses its request's id, and may use it again. */
const LONGEST_REQUEST_MS = 5 * 60_000;

/** Takes events newest first. Each request's come out in the order that they happened. */
function byRequest(events: AuditEvent[]): Request[] {
  const requests: Request[] = [];
  for (const event of events) {
    const request = requests.find(
      ([next]) =>
        next.request_id === event.request_id &&
        next.subject_id === event.subject_id &&
        Date.parse(next.created_at) - Date.parse(event.created_at) < LONGEST_REQUEST_MS,
    );
    if (request) request.unshift(event);
    else requests.push([event]);
  }
  return requests;
}

export function Requests({ events }: { events: AuditEvent[] }) {
  if (events.length === 0) return <Empty icon={ScrollText} title="Nothing has been written yet" />;
  return (
    <Rows>
      {byRequest(events).map((request) => (
        <RequestBlock key={request[0].id} events={request} />
      ))}
    </Rows>
  );
}

function RequestBlock({ events }: { events: Request }) {
  const [{ subject_type, subject_id, subject_name, request_id, created_at, interface: via }] =
    events;
  const accountId = useAccountId();
  const trail = accountId ? accountPath(accountId, "audit") : "/audit";
  const filtered = (filters: Record<string, string>) => `${trail}?${new URLSearchParams(filters)}`;
  const Icon = subject_type === "user" ? User : Bot;

  return (
    <Stack component="article" gap={6}>
      <Group gap="2px 8px" fz="sm">
        <Icon size={15} />
        <Anchor
          component={Link}
          to={filtered({ subject: subject_id })}
          inherit
          fw={550}
          c="inherit"
        >
          {subject_name ?? inWords(subject_type)}
        </Anchor>
        <Quiet>through {INTERFACES[via] ?? via}</Quiet>
        <Anchor
          component={Link}
          to={filtered({ request: request_id })}
          title="Show only this request"
          fz={13}
          c="dimmed"
          ml={{ base: 23, sm: "auto" }}
          w={{ base: "100%", sm: "auto" }}
        >
          <Moment at={created_at} />
        </Anchor>
      </Group>
      {events.map((event) => (
        <Write key={event.id} event={event} showsAccount={!accountId} />
      ))}
    </Stack>
  );
}

/** The arguments that best say what a write was about. */
const TELLING = [
  "name",
  "email",
  "alias",
  "target_email",
  "tag_name",
  "local_part",
  "role_key",
  "capability_key",
  "mailbox",
  "domain",
];
const UUID = /^[\da-f]{8}-[\da-f-]{27}$/i;

function Write({ event, showsAccount }: { event: AuditEvent; showsAccount: boolean }) {
  const { account_id, arguments: given, error_code } = event;
  const topic = TELLING.map((key) => given[key]).find(
    (value) => typeof value === "string" && !UUID.test(value),
  );
  const summary = (
    <Group gap="0 10px" miw={0}>
      <Mono>{event.function}</Mono>
      <Text span inherit c="dimmed" lineClamp={1}>
        {topic as string | undefined}
        {showsAccount && account_id && (
          <>
            {" in "}
            <ResourceName type="account" id={account_id} />
          </>
        )}
      </Text>
      {error_code && (
        <Status is="refused" label={`Refused: ${inWords(error_code).toLowerCase()}`} />
      )}
    </Group>
  );
  return (
    <Disclosure summary={summary}>
      <CopyField label="event" value={JSON.stringify(event, null, 2)} />
    </Disclosure>
  );
}
