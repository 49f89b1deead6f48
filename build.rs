//! Builds the widgets that the demo embeds.

fn main() -> Result<(), mcp_widget_build::Error> {
    mcp_widget_build::widgets([
        "contact-picker",
        "data-explorer",
        "diff-review",
        "flow-board",
        "gallery",
        "image-lab",
        "ticket-board",
        "trip-planner",
    ])
}
