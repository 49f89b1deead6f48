//! The tools and widgets of a server, checked once at its start.

use mcp_widget_protocol::{ToolDefinition, Visibility};

use crate::handler::Erased;
use crate::widget::Page;
use crate::{Error, Widget, metadata};

/// The longest that Claude accepts.
const MAX_NAME_LENGTH: usize = 64;

/// A tool as it was added.
pub(crate) struct Registration {
    pub definition: ToolDefinition,
    pub visibility: Visibility,
    pub widget: Option<Widget>,
    pub handler: Erased,
}

pub(crate) struct Entry {
    pub definition: ToolDefinition,
    pub has_widget: bool,
    pub handler: Erased,
}

#[derive(Default)]
pub(crate) struct Catalog {
    pub tools: Vec<Entry>,
    pub pages: Vec<Page>,
}

impl Catalog {
    pub fn new(registrations: Vec<Registration>) -> Result<Self, Error> {
        let mut catalog = Self::default();
        for Registration { mut definition, visibility, widget, handler } in registrations {
            catalog.check(&definition)?;
            let page = widget.map(|widget| widget.open(&definition.name)).transpose()?;
            definition.meta = Some(metadata::of_tool(visibility, page.as_ref()));
            catalog.tools.push(Entry { definition, has_widget: page.is_some(), handler });
            page.map_or(Ok(()), |page| catalog.add_page(page))?;
        }
        Ok(catalog)
    }

    pub fn tool(&self, name: &str) -> Option<&Entry> {
        self.tools.iter().find(|entry| entry.definition.name == name)
    }

    /// Old chats hold old hashes, so any hash finds the current page.
    pub fn page(&self, uri: &str) -> Option<&Page> {
        let plain = uri.split_once('?').map_or(uri, |(plain, _)| plain);
        self.pages.iter().find(|page| page.manifest.uri == plain)
    }

    fn check(&self, definition: &ToolDefinition) -> Result<(), Error> {
        let name = &definition.name;
        let is_allowed = |byte: u8| byte.is_ascii_alphanumeric() || b"_-.".contains(&byte);
        let is_object =
            |schema: &mcp_widget_protocol::JsonObject| schema.get("type").is_some_and(|kind| kind == "object");
        let problem = if name.is_empty() || name.len() > MAX_NAME_LENGTH || !name.bytes().all(is_allowed) {
            format!("needs another name: 1 to {MAX_NAME_LENGTH} ASCII letters, digits, `_`, `-` or `.`.")
        } else if self.tool(name).is_some() {
            "is added twice. Remove one, or give it another name.".into()
        } else if !is_object(&definition.input_schema) || !definition.output_schema.as_ref().is_none_or(is_object) {
            "needs a struct or a map as its input and as its output. Use `Empty` for no fields.".into()
        } else {
            return Ok(());
        };
        Err(Error::Setup(format!("the tool `{name}` {problem}")))
    }

    fn add_page(&mut self, page: Page) -> Result<(), Error> {
        match self.page(&page.manifest.uri) {
            None => self.pages.push(page),
            Some(known) if known.versioned_uri == page.versioned_uri => {}
            Some(known) => {
                return Err(Error::Setup(format!(
                    "the widgets `{}` and `{}` both have the URI {}. Change the `uri` setting of one.",
                    known.manifest.name, page.manifest.name, page.manifest.uri
                )));
            }
        }
        Ok(())
    }
}
