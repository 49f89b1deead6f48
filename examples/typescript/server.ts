// Serves the contact picker on stdio, with Node 22.18 or later: node server.ts picker.html
// contract.rs has its tools for a widget: cargo mcp-widget contract --out contract.rs -- node server.ts picker.html

import { existsSync, readFileSync } from "node:fs";
import { McpServer, ResourceTemplate } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { z } from "zod";

// An object with a title has that name in Rust, and is one type for all tools.
const Contact = z.object({ id: z.int(), name: z.string(), email: z.string() }).meta({ title: "Contact" });
const ContactPage = z
  .object({ contacts: z.array(Contact), total: z.int().min(0), filter: z.string() })
  .meta({ title: "ContactPage" });

const CONTACTS = [
  { id: 1, name: "Support", email: "support@example.com" },
  { id: 2, name: "Sales", email: "sales@example.com" },
];

// The widget is built from this server's tools, so the server must be able to start first.
const NOT_BUILT = {
  uri: "ui://contacts/picker.html",
  name: "contact-picker",
  mimeType: "text/html;profile=mcp-app",
  text: "<!doctype html><p>Run cargo mcp-widget build, and restart the server.",
};

function readWidget(htmlFile: string): typeof NOT_BUILT & { _meta?: Record<string, unknown> } {
  if (!existsSync(htmlFile)) return NOT_BUILT;
  const entry = JSON.parse(readFileSync(htmlFile.replace(/\.html$/, ".json"), "utf8"));
  return { ...entry, text: readFileSync(htmlFile, "utf8") };
}

const { uri, name, text, ...resource } = readWidget(process.argv[2]);

// A split widget reads the parts of its code as resources. Any other widget has no such file.
const partsFile = process.argv[2].replace(/\.html$/, ".parts.json");
const parts = new Map<string, string>(
  existsSync(partsFile) ? Object.entries(JSON.parse(readFileSync(partsFile, "utf8"))) : [],
);

function readPart({ href, searchParams }: URL) {
  const blob = parts.get(searchParams.get("part") ?? "");
  if (!blob) throw new Error("The server has a newer version of this widget. Ask for it again in the chat.");
  return { contents: [{ uri: href, blob, mimeType: "application/octet-stream" }] };
}

// Some hosts read their own keys in place of those under `ui`.
const SHOWS_WIDGET = {
  ui: { resourceUri: uri },
  "ui/resourceUri": uri,
  "openai/outputTemplate": uri,
  "openai/widgetAccessible": true,
};
const APP_ONLY = { ui: { visibility: ["app"] }, "openai/visibility": "private", "openai/widgetAccessible": true };

function find({ filter = "", offset = 0 }: { filter?: string; offset?: number }) {
  const found = CONTACTS.filter((contact) => contact.name.toLowerCase().includes(filter.toLowerCase()));
  const page = { contacts: found.slice(offset), total: found.length, filter };
  // The widget reads this text where a host strips `structuredContent`.
  return { content: [{ type: "text" as const, text: JSON.stringify(page) }], structuredContent: page };
}

serveStdio(() => {
  const extensions = { "io.modelcontextprotocol/ui": { mimeTypes: [resource.mimeType] } };
  const server = new McpServer({ name: "contacts", version: "1.0.0" }, { capabilities: { extensions } });
  // Hosts match the URI of the reply with the one that they have asked for.
  const read = ({ href }: URL) => ({
    contents: [{ uri: href, text, mimeType: resource.mimeType, _meta: resource._meta }],
  });
  server.registerResource(name, uri, resource, read);
  // Old chats ask for the hashes of earlier builds.
  const anyBuild = new ResourceTemplate(`${uri.split("?")[0]}{?v}`, { list: undefined });
  server.registerResource(`${name}-of-any-build`, anyBuild, { mimeType: resource.mimeType }, read);
  const anyPart = new ResourceTemplate(`${uri.split("?")[0]}{?part}`, { list: undefined });
  server.registerResource(`${name}-part`, anyPart, {}, readPart);

  const shared = {
    inputSchema: z.object({ filter: z.string().optional(), offset: z.int().min(0).optional() }),
    outputSchema: ContactPage,
    annotations: { readOnlyHint: true },
  };
  server.registerTool("pick_contact", { ...shared, title: "Pick a contact", _meta: SHOWS_WIDGET }, find);
  server.registerTool("search_contacts", { ...shared, title: "Search contacts", _meta: APP_ONLY }, find);
  return server;
});
