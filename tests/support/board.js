// The ticket board on a demo server of its own, behind a host that can delay, fail and lose calls.

import { ENGINES, eventually, mountOfficial, showTool } from "./chromium.js";
import { connect, startDemo, temporaryDatabase } from "./demo.js";
import { sqlite } from "./python.js";
import { button } from "./widgets.js";

/** A frame with an origin has storage, and so keeps its view state. */
export const WITH_STORAGE = { sandbox: "allow-scripts allow-same-origin" };

export const STATUSES = ["Open", "Started", "Closed"];

export const rowsOf = (frame) => frame.locator(".mw-table-row:not([data-placeholder])");
export const numbersOf = async (frame) =>
  (await frame.locator("[role=gridcell][data-column=Title]").allInnerTexts()).map((text) =>
    Number(/#(\d+)/.exec(text)[1]),
  );
export const statusesOf = (frame) => frame.locator("[role=gridcell][data-column=Status]").allInnerTexts();

export async function choose(frame, menu, item) {
  await button(frame, menu).click();
  await frame.locator("[role^=menuitem]:visible", { hasText: item }).click();
}

export async function find(frame, id) {
  await frame.getByRole("textbox").fill(`#${id}`);
  await eventually(() => numbersOf(frame), [id]);
}

export async function openTicket(frame, id) {
  await find(frame, id);
  await rowsOf(frame).getByText(`#${id}`).click();
  return frame.getByRole("dialog");
}

export async function startBoard() {
  const database = temporaryDatabase();
  const client = await connect((await startDemo(database)).url);
  const call = async (name, input) => (await client.callTool({ name, arguments: input })).structuredContent;
  const fieldsOf = async (id) => (await call("get_ticket", { id })).ticket.fields;

  /** Changes a ticket as another user. */
  async function change(id, edits) {
    const before = await fieldsOf(id);
    await call("change_tickets", { changes: [{ id, before, after: { ...before, ...edits } }] });
  }

  /**
   * Mounts the board. On the returned object, `intercept(name, ...handlers)` passes the next calls of a tool to the
   * handlers, one call each. A handler receives a function that forwards the call to the server. `hold(name)` blocks
   * later calls of a tool until the test calls the function that `hold` returns.
   */
  async function show(t, options = {}) {
    const held = new Map();
    const handlers = new Map();
    const failed = new Set();
    let underWay = 0;
    const host = {
      listTools: () => client.listTools(),
      readResource: (params) => client.readResource(params),
      async callTool(params) {
        await held.get(params.name);
        const forward = () => client.callTool(params);
        underWay += 1;
        try {
          const reply = await (handlers.get(params.name)?.shift() ?? forward)(forward, params);
          failed.delete(params.name);
          return reply;
        } catch (error) {
          failed.add(params.name);
          throw error;
        } finally {
          underWay -= 1;
        }
      },
    };
    const shown = await showTool(t, host, "show_tickets", {}, { scriptSources: ENGINES.wasm, ...options });
    await rowsOf(shown.frame).first().waitFor();
    return {
      ...shown,
      /** Whether no call is under way, and none has failed that the widget may yet retry. */
      isIdle: () => underWay === 0 && failed.size === 0,
      intercept: (name, ...next) => void handlers.set(name, next),
      hold(name) {
        const { promise, resolve } = withResolvers();
        held.set(name, promise);
        return resolve;
      },
      /** Removes the frame with no teardown, as VS Code does on scrolling, and shows it again. */
      async remount() {
        await shown.page.evaluate(async () => {
          // Wait briefly, since no real user scrolls a widget away in the same animation frame as their last click.
          await new Promise((resolve) => setTimeout(resolve, 50));
          document.querySelector("iframe").remove();
        });
        return mountOfficial(shown.page, shown.mounted);
      },
    };
  }

  return { client, show, change, fieldsOf, query: (sql) => sqlite(database, sql) };
}

export function withResolvers() {
  let resolve;
  const promise = new Promise((given) => (resolve = given));
  return { promise, resolve };
}

export const fail = (message) => () => Promise.reject(new Error(message));

export const loseReply = async (forward) => {
  await forward();
  throw new Error("fetch failed");
};
