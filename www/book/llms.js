// An mdBook backend that writes the manual for coding agents: each page as Markdown, an index of the pages in the format
// of llmstxt.org, and one file with all of the text.

import { writeFileSync } from "node:fs";
import path from "node:path";
import { json } from "node:stream/consumers";

/** @typedef {{ name: string, path: string, content: string }} Chapter */
/** @typedef {{ Chapter?: Chapter, PartTitle?: string }} Item */
/** @typedef {{ book: { items: Item[] }, config: { book: { title: string, description: string } }, destination: string }} Context */

const { book, config, destination } = /** @type {Context} */ (await json(process.stdin));

/**
 * @param {string} name
 * @param {string} text
 */
const write = (name, text) => writeFileSync(path.join(destination, name), text);

/**
 * The first sentence after a page's title, without its links.
 * @param {Chapter} chapter
 */
function summaryOf({ content }) {
  const [, paragraph] = content.split(/\r?\n\r?\n/);
  const text = paragraph.replaceAll(/\s+/g, " ").replaceAll(/\[(.*?)\]\(.*?\)/g, "$1");
  return text.split(/(?<=\.) /)[0];
}

const heading = `# ${config.book.title}\n\n> ${config.book.description}\n`;
const index = [heading, "[llms-full.txt](llms-full.txt) has the text of all these pages.\n", "## Getting started\n"];
const fullText = [heading];
for (const { Chapter: chapter, PartTitle: part } of book.items) {
  if (part) index.push(`\n## ${part}\n`);
  if (!chapter) continue;
  write(chapter.path, chapter.content);
  index.push(`- [${chapter.name}](${chapter.path}): ${summaryOf(chapter)}`);
  // The pages link to each other by these names.
  fullText.push(`<!-- ${chapter.path} -->\n\n${chapter.content}`);
}
write("llms.txt", `${index.join("\n")}\n`);
write("llms-full.txt", fullText.join("\n"));
