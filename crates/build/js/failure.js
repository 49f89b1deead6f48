// What the user sees when the widget cannot start, or has panicked. Rust cannot run then, so this speaks to the host
// itself: many hosts keep a frame hidden until it has shaken hands and reported a height.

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
  // A widget that has catalogues leaves its own text here.
  notice.textContent = (root.dataset.failureText ?? "This widget stopped: {detail}").replace("{detail}", () => reason);
  document.body.append(notice);

  const report = () => reportHeight(notice.offsetHeight);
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
