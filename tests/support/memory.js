import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";

/** A process's resident memory in megabytes: the peak on Linux, and the current value on other systems. */
export function megabytesOf(pid) {
  if (process.platform === "linux") return /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1] / 1024;
  return Number(execFileSync("ps", ["-o", "rss=", "-p", String(pid)], { encoding: "utf8" })) / 1024;
}
