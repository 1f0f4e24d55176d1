import { Button, Skeleton, Stack, Text } from "@mantine/core";
import { CircleAlert, Lock, type LucideIcon, SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { problemOf } from "../api/call.ts";
import { Notice } from "./status.tsx";
import styles from "./ui.module.css";

interface EmptyProps {
  icon: LucideIcon;
  title: string;
  tone?: "good" | "bad" | "plain";
  children?: ReactNode;
  action?: ReactNode;
}

export function Empty({ icon: Icon, title, tone = "plain", children, action }: EmptyProps) {
  return (
    <Stack align="center" gap={4} px="lg" py={44} ta="center">
      <div className={styles.emptyIcon} data-tone={tone}>
        <Icon size={22} />
      </div>
      <Text fw={600}>{title}</Text>
      <Text size="sm" c="dimmed" maw={400} mb={action ? "sm" : 0}>
        {children}
      </Text>
      {action}
    </Stack>
  );
}

export function NoMatches() {
  return (
    <Empty icon={SearchX} title="Nothing matches">
      Try other words, or clear a filter.
    </Empty>
  );
}

export function NotFound({ children }: { children: ReactNode }) {
  return (
    <Empty icon={SearchX} title="Not found">
      {children}
    </Empty>
  );
}

export function Loading() {
  return (
    <Stack p="lg" gap="lg" role="status" aria-label="Loading">
      {["55%", "80%", "40%"].map((width) => (
        <Skeleton key={width} height={14} width={width} />
      ))}
    </Stack>
  );
}

export function Failure({ error, retry }: { error: Error; retry: () => void }) {
  const problem = problemOf(error);
  if (problem?.code === "not_found") {
    return (
      <NotFound>{error.message} It may have been deleted, or not be shared with you.</NotFound>
    );
  }
  if (problem?.code === "permission_denied") {
    return (
      <Empty icon={Lock} title="This is not open to you">
        {error.message}
      </Empty>
    );
  }
  const again = (
    <Button variant="default" onClick={retry}>
      Try again
    </Button>
  );
  return (
    <div role="alert">
      <Empty icon={CircleAlert} tone="bad" title="This could not be loaded" action={again}>
        {error.message} {problem?.status === 500 && `Request ${problem.request_id}.`}
      </Empty>
    </div>
  );
}

/** Why a write did not happen. */
export function ErrorNotice({ error }: { error: Error | null }) {
  if (!error) return null;
  return (
    <Notice tone="bad">
      {error.message}
      <div>{problemOf(error)?.hint}</div>
    </Notice>
  );
}

export interface Reading<Data> {
  data: Data | undefined;
  error: Error | null;
  isPlaceholderData?: boolean;
  refetch(): unknown;
}

interface LoadedProps<Data> {
  query: Reading<Data>;
  children(data: Data): ReactNode;
}

/** Shows a query's loading and error states, and hands its data to `children`. */
export function Loaded<Data>({ query, children }: LoadedProps<Data>) {
  if (query.error) return <Failure error={query.error} retry={() => query.refetch()} />;
  return query.data === undefined ? <Loading /> : children(query.data);
}
