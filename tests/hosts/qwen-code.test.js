import { start } from "./drivers/qwen-code.js";
import { testRealHost } from "./support/row.js";

testRealHost("Qwen Code", start, { profile: "qwen-code" });
