// Where nginx, PostgreSQL and a Node for the newest official tools are.

import { existsSync, readdirSync, realpathSync } from "node:fs";
import path from "node:path";
import { find } from "../setup/system.js";
import { toolFolder } from "./places.js";

const DEBIAN_POSTGRES = "/usr/lib/postgresql";

export const nginxPath = () => find("nginx", "/usr/sbin/nginx");

export function postgresFolder() {
  const versions = existsSync(DEBIAN_POSTGRES) ? readdirSync(DEBIAN_POSTGRES) : [];
  const initdb = find("initdb", ...versions.map((version) => path.join(DEBIAN_POSTGRES, version, "bin/initdb")));
  return initdb && path.dirname(realpathSync(initdb));
}

export function newNodePath() {
  const isNewEnough = process.versions.node.localeCompare("22.19", "en", { numeric: true }) >= 0;
  return isNewEnough ? process.execPath : find(path.join(toolFolder, "nodejs/bin/node"));
}
