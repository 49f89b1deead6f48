// CopilotKit's own chat component, which shows MCP Apps with no further code.

import { CopilotChat, CopilotKitProvider } from "@copilotkit/react-core/v2";
import "@copilotkit/react-core/v2/styles.css";
import { useState } from "react";
import { createRoot } from "react-dom/client";

const threadId = crypto.randomUUID();

function Chat() {
  const [mounts, setMounts] = useState(0);
  return (
    <CopilotKitProvider runtimeUrl="/api" enableInspector={false}>
      <button style={{ position: "fixed", zIndex: 99 }} onClick={() => setMounts(mounts + 1)}>
        Remount
      </button>
      <CopilotChat key={mounts} threadId={threadId} />
    </CopilotKitProvider>
  );
}

createRoot(document.getElementById("root")).render(<Chat />);
