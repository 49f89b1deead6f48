// A host as the preview emulates it.

import { eventually } from "../../support/eventually.js";

export const emulating = (profile) => async (serverUrl) => async (page) => {
  const text = (id) => page.locator(`#${id}`).innerText();
  const press = (name) => page.getByRole("button", { name, exact: true }).click();
  await page.goto(new URL(serverUrl).origin);
  await eventually(() => text("audit"), /: ok/);
  await page.getByText("Consent", { exact: true }).click();
  for (const tool of ["book_trip", "draw_flow", "edit_flow", "mcp_widget_save_flow"])
    await page.getByLabel(`Consent for ${tool}`).selectOption("auto");
  await press("New conversation");
  await page.locator("#profile").selectOption(profile);
  await page.getByLabel("Edit as JSON").check();
  return {
    async call(name, input) {
      // A read-only tool would run at once, with the form's examples.
      await page.getByLabel(`Consent for ${name}`).selectOption("blocked");
      await page.locator("#tool").selectOption(name);
      await page.getByLabel(`Consent for ${name}`).selectOption("auto");
      await page.getByLabel("Arguments", { exact: true }).fill(JSON.stringify(input));
      await press("Run");
    },
    told: async () => `${await text("events")}\n${await text("model-context")}`,
    remount: () => press("Remount"),
  };
};
