// A host page that is built on @mcp-ui/client. The test provides `callTool` and `readResource`.

import { AppRenderer } from "@mcp-ui/client";
import { createRoot } from "react-dom/client";

const root = createRoot(document.getElementById("root"));
const heard = { told: [], requests: [], errors: [] };
const tell = async ({ content = [] }) => (heard.told.push(...content.map(({ text }) => text)), {});

async function onFallbackRequest(request) {
  heard.requests.push(request);
  return request.method === "ui/update-model-context" ? tell(request.params) : {};
}

function render({ sandboxUrl, ...call }) {
  root.render(
    <div key={crypto.randomUUID()} style={{ width: 736 }}>
      <AppRenderer
        {...call}
        sandbox={{ url: new URL(sandboxUrl) }}
        onCallTool={({ name, arguments: input }) => globalThis.callTool({ name, arguments: input })}
        onReadResource={(params) => globalThis.readResource(params)}
        onMessage={tell}
        onFallbackRequest={onFallbackRequest}
        onError={(error) => heard.errors.push(error.message)}
      />
    </div>,
  );
}

globalThis.host = { heard, render };
