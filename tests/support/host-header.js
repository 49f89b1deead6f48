import { request } from "node:http";
import { encode } from "./rpc.js";

/**
 * Requests `url` with `host` as the Host header, as a proxy would, and returns the status. `fetch` cannot set that
 * header.
 * @param {string} url
 * @param {string} host
 * @returns {Promise<number>}
 */
export function statusForHost(url, host) {
  const { body, ...options } = encode("tools/list", {}, { headers: { host } });
  return new Promise((resolve, reject) => {
    request(url, options, (response) => resolve(response.resume().statusCode))
      .on("error", reject)
      .end(body);
  });
}
