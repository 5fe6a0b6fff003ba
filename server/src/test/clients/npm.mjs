// Uses a server through @trustgraph/client: node npm.mjs FOLDER URL, with the client installed in FOLDER.
// The token, if any, is in TRUSTGRAPH_TOKEN. The collection "geo" must hold CHESTNUT ST and MILL RD.
import assert from "node:assert/strict";
import { createRequire } from "node:module";

const [folder, url] = process.argv.slice(2);
const require = createRequire(`${folder}/`);
globalThis.WebSocket = require("ws");
const { createTrustGraphSocket } = require("@trustgraph/client");

const socket = createTrustGraphSocket("trustgraph", process.env.TRUSTGRAPH_TOKEN, `${url.replace("http", "ws")}/api/socket`);
const flow = socket.flow("default");

const [vector] = await flow.embeddings(["Chestnut Street"]);
const matches = await flow.rowEmbeddingsQuery(vector, "streets", "geo", "street_name", 1);
assert.deepEqual(matches.map((match) => match.index_value), [["CHESTNUT ST"]]);

const query = "query Named($name: String) { streets(where: {street_name: {eq: $name}}) { id length } }";
const { data } = await flow.rowsQuery(query, "geo", { name: matches[0].text }, "Named");
assert.deepEqual(data, { streets: [{ id: "s1", length: 100 }] });

const question = "How long is Chestnut Street?";
assert.deepEqual(await flow.structuredQuery(question, "geo"), { data: { streets: [{ length: 100 }] }, errors: [] });
assert.match((await flow.nlpQuery(question)).graphql_query, /CHESTNUT ST/);
const unsure = await flow.structuredQuery("How long is Chestnut Street in Leeds?", "geo");
assert.deepEqual(unsure, { data: null, errors: ['The plan has no condition for "Leeds".'] });
await assert.rejects(flow.nlpQuery("How long is Chestnut Street in Leeds?"), /Leeds/);

await assert.rejects(flow.rowEmbeddingsQuery([1, 2], "streets", "geo"), /384/);
assert.deepEqual(await socket.config().list("schema").then((reply) => reply.directory), ["streets"]);
const collections = await socket.collectionManagement().listCollections();
assert.deepEqual(collections.map((entry) => entry.collection), ["geo"]);

socket.close();
// The client leaves its timers running.
process.exit(0);
