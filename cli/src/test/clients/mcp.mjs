// Reads a 64-bit id with MCP's own JavaScript client, and finds its row by it: on both transports, with and without
// a handshake. Arguments: the folder that the client is installed in, the server's URL, and the mcp command.
import assert from "node:assert/strict";
import { createRequire } from "node:module";

const [installed, url, command, ...args] = process.argv.slice(2);
const require = createRequire(`${installed}/`);
const { Client, StreamableHTTPClientTransport } = require("@modelcontextprotocol/client");
const { StdioClientTransport } = require("@modelcontextprotocol/client/stdio");

const ID = "9007199254740995";
const http = () => new StreamableHTTPClientTransport(new URL(`${url}/mcp`));
const stdio = () => new StdioClientTransport({ command, args });
const modern = { versionNegotiation: { mode: { pin: "2026-07-28" } } };

for (const [transport, options] of [[http, {}], [http, modern], [stdio, modern]]) {
  const client = new Client({ name: "test", version: "1" }, options);
  await client.connect(transport());
  const call = async (name, args) => {
    const result = await client.callTool({ name, arguments: args });
    assert.equal(result.isError, false, result.content[0].text);
    return JSON.parse(result.content[0].text);
  };
  const query = "query($id: BigInt) { parts(where: {id: {eq: $id}}) { id name } }";

  assert.equal((await client.listTools()).tools.length, 3);
  assert.ok((await call("describe_tables", {})).tables[0].fields[0].examples.includes(ID));
  const { id } = (await call("find_value", { text: "hex bolt" })).matches[0].rows[0];
  assert.deepEqual((await call("run_graphql", { query, variables: { id } })).data.parts, [{ id: ID, name: "HEX BOLT" }]);
  assert.match((await call("run_graphql", { query, variables: { id: Number(id) } })).notes[0], /rounded/);
  await client.close();
}
