import { Anchor, Box, Group, Paper, Stack, Text, Title } from "@mantine/core";
import { ChevronRight } from "lucide-react";
import { Fragment, type ReactNode } from "react";
import { Link } from "wouter";
import { type Action, ActionButtons, ActionMenu } from "./actions.tsx";
import styles from "./ui.module.css";

interface HeadingProps {
  title: string;
  /** Stands beside the title. */
  status?: ReactNode;
  about?: ReactNode;
  actions?: Action[];
  /** Actions that are taken less often. */
  more?: Action[];
  children: ReactNode;
}

function Heading(props: HeadingProps & { order: 1 | 2 }) {
  const { order, title, status, about, actions = [], more = [] } = props;
  return (
    <Group justify="space-between" align={order === 1 ? "flex-start" : "center"} gap="sm">
      <Box flex={actions.length > 0 ? "1 1 16rem" : 1}>
        <Group gap="sm">
          <Title order={order}>{title}</Title>
          {status}
        </Group>
        {about && (
          <Text component="div" size="sm" c="dimmed" mt={order === 1 ? 4 : 0} maw={640}>
            {about}
          </Text>
        )}
      </Box>
      <Group gap="xs">
        <ActionButtons actions={actions} />
        <ActionMenu on={title} actions={more} framed />
      </Group>
    </Group>
  );
}

export interface Crumb {
  name: string;
  to: string;
}

/** A whole view, with the links that lead up from it. */
export function View({ trail, ...props }: HeadingProps & { trail?: Crumb[] }) {
  return (
    <Stack gap="lg">
      <title>{`${props.title} · Boxwright`}</title>
      <div>
        {trail && (
          <Group component="nav" aria-label="Breadcrumbs" gap={4} mb={6} c="dimmed">
            {trail.map(({ name, to }) => (
              <Fragment key={to}>
                <Anchor component={Link} to={to} size="sm" c="dimmed">
                  {name}
                </Anchor>
                <ChevronRight size={14} />
              </Fragment>
            ))}
          </Group>
        )}
        <Heading order={1} {...props} />
      </div>
      {props.children}
    </Stack>
  );
}

export function Section(props: HeadingProps) {
  return (
    <Stack component="section" aria-label={props.title} gap="sm" mb="xs">
      <Heading order={2} {...props} />
      {props.children}
    </Stack>
  );
}

export function Card({ children }: { children: ReactNode }) {
  return (
    <Paper withBorder style={{ overflow: "hidden" }}>
      {children}
    </Paper>
  );
}

/** Pads each child, and draws a line between them. */
export function Rows({ children }: { children: ReactNode }) {
  return <div className={styles.rows}>{children}</div>;
}

export function Facts({ of }: { of: Record<string, ReactNode> }) {
  return (
    <dl className={styles.facts}>
      {Object.entries(of).map(([term, fact]) => (
        <Fragment key={term}>
          <dt>{term}</dt>
          <dd>{fact}</dd>
        </Fragment>
      ))}
    </dl>
  );
}

export function Disclosure({ summary, children }: { summary: ReactNode; children: ReactNode }) {
  return (
    <details className={styles.disclosure}>
      <summary>
        <ChevronRight size={15} />
        {summary}
      </summary>
      {children}
    </details>
  );
}

export function Quiet({ children }: { children: ReactNode }) {
  return (
    <Text span inherit c="dimmed">
      {children}
    </Text>
  );
}

export function Mono({ children }: { children: ReactNode }) {
  return (
    <Text component="code" ff="monospace" fz="0.93em">
      {children}
    </Text>
  );
}
