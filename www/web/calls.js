// What a host does to a widget's tool calls on their way to the server and back.

import { messageOf } from "./dom.js";
import { passOn } from "./profiles.js";

/** @type {Promise<unknown>} A host that makes one call at a time has one queue for all of its widgets. */
let queue = Promise.resolve();

/**
 * @param {import("./profiles.js").Profile} profile
 * @param {NonNullable<import("./view.js").Handlers["oncalltool"]>} call
 * @returns {typeof call}
 */
export function throughHost(profile, call) {
  /** @type {typeof call} */
  const send = async (params, extra) => {
    try {
      return passOn(profile, await call(params, extra), false);
    } catch (error) {
      if (profile.quirks.includes("failure-as-result")) return { content: [], error: `Error: ${messageOf(error)}` };
      throw error;
    }
  };
  if (!profile.quirks.includes("serial-calls")) return send;
  return (params, extra) => {
    const turn = queue.then(() => send(params, extra));
    // A call of a widget that has been removed must not hold up the others.
    const removal = new Promise((resolve) => extra.mcpReq.signal.addEventListener("abort", resolve));
    queue = Promise.race([turn.catch(() => {}), Promise.all([queue, removal])]);
    return turn;
  };
}
