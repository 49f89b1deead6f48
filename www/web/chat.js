// Shows a widget's requests to the chat: messages, model context, links, files and logs.

import { create } from "./dom.js";

/** @typedef {import("@modelcontextprotocol/client").ContentBlock} ContentBlock */

/** @param {ContentBlock} block */
function describeBlock(block) {
  if (block.type === "text") return block.text;
  if (block.type === "resource_link") return `[resource_link ${block.uri}]`;
  if (block.type === "resource") return `[resource ${block.resource.uri}]`;
  return `[${block.type}]`;
}

/** @param {ContentBlock[] | undefined} content */
export const textOf = (content) => (content ?? []).map(describeBlock).join("\n");

/** @param {ContentBlock[] | undefined} content */
export const picturesOf = (content) =>
  (content ?? []).flatMap((block) =>
    block.type === "image" && /^image\/[\w.+-]+$/.test(block.mimeType)
      ? [create("img", { alt: "A picture for the model", src: `data:${block.mimeType};base64,${block.data}` })]
      : [],
  );

/**
 * @param {HTMLElement | undefined} list
 * @param {string} kind
 * @param {(string | Node)[]} body
 */
export function note(list, kind, ...body) {
  list?.prepend(create("li", {}, create("b", {}, kind), create("p", {}, ...body)));
}

/**
 * @param {string} href
 * @param {string} text
 */
const link = (href, text) => create("a", { href, target: "_blank", rel: "noreferrer" }, text);

/** @param {string} uri */
function fileName(uri) {
  const name = uri.split("/").pop() ?? "";
  try {
    return decodeURIComponent(name);
  } catch {
    // A widget may have left a `%` unencoded.
    return name;
  }
}

/**
 * Lists the widget's messages, links and files. Nothing opens until the user clicks it.
 * @param {() => HTMLElement | undefined} events The list to write to, as of now.
 * @param {(text: string) => void} onModelContext
 * @returns {import("./view.js").Handlers}
 */
export function chatHandlers(events, onModelContext) {
  /** @type {import("./view.js").Handlers} */
  const handlers = {};
  handlers.onmessage = async ({ content }) => {
    note(events(), "Message to the chat", textOf(content), ...picturesOf(content));
    return {};
  };
  handlers.onupdatemodelcontext = async ({ content, structuredContent }) => {
    onModelContext(
      [textOf(content), structuredContent && JSON.stringify(structuredContent)].filter(Boolean).join("\n"),
    );
    return {};
  };
  handlers.onopenlink = async ({ url }) => {
    const isSafe = /^(https?|mailto):/i.test(url);
    note(events(), isSafe ? "Link" : "Refused link", isSafe ? link(url, url) : url);
    return { isError: !isSafe };
  };
  handlers.ondownloadfile = async ({ contents }) => {
    const files = contents.flatMap((item) => (item.type === "resource" ? [item.resource] : []));
    for (const file of files) {
      const data =
        "text" in file ? file.text : Uint8Array.from(atob(file.blob), (character) => character.charCodeAt(0));
      const name = fileName(file.uri);
      const href = URL.createObjectURL(new Blob([data], { type: "application/octet-stream" }));
      note(events(), "File", Object.assign(link(href, name), { download: name }));
    }
    return { isError: files.length < contents.length };
  };
  handlers.onloggingmessage = ({ level, data }) =>
    note(events(), `Log (${level})`, typeof data === "string" ? data : JSON.stringify(data));
  return handlers;
}
