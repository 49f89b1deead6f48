// The controls with which the user opens a tool from the host's own UI, and those of a turn that was opened so.

import { create, element, messageOf } from "./dom.js";
import { HostFile, copyOf } from "./host-file.js";

/** @typedef {{ type: string, extensions?: string[] }} Entrypoint */

/**
 * @typedef {object} Opening How the user has opened a tool.
 * @property {string} type The kind of entrypoint.
 * @property {string} [deepLink]
 * @property {HostFile} [file]
 */

/** @type {Record<string, string>} */
const PLACES = { global: "from the sidebar", thread: "in the thread's panel", file: "with a file" };

/**
 * The entrypoints that the preview can open. ChatGPT's form comes first, since only it is certain to have files.
 * @param {import("./gate.js").Tool | undefined} tool
 * @returns {Entrypoint[]}
 */
export function entrypointsOf(tool) {
  const meta = /** @type {any} */ (tool?._meta);
  const declared = [meta?.["openai/ui"]?.entrypoints, meta?.ui?.entrypoints].filter(Array.isArray).flat();
  return Object.keys(PLACES).flatMap((type) => declared.find((entrypoint) => entrypoint?.type === type) ?? []);
}

/** @param {Opening} opening */
export const describeOpening = ({ type, file }) => (file ? `with ${file.name}` : PLACES[type]);

/** @param {Opening} opening */
export const argumentsOf = ({ file }) => (file ? { file: { name: file.name, resourceUri: file.uri } } : {});

/** @param {() => unknown} action */
async function attempt(action) {
  element("problem").replaceChildren();
  try {
    await action();
  } catch (error) {
    element("problem").textContent = messageOf(error);
  }
}

/**
 * @param {string} label
 * @param {string[]} extensions
 * @param {(file: File) => unknown} use
 */
function fileButton(label, extensions, use) {
  const chooser = create("input", { type: "file", accept: extensions.join(), hidden: true });
  chooser.onchange = () => {
    const [file] = chooser.files ?? [];
    // Otherwise, choosing the same file again would be no change.
    chooser.value = "";
    if (file) void attempt(() => use(file));
  };
  return [create("button", { onclick: () => chooser.click() }, label), chooser];
}

/**
 * @param {Entrypoint} entrypoint
 * @param {(opening: Opening) => unknown} open
 */
function openerOf({ type, extensions }, open) {
  const label = `Open ${PLACES[type]}`;
  if (type !== "file") {
    const onclick = () => attempt(() => open({ type, ...(type === "global" && { deepLink: "/" }) }));
    return [create("button", { onclick }, label)];
  }
  const endings = Array.isArray(extensions) ? extensions.map(String) : [];
  return fileButton(`${label}…`, endings, async (file) => {
    if (!endings.some((ending) => file.name.toLowerCase().endsWith(ending.toLowerCase())))
      throw new Error(`This tool does not open ${file.name}. Its extensions are ${endings.join(", ")}.`);
    await open({ type, file: new HostFile(file.name, await copyOf(file)) });
  });
}

/**
 * @param {import("./gate.js").Tool | undefined} tool
 * @param {(opening: Opening) => unknown} open
 */
export function showEntrypoints(tool, open) {
  element("entrypoints").replaceChildren(...entrypointsOf(tool).flatMap((entrypoint) => openerOf(entrypoint, open)));
}

/**
 * @param {Opening} opening
 * @param {() => void} onDeepLink
 */
function deepLinkControls(opening, onDeepLink) {
  const path = create("input", { value: opening.deepLink, required: true, pattern: "/[^#]*", spellcheck: false });
  path.title = "A path that starts with / and has no #";
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    opening.deepLink = path.value;
    onDeepLink();
  };
  const label = create("label", {}, "Deep link", path);
  return create("form", { className: "opening", onsubmit }, label, create("button", {}, "Follow"));
}

/** @param {HostFile} file */
function fileControls(file) {
  const download = create("a", { download: file.name });
  function showVersion() {
    URL.revokeObjectURL(download.href);
    download.href = URL.createObjectURL(new Blob([file.contents], { type: "application/octet-stream" }));
    download.textContent = `Download version ${file.version}`;
  }
  showVersion();
  file.addEventListener("change", showVersion);
  const replace = fileButton("Change it elsewhere…", [], async (other) => file.replace(await copyOf(other)));
  const lock = create("input", { type: "checkbox", onchange: () => (file.isWritable = !lock.checked) });
  return create(
    "div",
    { className: "opening" },
    ...replace,
    create("label", { className: "choice" }, lock, "Read-only"),
    download,
  );
}

/**
 * The controls of a turn, which play the rest of the host: following a link, or changing the file.
 * @param {Opening | undefined} opening
 * @param {() => void} onDeepLink
 */
export function controlsOf(opening, onDeepLink) {
  if (opening?.file) return [fileControls(opening.file)];
  return opening?.deepLink ? [deepLinkControls(opening, onDeepLink)] : [];
}
