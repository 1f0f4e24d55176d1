import { Box, Stack, Text, TextInput } from "@mantine/core";
import { Search } from "lucide-react";
import { useState } from "react";
import type { FunctionList } from "../../api/catalog.generated.ts";
import { Card, Disclosure, Mono, Rows } from "../../ui/layout.tsx";
import { Loaded, NoMatches, type Reading } from "../../ui/states.tsx";

/** The functions that the user may call, to look up beside the editor. */
export function Functions({ query }: { query: Reading<FunctionList> }) {
  const [text, setText] = useState("");
  const matches = (words: string) => words.toLowerCase().includes(text.trim().toLowerCase());

  function list({ functions }: FunctionList) {
    const found = functions.filter(({ name, summary }) => matches(name) || matches(summary));
    if (found.length === 0) return <NoMatches />;
    return (
      <Stack gap={8}>
        {found.map(({ name, signature, summary }) => (
          <Disclosure key={name} summary={<Mono>{name}</Mono>}>
            <Stack gap={4} pl={23} fz={13}>
              {summary}
              <Text inherit c="dimmed">
                <Mono>{signature}</Mono>
              </Text>
            </Stack>
          </Disclosure>
        ))}
      </Stack>
    );
  }

  return (
    <Card>
      <Rows>
        <TextInput
          type="search"
          aria-label="Search functions"
          placeholder="Search functions"
          leftSection={<Search size={16} />}
          value={text}
          onChange={({ target }) => setText(target.value)}
        />
        <Box h="16.5rem" style={{ overflowY: "auto" }}>
          <Loaded query={query}>{list}</Loaded>
        </Box>
      </Rows>
    </Card>
  );
}
