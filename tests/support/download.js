// A download, as a widget makes it.

import assert from "node:assert/strict";
import { createHash, randomUUID } from "node:crypto";

export const sha256 = (bytes) => createHash("sha256").update(bytes).digest("hex");

/** Downloads a file in parts and checks its hash. `read` calls the download tool and returns the tool's output. */
export async function download(read, target) {
  const step = { download_id: randomUUID(), target, offset: 0, sha256: "" };
  const parts = [];
  for (;;) {
    const { data, ...file } = await read(step);
    parts.push(Buffer.from(data, "base64"));
    step.offset += parts.at(-1).length;
    step.sha256 = file.sha256;
    if (step.offset < file.size && parts.at(-1).length > 0) continue;
    const bytes = Buffer.concat(parts);
    assert.equal(sha256(bytes), file.sha256);
    return { ...file, bytes, partCount: parts.length };
  }
}
