// Shows a message when the widget cannot start or has panicked. Rust cannot run then, so this talks to the host itself,
// because many hosts hide a frame until it has done the handshake and reported a height.

import { reportHeight, shakeHands } from "./handshake.js";

/** @param {string} reason Only the first is shown; later ones are its consequences. */
export function showFailure(reason) {
  const root = document.documentElement;
  if ("failed" in root.dataset) return;
  root.dataset.failed = "";
  console.error(reason);

  const notice = document.createElement("p");
  notice.className = "mcp-widget-failure";
  notice.setAttribute("role", "alert");
  // A widget that has translation catalogues stores its own text in this attribute.
  notice.textContent = (root.dataset.failureText ?? "This widget stopped: {detail}").replace("{detail}", () => reason);
  document.body.append(notice);

  const report = () => reportHeight(Math.ceil(notice.getBoundingClientRect().height));
  const keepVisible = () => {
    report();
    new ResizeObserver(report).observe(notice);
  };
  if (McpWidget.connected) keepVisible();
  else shakeHands((answer) => (followTheme(answer), keepVisible()));
}

/** @param {Answer} answer */
export function followTheme(answer) {
  if (answer?.hostContext?.theme) document.documentElement.dataset.theme = answer.hostContext.theme;
}
