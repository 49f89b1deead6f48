// What the user sees when the widget cannot start, or has panicked. Rust cannot run then, so this speaks to the host
// itself: many hosts keep a frame hidden until it has shaken hands and reported a height.

const REQUEST_ID = "mcp-widget-failure";

/** @param {object} message */
const post = (message) => parent.postMessage({ jsonrpc: "2.0", ...message }, "*");

/** @param {string} reason Only the first is shown; later ones are its consequences. */
export function showFailure(reason) {
  const root = document.documentElement;
  if ("failed" in root.dataset) return;
  root.dataset.failed = "";
  console.error(reason);
  McpWidget.takeMessages();

  const notice = document.createElement("p");
  notice.className = "mcp-widget-failure";
  notice.setAttribute("role", "alert");
  notice.textContent = `This widget stopped: ${reason}`;
  document.body.append(notice);

  const reportHeight = () => post({ method: "ui/notifications/size-changed", params: { height: notice.offsetHeight } });
  const keepVisible = () => {
    reportHeight();
    new ResizeObserver(reportHeight).observe(notice);
  };
  if (McpWidget.connected) return keepVisible();

  addEventListener("message", ({ source, data }) => {
    if (source !== parent || data?.id !== REQUEST_ID || data.method) return;
    if (data.result?.hostContext?.theme) root.dataset.theme = data.result.hostContext.theme;
    post({ method: "ui/notifications/initialized", params: {} });
    keepVisible();
  });
  const { name, version } = McpWidget.manifest;
  const params = { appInfo: { name, version }, appCapabilities: {}, protocolVersion: "2026-01-26" };
  post({ id: REQUEST_ID, method: "ui/initialize", params });
}
