import { newNodePath, nginxPath, postgresFolder } from "../support/service-programs.js";
import { installFromConda, installSystemPackages } from "./system.js";

export function installServices() {
  const missing = [!nginxPath() && "nginx", !postgresFolder() && "postgresql"].filter(Boolean);
  if (missing.length > 0)
    installSystemPackages(missing, `The tests need ${missing.join(" and ")}. Install them on PATH and try again.`);
  if (newNodePath()) return;
  console.log(
    "The conformance suite and the real hosts need Node 22.19 or later. Either run the tests with it, or install micromamba.",
  );
  installFromConda("nodejs", "22");
}
