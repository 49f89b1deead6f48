// The workers of a widget that has jobs. Each has an instance of the widget's module, and runs one job at a time. The
// other side is `job/worker.rs` in the mcp-widget crate.

const MAX_WORKERS = 4;
const START_TIMEOUT_MILLIS = 10_000;
/** A worker's memory never shrinks, so one that is not needed is ended. */
const IDLE_MILLIS = 10_000;

/**
 * The script of a worker. It is sent as source text, so it must not refer to anything outside itself.
 * @param {NonNullable<typeof McpWidget.link>} link
 */
function serve(link) {
  const glue = /** @type {typeof McpWidget} */ ({});
  link(glue);
  addEventListener("unhandledrejection", ({ reason }) => reportError(reason));
  addEventListener("messageerror", () => reportError(new Error("the module did not arrive")));
  onmessage = async ({ data: module }) => {
    const { exports } = await WebAssembly.instantiate(/** @type {WebAssembly.Module} */ (module), glue.imports);
    glue.run({ ...exports, __wbindgen_start() {} });
    onmessage = ({ data: job }) => {
      const McpWidgetJob = {
        takeInput: () => job.inputs.pop(),
        report: (/** @type {number} */ done) => postMessage({ done }),
        finish: (/** @type {Uint8Array} */ outcome) => postMessage({ outcome }, { transfer: [outcome.buffer] }),
        fail: (/** @type {string} */ failure) => postMessage({ failure }),
      };
      Object.assign(globalThis, { McpWidgetJob });
      /** @type {Function} */ (exports.mcp_widget_serve_job)(job.entry);
    };
    postMessage({});
  };
}

class Pool {
  /** @param {WebAssembly.Module} module */
  constructor(module) {
    this.module = module;
    /** @type {string | undefined} */
    this.script = undefined;
    /** @type {Map<Worker, ReturnType<typeof setTimeout>>} */
    this.idle = new Map();
    this.running = 0;
    /** @type {((value: unknown) => void)[]} */
    this.waiting = [];
  }

  /** @returns {Promise<Worker>} */
  start() {
    return new Promise((resolve, reject) => {
      this.script ??= URL.createObjectURL(new Blob([`(${serve})(${McpWidget.link})`], { type: "text/javascript" }));
      const worker = new Worker(this.script);
      /** @param {string} cause */
      function giveUp(cause) {
        worker.terminate();
        reject(`the worker did not start: ${cause}`);
      }
      const timer = setTimeout(giveUp, START_TIMEOUT_MILLIS, "it took too long");
      worker.onerror = (event) => {
        event.preventDefault();
        giveUp(event.message ?? "the host forbids it");
      };
      worker.onmessage = () => {
        clearTimeout(timer);
        resolve(worker);
      };
      worker.postMessage(this.module);
    });
  }

  /** @param {Worker} worker */
  park(worker) {
    const timer = setTimeout(() => {
      this.idle.delete(worker);
      worker.terminate();
    }, IDLE_MILLIS);
    this.idle.set(worker, timer);
  }

  async take() {
    const [worker] = this.idle.keys();
    if (!worker) return this.start();
    clearTimeout(this.idle.get(worker));
    this.idle.delete(worker);
    return worker;
  }

  /** @type {NonNullable<typeof McpWidget.runInWorker>} */
  async run(entry, input, report, cancellation) {
    while (this.running === MAX_WORKERS) await new Promise((resolve) => this.waiting.push(resolve));
    this.running++;
    /** @type {Worker | undefined} */
    let worker;
    try {
      cancellation.throwIfAborted();
      worker = await this.take();
      cancellation.throwIfAborted();
      worker.postMessage({ entry, inputs: [input] }, [input.buffer]);
      const outcome = await outcomeOf(worker, report, cancellation);
      this.park(worker);
      return outcome;
    } catch (error) {
      worker?.terminate();
      throw error;
    } finally {
      this.running--;
      this.waiting.shift()?.(undefined);
    }
  }
}

/** @type {(worker: Worker, report: (done: number) => void, cancellation: AbortSignal) => Promise<Uint8Array>} */
const outcomeOf = (worker, report, cancellation) =>
  new Promise((resolve, reject) => {
    cancellation.onabort = reject;
    worker.onerror = (event) => {
      event.preventDefault();
      reject(event);
    };
    worker.onmessage = ({ data }) => {
      if ("outcome" in data) resolve(data.outcome);
      else if ("failure" in data) reject(data.failure);
      else if (!cancellation.aborted) report(data.done);
    };
  });

const { run } = McpWidget;
McpWidget.run = (exports, module) => {
  // A host that forbids WebAssembly is not asked for a worker.
  if (module) {
    const pool = new Pool(module);
    async function tryWorker() {
      try {
        pool.park(await pool.start());
        return true;
      } catch (cause) {
        console.info("No job can run in a worker here:", cause);
        return false;
      }
    }
    /** @type {Promise<boolean> | undefined} */
    let answer;
    McpWidget.hasWorkers = () => (answer ??= tryWorker());
    McpWidget.runInWorker = pool.run.bind(pool);
  }
  run(exports);
};
