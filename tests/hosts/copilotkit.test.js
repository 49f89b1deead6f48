import { start } from "./drivers/copilotkit.js";
import { testRealHost } from "./support/row.js";

testRealHost("CopilotKit", start, { profile: "copilotkit" });
