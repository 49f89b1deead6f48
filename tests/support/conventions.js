// The two servers that follow docs/conventions.md.

import path from "node:path";
import { program, root } from "./places.js";
import { python } from "./python.js";

/** The command of each, which serves the widget in `htmlFile` under `uri`. */
export const conventionServers = (htmlFile, uri) => ({
  Rust: [program("fixture-server"), "--conventions", htmlFile],
  Python: [python, path.join(root, "tests/interop/conventions.py"), htmlFile, uri],
});
