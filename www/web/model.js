// The parts of a tool's result that each host gives its model. No host gives it `_meta`. docs/preview.md has the
// sources.

import { textOf } from "./chat.js";

/**
 * @typedef {object} ModelReads
 * @property {keyof typeof RULES} parts
 * @property {boolean} [heedsAudience] It leaves out a block whose `annotations.audience` lacks "assistant".
 */

const RULES = {
  content: "content, and not structuredContent",
  "text-first": "content, and structuredContent only if there is no text",
  "structured-first": "structuredContent in place of any text",
  both: "content and structuredContent",
};

/** @param {import("./profiles.js").Profile} profile */
export function describeModelRule({ title, modelReads }) {
  if (!modelReads) return `${title} has no model.`;
  const audience = modelReads.heedsAudience ? " Blocks for the user alone are left out." : "";
  return `Emulated. ${title}: ${RULES[modelReads.parts]}; never _meta.${audience}`;
}

/**
 * @param {import("./profiles.js").Profile} profile
 * @param {import("./profiles.js").Result} result
 */
export function modelText({ modelReads }, { content = [], structuredContent, isError }) {
  if (!modelReads) return "";
  const { parts, heedsAudience } = modelReads;
  let blocks = content.filter(
    ({ annotations }) => !heedsAudience || (annotations?.audience?.includes("assistant") ?? true),
  );
  const hasText = blocks.some((block) => block.type === "text" && block.text);
  const readsStructured = parts === "text-first" ? !hasText : parts !== "content";
  const json = readsStructured && structuredContent ? JSON.stringify(structuredContent) : "";
  if (json && parts === "structured-first") blocks = blocks.filter(({ type }) => type !== "text");
  const text = [textOf(blocks), json].filter(Boolean).join("\n") || "(nothing)";
  return isError ? `Error: ${text}` : text;
}
