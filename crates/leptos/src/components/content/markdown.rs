use pulldown_cmark::{Alignment, Event as Piece, LinkType, Options, Parser, Tag, TagEnd};

use super::flanking::{with_fillers, without_fillers};
use crate::components::actions::link;
use crate::components::parts::*;

/// The nesting limit, since browsers crash on very deep trees. Deeper content keeps its text but loses its markup.
const MAX_DEPTH: usize = 64;

/// Renders Markdown: CommonMark with tables, task lists and strikethrough.
///
/// The output is built as DOM nodes. HTML other than `<br>` is shown as text, and links open through the host as a
/// [`Link`](crate::Link) does. An image that is not a `data:` URL becomes a link.
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*;
/// # fn view() -> impl IntoView {
/// view! { <Markdown text="This is **important**." /> }
/// # }
/// ```
#[component(transparent)]
pub fn Markdown(
    /// The Markdown source.
    #[prop(into)]
    text: Text,
    /// Extra CSS classes for the component.
    #[prop(optional, into)]
    class: Option<Text>,
    /// Receives the component's `<div>` element.
    #[prop(optional, into)]
    node_ref: Option<ElementRef>,
) -> impl IntoView {
    use_style!("markdown.css");
    div("mw-markdown").customize(class, node_ref).redraw(move |root| {
        let text = with_fillers(text.get().trim_start_matches('\u{feff}'));
        let mut writer = Writer { open: vec![root.clone()], ..Writer::default() };
        let options = Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH | Options::ENABLE_TASKLISTS;
        untrack(|| Parser::new_ext(&text, options).for_each(|piece| writer.write(piece)));
        root
    })
}

fn is_line_break(html: &str) -> bool {
    ["<br>", "<br/>", "<br />"].iter().any(|tag| html.trim().eq_ignore_ascii_case(tag))
}

#[derive(Default)]
struct Writer {
    open: Vec<El>,
    alignments: Vec<Alignment>,
    column: usize,
    in_head: bool,
}

impl Writer {
    fn write(&mut self, piece: Piece<'_>) {
        let Some(parent) = self.open.last().cloned() else { return };
        match piece {
            Piece::Start(_) if self.open.len() > MAX_DEPTH => self.open.push(parent),
            Piece::Start(tag) => {
                let (outer, inner) = self.start(tag);
                parent.child(outer);
                self.open.push(inner);
            }
            Piece::End(tag) => {
                self.open.pop();
                self.in_head &= tag != TagEnd::TableHead;
                if parent.node().tag_name() == "IMG" {
                    parent.set("alt", parent.node().text_content().as_deref());
                    parent.node().set_text_content(None);
                }
            }
            // A table's cell has no other way to break a line.
            Piece::Html(tag) | Piece::InlineHtml(tag) if is_line_break(&tag) => _ = parent.child(el("br")),
            Piece::Text(text) | Piece::Html(text) | Piece::InlineHtml(text) => _ = parent.text(&without_fillers(&text)),
            Piece::Code(code) => _ = parent.child(el("code").text(&without_fillers(&code))),
            Piece::SoftBreak => _ = parent.text("\n"),
            Piece::HardBreak => _ = parent.child(el("br")),
            Piece::Rule => _ = parent.child(el("hr")),
            Piece::TaskListMarker(is_done) => {
                // In a loose list, a paragraph stands between the item and its marker.
                if let Ok(Some(item)) = parent.node().closest("li") {
                    _ = item.set_attribute("data-task", "");
                }
                parent.text(if is_done { "☑ " } else { "☐ " });
            }
            _ => {}
        }
    }

    /// The element for a tag, and the one in it that takes the tag's content.
    fn start(&mut self, tag: Tag<'_>) -> (El, El) {
        let element = match tag {
            Tag::Link { link_type: LinkType::Email, dest_url, .. } => return link(&format!("mailto:{dest_url}")),
            Tag::Image { dest_url, .. } if dest_url.starts_with("data:image/") => el("img").attr("src", &dest_url),
            Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. } => return link(&without_fillers(&dest_url)),
            Tag::Paragraph | Tag::HtmlBlock => el("p").attr("dir", "auto"),
            Tag::Heading { level, .. } => el(&level.to_string()).attr("dir", "auto"),
            Tag::BlockQuote(_) => el("blockquote"),
            Tag::CodeBlock(_) => el("pre").attr("dir", "ltr"),
            Tag::List(Some(first)) => el("ol").attr("start", &first.to_string()),
            Tag::List(None) => el("ul"),
            Tag::Item => el("li"),
            Tag::Emphasis => el("em"),
            Tag::Strong => el("strong"),
            Tag::Strikethrough => el("s"),
            Tag::Table(alignments) => {
                self.alignments = alignments;
                el("table")
            }
            Tag::TableHead | Tag::TableRow => {
                (self.column, self.in_head) = (0, tag == Tag::TableHead);
                el("tr")
            }
            Tag::TableCell => {
                let alignment = match self.alignments.get(self.column) {
                    Some(Alignment::Right) => "text-align:end",
                    Some(Alignment::Center) => "text-align:center",
                    _ => "text-align:start",
                };
                self.column += 1;
                el(if self.in_head { "th" } else { "td" }).attr("style", alignment)
            }
            _ => el("span"),
        };
        (element.clone(), element)
    }
}
