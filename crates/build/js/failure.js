// What the user sees when the widget cannot start, or has panicked. Rust cannot run then, so this speaks to the host
// itself: many hosts keep a frame hidden until it has shaken hands and reported a height.

import { post, shakeHands } from "./handshake.js";

/** @param {string} reason Only the first is shown; later ones are its consequences. */
export function showFailure(reason) {
  const root = document.documentElement;
  if ("failed" in root.dataset) return;
  root.dataset.failed = "";
  console.error(reason);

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
  if (McpWidget.connected) keepVisible();
  else shakeHands((answer) => (followTheme(answer), keepVisible()));
}

/** @param {{ hostContext?: { theme?: string } } | undefined} answer The host's answer to the handshake. */
export function followTheme(answer) {
  if (answer?.hostContext?.theme) document.documentElement.dataset.theme = answer.hostContext.theme;
}
