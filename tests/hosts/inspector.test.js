import { start } from "./drivers/inspector.js";
import { testRealHost } from "./support/row.js";

testRealHost("MCP Inspector", start, { profile: "inspector", themes: ["light", "dark"] });
