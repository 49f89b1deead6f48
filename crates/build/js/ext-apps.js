// The parts of the official bundle that `App` drives. The builder points "ext-apps" at the chosen version.

import { App, McpUiResourceTeardownResultSchema } from "ext-apps";

Object.assign(globalThis, { ExtApps: { App, McpUiResourceTeardownResultSchema } });
