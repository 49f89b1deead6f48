// Gathers the facts that `check` judges, with the official client and a real browser. It reads a job as JSON on stdin,
// and writes `Facts` of facts.rs on stdout.

import { json } from "node:stream/consumers";
import { mountEverywhere } from "./browser.js";
import { readParts } from "./parts.js";
import { openServer } from "./server.js";

/**
 * @typedef {object} Job
 * @property {import("./client.js").Address | null} server
 * @property {any} resource A file's contents, in place of a server.
 * @property {Record<string, string>} [parts] The parts of that file, if it is split.
 * @property {Record<string, Record<string, unknown> | null>} calls The tools that the user names, with their arguments.
 * @property {import("./browser.js").Browsing | null} browsing
 */

const job = /** @type {Job} */ (await json(process.stdin));
const server = job.server ? await openServer(job.server, job.calls) : undefined;
const facts = server?.facts ?? { widgets: [{ uri: job.resource.uri, contents: [job.resource], parts: job.parts }] };
if (server) for (const widget of server.facts.widgets) widget.parts = await readParts(widget, server.readResource);
const observations = job.browsing ? await mountEverywhere(job.browsing, facts, server) : [];
await server?.close();
process.stdout.write(JSON.stringify({ ...facts, observations }), () => process.exit());
