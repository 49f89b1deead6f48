fn main() -> Result<(), mcp_widget_build::Error> {
    mcp_widget_build::widgets(["greeting", "plain"])
}
