// Edits a level with the official SDK, over each transport and in each era.
// Usage: node edit-level.ts MCP_URL GANTRY_PROGRAM

import assert from "node:assert/strict";
import {
  Client,
  StreamableHTTPClientTransport,
  type Transport,
} from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

type Arguments = Record<string, unknown>;
type Actor = { label: string; loc_z: number };

async function call<Result>(client: Client, name: string, args: Arguments = {}): Promise<Result> {
  const { content, isError } = await client.callTool({ name, arguments: args });
  const [block] = content;
  assert(block?.type === "text");
  assert(!isError, block.text);
  return JSON.parse(block.text);
}

async function editLevel(client: Client, label: string): Promise<void> {
  const heights = async (): Promise<number[]> => {
    const filter = { name_contains: label };
    const { actors } = await call<{ actors: Actor[] }>(client, "get_actors_in_level", filter);
    return actors.map((actor) => actor.loc_z);
  };
  const { tools } = await client.listTools();
  assert(tools.some((tool) => tool.name === "spawn_actor"));
  assert.match(client.getInstructions() ?? "", /Unreal Editor/);

  await call(client, "spawn_actor", { class_path: "PointLight", label });
  await call(client, "set_actor_transform", { name: label, location: { z: 150 } });
  assert.deepEqual(await heights(), [150]);
  await call(client, "undo");
  assert.deepEqual(await heights(), [0]);
  await call(client, "tools_call", { name: "delete_actor", arguments: { name: label } });
  assert.deepEqual(await heights(), []);
  await assert.rejects(call(client, "delete_actor", { name: label }), /actor_not_found/);
}

const [url, command] = process.argv.slice(2);
assert(url && command, "usage: node edit-level.ts MCP_URL GANTRY_PROGRAM");
const env = { GANTRY_HOME: process.env.GANTRY_HOME ?? "" };
const transports: Record<string, () => Transport> = {
  http: () => new StreamableHTTPClientTransport(new URL(url)),
  stdio: () => new StdioClientTransport({ command, args: ["mcp"], env }),
};
const eras = { legacy: "legacy", modern: { pin: "2026-07-28" } } as const;

for (const [name, transport] of Object.entries(transports)) {
  for (const [era, mode] of Object.entries(eras)) {
    const info = { name: "edit-level", version: "1" };
    const client = new Client(info, { versionNegotiation: { mode } });
    await client.connect(transport());
    assert.equal(client.getProtocolEra(), era);
    await editLevel(client, `Lamp ${name} ${era}`);
    await client.close();
    console.log(`Edited a level over ${name}, in the ${era} era.`);
  }
}
