//! The parts of a split widget, which its page reads from the server as resources.
//!
//! A part is named by its SHA-256 in lower-case hexadecimal. The page lists the parts that it needs, and the file
//! `NAME.parts.json` beside the page maps each name to the part's bytes in base64.

/// The attribute in which an element of the page lists its parts, in order and separated by spaces.
pub const ATTRIBUTE: &str = "data-parts";
/// The extension of the file that has a page's parts.
pub const EXTENSION: &str = "parts.json";
/// The MIME type of a part's resource.
pub const MIME_TYPE: &str = "application/octet-stream";

/// Returns the name of the part that a URI such as `ui://shop/cart.html?part=NAME` asks for.
pub fn requested_by(uri: &str) -> Option<&str> {
    uri.split_once("?part=").map(|(_, name)| name)
}

/// Returns the names of the parts that a page reads, as one list for each of its elements. A page that is not split has none.
pub fn listed_in(html: &str) -> impl Iterator<Item = Vec<&str>> {
    let tags = html.split(r#"<script type="text/plain" id="mcp-widget-"#).skip(1);
    let lists = tags.filter_map(|rest| rest.split_once('>')?.0.split_once(ATTRIBUTE)?.1.split('"').nth(1));
    lists.map(|list| list.split_whitespace().collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_builders_own_elements_list_parts() {
        let html = r#"<p data-parts="no"></p><script type="text/plain" id="mcp-widget-engine">data-parts="no"</script>
            <script type="text/plain" id="mcp-widget-module" data-deflate data-parts="a b"></script>"#;
        assert_eq!(Vec::from_iter(listed_in(html)), [["a", "b"]]);
    }
}
