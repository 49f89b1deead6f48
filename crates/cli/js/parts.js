// Reads the parts of a split widget from its server. The format is that of `parts.rs` in the protocol crate.

const LISTS = /<script type="text\/plain" id="mcp-widget-[^>]* data-parts="([^"]*)"/g;

/**
 * @param {{ uri: string, contents?: { text?: unknown }[] }} widget
 * @param {(uri: string) => Promise<any>} readResource
 * @returns {Promise<Record<string, string>>} Each part that the server has, in base64 by name.
 */
export async function readParts({ uri, contents }, readResource) {
  const names = [...String(contents?.[0]?.text).matchAll(LISTS)].flatMap(([, list]) => list.split(" "));
  /** @type {Record<string, string>} */
  const parts = {};
  for (const name of names) {
    const blob = (await readResource(`${uri.split("?")[0]}?part=${name}`).catch(() => {}))?.contents?.[0]?.blob;
    if (typeof blob === "string") parts[name] = blob;
  }
  return parts;
}
