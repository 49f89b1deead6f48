import { start } from "./drivers/ai-sdk.js";
import { testRealHost } from "./support/row.js";

testRealHost("Vercel AI SDK", start, { profile: "ai-sdk", themes: ["light", "dark"] });
