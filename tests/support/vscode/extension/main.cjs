// Takes the model's place in VS Code's chat. The prompt `call` makes the calls that are in the workspace's call.json, and
// what a model would read of their results is written to result.txt.

const { readFileSync, writeFileSync } = require("node:fs");
const path = require("node:path");
const { setTimeout: sleep } = require("node:timers/promises");
const vscode = require("vscode");

const MODEL = {
  id: "scripted",
  name: "Scripted",
  family: "scripted",
  version: "1",
  maxInputTokens: 1_000_000,
  maxOutputTokens: 1000,
  capabilities: { toolCalling: true },
  isDefault: true,
  isUserSelectable: true,
};

const inWorkspace = (name) => path.join(vscode.workspace.workspaceFolders[0].uri.fsPath, name);

/** Polls until the tool is listed, since the MCP server may still be starting. */
async function findTool(name, cancellation) {
  while (!cancellation.isCancellationRequested) {
    const tool = vscode.lm.tools.find((listed) => listed.name.startsWith("mcp_") && listed.name.endsWith(name));
    if (tool) return tool;
    await sleep(100);
  }
}

async function respond({ toolInvocationToken }, _history, _response, cancellation) {
  const { name, inputs } = JSON.parse(readFileSync(inWorkspace("call.json"), "utf8"));
  const tool = await findTool(name, cancellation);
  const parts = [];
  for (const input of inputs)
    parts.push(...(await vscode.lm.invokeTool(tool.name, { input, toolInvocationToken }, cancellation)).content);
  writeFileSync(inWorkspace("result.txt"), parts.map(({ value, mimeType }) => value ?? `[${mimeType}]`).join("\n"));
}

exports.activate = () => {
  vscode.lm.registerLanguageModelChatProvider("scripted", {
    provideLanguageModelChatInformation: () => [MODEL],
    provideLanguageModelChatResponse: async () => {},
    provideTokenCount: async () => 1,
  });
  vscode.chat.createChatParticipant("tests.scripted", respond);
  // Not awaited, since the chat waits for the activation.
  void vscode.lm
    .selectChatModels({ vendor: "scripted" })
    .then(() => vscode.commands.executeCommand("workbench.action.chat.open"));
};
