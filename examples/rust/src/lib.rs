//! What the examples share.

use anyhow::Context;
use mcp_widget_server::Widget;
use widget_contracts::contacts::{Contact, ContactPage};

/// Loads the contact picker from the file that the first argument names. A server with a `build.rs` would use
/// `include_widget!` instead.
pub fn picker() -> anyhow::Result<Widget> {
    let file = std::env::args_os().nth(1).context("give the file from `cargo mcp-widget build -p contact-picker`")?;
    Ok(Widget::from_html(std::fs::read_to_string(file)?))
}

/// A very short address book.
pub fn contacts(filter: &str) -> ContactPage {
    let contact = |(id, name): (u32, &str)| Contact { id, name: name.into(), email: format!("{id}@example.com") };
    let is_match = |contact: &Contact| contact.name.to_lowercase().contains(&filter.to_lowercase());
    let contacts: Vec<_> = (1..).zip(["Support", "Sales"]).map(contact).filter(is_match).collect();
    ContactPage { total: contacts.len() as u32, contacts, filter: filter.into() }
}
