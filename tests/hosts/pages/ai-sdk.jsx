// A chat as the AI SDK's guide to MCP Apps builds it, with the handlers for messages, model context and size that the
// SDK leaves to its user.

import { MCPAppRenderer, useChat } from "@ai-sdk/react";
import { DefaultChatTransport, isToolUIPart } from "ai";
import { useMemo, useState } from "react";
import { createRoot } from "react-dom/client";

const post = async (route, body = {}) =>
  (await fetch(`/api/${route}`, { method: "POST", body: JSON.stringify(body) })).json();

const { sandboxUrl, allowedTools } = await post("settings");
const loadResource = (app) => post("read-resource", { uri: app.resourceUri });
const contexts = new Map();
const textOf = (content = []) => content.map(({ text }) => text).join("\n");
const transport = new DefaultChatTransport({ api: "/api/chat", body: () => ({ context: [...contexts.values()] }) });

function Widget({ part, sendMessage }) {
  const [height, setHeight] = useState(320);
  const handlers = useMemo(
    () => ({
      allowedTools,
      callTool: (params) => post("call-tool", params),
      sendMessage: ({ content }) => void sendMessage({ text: textOf(content) }),
      updateModelContext: ({ content }) => void contexts.set(part.toolCallId, textOf(content)),
      onSizeChange: (size) => size.height && setHeight(size.height),
    }),
    [part.toolCallId, sendMessage],
  );
  const sandbox = { url: sandboxUrl, style: { display: "block", width: "100%", height, border: 0 } };
  return <MCPAppRenderer part={part} loadResource={loadResource} handlers={handlers} sandbox={sandbox} />;
}

function Chat() {
  const { messages, sendMessage, status } = useChat({ transport });
  const [mounts, setMounts] = useState(0);
  const show = (part, index) =>
    isToolUIPart(part) ? <Widget key={index} part={part} sendMessage={sendMessage} /> : <p key={index}>{part.text}</p>;
  return (
    <main style={{ width: 736, margin: "auto" }}>
      <div key={mounts}>
        {messages.map(({ id, parts }) => (
          <div key={id}>{parts.map(show)}</div>
        ))}
      </div>
      <form action={(form) => sendMessage({ text: form.get("text") })}>
        <input name="text" aria-label="Message" disabled={status !== "ready"} />
      </form>
      <button onClick={() => setMounts(mounts + 1)}>Remount</button>
    </main>
  );
}

createRoot(document.getElementById("root")).render(<Chat />);
