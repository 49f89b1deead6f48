// What a widget can find out about its host, to compare a real host with its profile.

import { SAMPLES } from "../../support/widgets.js";
import { widgetIn } from "./frames.js";

/** Runs in a widget. */
async function probe() {
  let count = 0;
  const ask = (method, params) =>
    new Promise((resolve) => {
      const id = `probe ${count++}`;
      addEventListener("message", ({ data }) => data.id === id && resolve(data));
      parent.postMessage({ jsonrpc: "2.0", id, method, params }, "*");
    });
  const works = async (attempt) => {
    try {
      await attempt();
      return true;
    } catch {
      return false;
    }
  };
  const startWorker = () =>
    new Promise((onmessage, onerror) => {
      const worker = new Worker(URL.createObjectURL(new Blob(["postMessage(1)"], { type: "text/javascript" })));
      Object.assign(worker, { onmessage, onerror: (event) => (event.preventDefault(), onerror(event)) });
    });
  const picture = `data:image/svg+xml,<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1"/>`;

  const appInfo = { name: "probe", version: "0" };
  const { result } = await ask("ui/initialize", { appInfo, appCapabilities: {}, protocolVersion: "2026-01-26" });
  const { sandbox: _, ...capabilities } = result.hostCapabilities;
  const { styles, availableDisplayModes, containerDimensions } = result.hostContext;
  const variables = Object.entries(styles?.variables ?? {}).filter(([name]) => !name.startsWith("--shadow"));
  const text = [{ type: "text", text: "Hello" }];
  return {
    capabilities,
    context: Object.keys(result.hostContext).toSorted(),
    availableDisplayModes,
    maxHeight: containerDimensions?.maxHeight,
    variables: Object.fromEntries(variables),
    engine: document.documentElement.dataset.engine,
    hasStorage: await works(() => localStorage.length),
    hasWorkers: await works(startWorker),
    hasDataImages: await works(() => Object.assign(new Image(), { src: picture }).decode()),
    unknownMethod: (await ask("example/unknown", {})).error,
    takesCalls: !(await ask("tools/call", { name: "pick_contact", arguments: {} })).error,
    takesContext: !(await ask("ui/update-model-context", { content: text })).error,
    takesMessages: !(await ask("ui/message", { role: "user", content: text })).error,
  };
}

export async function factsOf(host, page) {
  const [tool, input, ready] = SAMPLES["contact-picker"];
  await host.call(tool, input);
  return (await widgetIn(page, ready)).evaluate(probe);
}
