// Lists a server's tools. It reads an `Address` as JSON on stdin, and writes the `Reply` of listing.rs on stdout.

import { json } from "node:stream/consumers";
import { createClient, reasonOf } from "./client.js";

/**
 * A text that was cut in the middle of an emoji has half a surrogate pair, which no Rust string can hold.
 * @param {string} key
 * @param {unknown} value
 */
function repairProse(key, value) {
  const isProse = typeof value === "string" && (key === "description" || key === "title");
  return isProse ? Buffer.from(value).toString() : value;
}

const { client, connect, list } = createClient(
  /** @type {import("./client.js").Address} */ (await json(process.stdin)),
);
let reply;
try {
  await connect();
  reply = { tools: await list("tools") };
} catch (error) {
  reply = { unreachable: reasonOf(error) };
}
await client.close();
process.stdout.write(JSON.stringify(reply, repairProse), () => process.exit());
