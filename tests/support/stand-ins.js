// The demo is compiled with stand-ins for its widgets, so that an edit to a widget does not compile it again. When it
// starts, it replaces each stand-in for which the tests have built a page.

/** The runner sets this when the demo is to embed release builds, as it does under `cargo run`. */
export const RELEASE_VARIABLE = "MCP_WIDGET_TEST_RELEASE";

/** Names the folder of the built widget pages. The runner leaves it empty for a test that mounts none of them. */
export const PAGES_VARIABLE = "MCP_WIDGET_DEMO_PAGES";

/**
 * The environment for every cargo command that builds the demo. If it differed between them, cargo would recompile.
 * @returns {Record<string, string>}
 */
export const programsEnv = () => (process.env[RELEASE_VARIABLE] ? {} : { MCP_WIDGET_DEV: "1" });
