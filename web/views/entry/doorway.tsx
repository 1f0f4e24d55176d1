import { Button, Paper, Stack, Text, Title } from "@mantine/core";
import type { ReactNode } from "react";
import { Brand } from "../../shell/brand.tsx";

interface Props {
  title: string;
  about?: ReactNode;
  children: ReactNode;
}

/** The frame of the views that come before signing in. */
export function Doorway({ title, about, children }: Props) {
  return (
    <Stack component="main" maw={440} mx="auto" px="md" pt="12dvh" pb="xl" gap="lg">
      <title>{`${title} · Boxwright`}</title>
      <Brand />
      <Paper withBorder p={{ base: "lg", xs: "xl" }}>
        <Stack>
          <div>
            <Title order={1} fz={22}>
              {title}
            </Title>
            <Text size="sm" c="dimmed" mt={4}>
              {about}
            </Text>
          </div>
          {children}
        </Stack>
      </Paper>
    </Stack>
  );
}

export function submitButton(label: string) {
  return (isSending: boolean) => (
    <Button type="submit" size="md" fz="sm" mt={4} loading={isSending}>
      {label}
    </Button>
  );
}
