// The Parquet viewer's server, on files that pyarrow writes.

import { execFileSync } from "node:child_process";
import path from "node:path";
import { startServer, temporaryFolder } from "./demo.js";
import { builtWidget, program, root } from "./places.js";
import { python } from "./python.js";

/** Writes the example's sample of about 100 MB as `trips.parquet`, and returns its folder. */
export function folderWithSample() {
  const folder = temporaryFolder();
  execFileSync(python, [path.join(root, "examples/parquet-viewer/sample.py"), path.join(folder, "trips.parquet")]);
  return folder;
}

export const startViewer = (folder, build = "parquet-viewer") =>
  startServer(program("parquet-viewer-server"), [builtWidget(build), folder, "--port", "0"]);
