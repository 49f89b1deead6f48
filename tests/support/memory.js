import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";

/** A process's peak resident megabytes on Linux, and its present ones elsewhere. */
export function megabytesOf(pid) {
  if (process.platform === "linux") return /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1] / 1024;
  return Number(execFileSync("ps", ["-o", "rss=", "-p", String(pid)], { encoding: "utf8" })) / 1024;
}
