import { Tabs, Text } from "@mantine/core";
import { useRead } from "../../api/queries.ts";
import { CopyField } from "../../ui/copy.tsx";
import { Loaded } from "../../ui/states.tsx";

function settingsFor(url: string, token: string) {
  const headers = { Authorization: `Bearer ${token}` };
  const json = (value: object) => JSON.stringify(value, null, 2);
  return [
    {
      client: "Claude Code",
      where: "Run this in a terminal.",
      text: `claude mcp add --transport http boxwright ${url} --header "Authorization: Bearer ${token}"`,
    },
    {
      client: "Cursor",
      where: "Add this to ~/.cursor/mcp.json.",
      text: json({ mcpServers: { boxwright: { url, headers } } }),
    },
    {
      client: "VS Code",
      where: 'Add this to the file that the command "MCP: Open User Configuration" opens.',
      text: json({ servers: { boxwright: { type: "http", url, headers } } }),
    },
    {
      client: "Other",
      where: "Most clients that speak Streamable HTTP take this.",
      text: json({ mcpServers: { boxwright: { type: "http", url, headers } } }),
    },
  ];
}

export function McpSettings({ token }: { token: string }) {
  const query = useRead("server.info", {});
  return (
    <Loaded query={query}>
      {({ mcp_url }) => {
        const settings = settingsFor(mcp_url, token);
        return (
          <Tabs defaultValue="0" keepMounted={false} color="var(--accent)">
            <Tabs.List aria-label="MCP client">
              {settings.map(({ client }, index) => (
                <Tabs.Tab key={client} value={String(index)} px="xs">
                  {client}
                </Tabs.Tab>
              ))}
            </Tabs.List>
            {settings.map(({ client, where, text }, index) => (
              <Tabs.Panel key={client} value={String(index)}>
                <Text size="sm" c="dimmed" my="xs">
                  {where}
                </Text>
                <CopyField label="settings" value={text} />
              </Tabs.Panel>
            ))}
          </Tabs>
        );
      }}
    </Loaded>
  );
}
