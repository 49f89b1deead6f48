// Keeps the page connected to its server, which may stop and start again.

import { messageOf } from "./dom.js";
import { connect } from "./server.js";

/** @typedef {{ sandboxOrigin: string, isDev: boolean, isStdio: boolean }} Settings */

/**
 * @typedef {object} Listeners
 * @property {(isNewServer: boolean) => void} onOpen A new server may have other widgets.
 * @property {(reason: string) => void} onLost
 * @property {(warning: string) => void} onWarning From the client, as when it leaves out a tool.
 * @property {() => boolean} mayRetry
 */

const HEARTBEAT_MS = 2000;
const FIRST_RETRY_MS = 500;
const LONGEST_RETRY_MS = 8000;

/**
 * Reads the settings. They change when the page's server restarts, since its sandbox takes any free port.
 * @returns {Promise<Settings>}
 */
export const readSettings = async () => (await fetch("preview.json")).json();

export class Connection {
  /** @type {import("./gate.js").Tool[]} The tools, as they were last listed. */
  tools = [];
  serverName = "";
  /** @type {import("@modelcontextprotocol/client").Client | undefined} */
  #client;
  #listeners;
  #sandboxOrigin = "";
  #isNewServer = false;
  /** Counts connection attempts and losses, so that events from an earlier client are ignored. */
  #turn = 0;
  #retryMs = FIRST_RETRY_MS;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #retryTimer;

  /** @param {Listeners} listeners */
  constructor(listeners) {
    this.#listeners = listeners;
  }

  get isOpen() {
    return Boolean(this.#client);
  }

  get client() {
    if (!this.#client) throw new Error("The MCP server is not connected.");
    return this.#client;
  }

  /** Connects to a server that has just been built or started. */
  openNew() {
    this.#isNewServer = true;
    return this.#open();
  }

  /** @param {string} reason */
  lose(reason) {
    this.#close();
    this.#listeners.onLost(reason);
    this.#retryTimer = setTimeout(() => this.#listeners.mayRetry() && this.#open(), this.#retryMs);
    this.#retryMs = Math.min(this.#retryMs * 2, LONGEST_RETRY_MS);
  }

  /** Polls the settings, to notice without a tool call that the page's server has stopped or restarted. */
  startHeartbeat() {
    setInterval(async () => {
      if (!this.isOpen) return;
      const turn = this.#turn;
      const settings = await readSettings().catch(() => undefined);
      if (turn !== this.#turn) return;
      if (!settings) this.lose("It does not answer.");
      else if (settings.sandboxOrigin !== this.#sandboxOrigin) await this.openNew();
    }, HEARTBEAT_MS);
  }

  #close() {
    this.#turn++;
    clearTimeout(this.#retryTimer);
    void this.#client?.close();
    this.#client = undefined;
  }

  async #open() {
    this.#close();
    const turn = this.#turn;
    /** @param {string} reason */
    const onLost = (reason) => void (turn === this.#turn && this.isOpen && this.lose(reason));
    let client;
    try {
      const { isStdio, sandboxOrigin } = await readSettings();
      client = await connect(isStdio, { onLost, onWarning: this.#listeners.onWarning });
      const { tools } = await client.listTools();
      if (turn !== this.#turn) return void client.close();
      this.#isNewServer ||= sandboxOrigin !== this.#sandboxOrigin;
      this.#sandboxOrigin = sandboxOrigin;
      this.tools = tools;
    } catch (error) {
      void client?.close();
      if (turn === this.#turn) this.lose(messageOf(error));
      return;
    }
    this.#client = client;
    this.serverName = client.getServerVersion()?.name ?? "";
    this.#retryMs = FIRST_RETRY_MS;
    const isNewServer = this.#isNewServer;
    this.#isNewServer = false;
    this.#listeners.onOpen(isNewServer);
  }
}
