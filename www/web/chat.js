// What a chat would make of a widget's requests.

/** @typedef {import("@modelcontextprotocol/client").ContentBlock} ContentBlock */

/** @param {ContentBlock[] | undefined} content */
export const textOf = (content) => (content ?? []).map((block) => (block.type === "text" ? block.text : `[${block.type}]`)).join("\n");

/**
 * @param {HTMLElement} list
 * @param {string} kind
 * @param {string | Node} body
 */
export function note(list, kind, body) {
  const [entry, heading, text] = [document.createElement("li"), document.createElement("b"), document.createElement("p")];
  heading.textContent = kind;
  text.append(body);
  entry.append(heading, text);
  list.prepend(entry);
}

/**
 * @param {string} href
 * @param {string} text
 */
const link = (href, text) => Object.assign(document.createElement("a"), { href, textContent: text, target: "_blank", rel: "noreferrer" });

/**
 * Lists the widget's messages, links and files. Nothing opens until the user clicks it.
 * @param {import("@modelcontextprotocol/ext-apps/app-bridge").AppBridge} bridge
 * @param {HTMLElement} list
 */
export function listRequests(bridge, list) {
  bridge.onmessage = async ({ content }) => {
    note(list, "Message to the chat", textOf(content));
    return {};
  };
  bridge.onupdatemodelcontext = async ({ content, structuredContent }) => {
    note(list, "Context for the model", textOf(content) || JSON.stringify(structuredContent ?? {}));
    return {};
  };
  bridge.onopenlink = async ({ url }) => {
    const isSafe = /^(https?|mailto):/i.test(url);
    note(list, isSafe ? "Link" : "Refused link", isSafe ? link(url, url) : url);
    return { isError: !isSafe };
  };
  bridge.ondownloadfile = async ({ contents }) => {
    const files = contents.flatMap((item) => (item.type === "resource" ? [item.resource] : []));
    for (const file of files) {
      const data = "text" in file ? file.text : Uint8Array.from(atob(file.blob), (character) => character.charCodeAt(0));
      const name = file.uri.split("/").pop() ?? "";
      const href = URL.createObjectURL(new Blob([data], { type: "application/octet-stream" }));
      note(list, "File", Object.assign(link(href, name), { download: name }));
    }
    return { isError: files.length < contents.length };
  };
  bridge.addEventListener("loggingmessage", ({ level, data }) => note(list, `Log (${level})`, typeof data === "string" ? data : JSON.stringify(data)));
}
