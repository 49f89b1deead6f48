//! The board on the mock host.

#![cfg(target_arch = "wasm32")]

use mcp_widget_leptos::testing::{MockHost, mount};
use ticket_board::TicketBoard;
use wasm_bindgen_test::{wasm_bindgen_test, wasm_bindgen_test_configure};
use widget_contracts::tickets::*;

wasm_bindgen_test_configure!(run_in_browser);

#[wasm_bindgen_test]
async fn a_change_shows_before_the_server_answers() {
    let title = "Sync fails".into();
    let assignee = String::new();
    let labels = Vec::new();
    let ticket =
        Ticket { id: 7, fields: Fields { title, status: Status::Open, priority: Priority::Low, assignee, labels } };
    let host = MockHost::new();
    host.stub(ListTickets, move |_| Ok(TicketPage { tickets: vec![ticket.clone()], total: 1 }));
    host.stub_async(ChangeTickets, |_| std::future::pending());
    let page = mount(&host, TicketBoard).await;
    host.send_output(ShowTickets, &Board { people: Vec::new(), labels: Vec::new() });
    host.settle().await;
    page.click_button("Actions for #7").await;
    page.click_button("Closed").await;
    assert_eq!(page.texts("[data-column=Status] .mw-badge"), ["Closed"]);
    assert_eq!(host.calls(ChangeTickets)[0].summary(), "Changed #7: the status is now Closed.");
}
