//! Searches the address book, and sends the contact that the user picks to the chat.

use leptos::prelude::*;
use mcp_widget_leptos::*;
use widget_contracts::contacts::{Contact, ContactPage, ContactSearch, PickContact, SearchContacts};

widget!(ContactPicker);

/// The whole widget.
#[component]
pub fn ContactPicker() -> impl IntoView {
    view! {
        <ToolView tool=PickContact let:page>
            <Contacts page />
        </ToolView>
    }
}

#[component]
fn Contacts(page: ContactPage) -> impl IntoView {
    let choose = use_send_message();
    let search = use_search(
        SearchContacts,
        |filter, offset| ContactSearch { filter, offset: offset as u32 },
        |page| (page.contacts, page.total as usize),
    );
    let message = RwSignal::new(String::new());
    let on_pick = move |contact: Contact| {
        message.set(format!("I picked {}.", quoted(&contact.summary())));
        choose.send(message.get_untracked());
    };
    view! {
        <Card title="Pick a contact" actions=|| view! { <Toolbar fullscreen=true pip=true /> }>
            <Picker
                items=page.contacts
                total=page.total as usize
                query=page.filter
                search
                label=|contact: &Contact| contact.name.clone()
                detail=|contact: &Contact| contact.email.clone()
                placeholder="Search by name or email"
                on_pick
            />
            <UnsentMessage title="Your choice was not sent" error=choose.error() text=message />
        </Card>
    }
}
