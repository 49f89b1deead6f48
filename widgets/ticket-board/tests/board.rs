//! The board on the mock host.

#![cfg(target_arch = "wasm32")]

use mcp_widget_leptos::testing::{MockHost, mount};
use ticket_board::TicketBoard;
use wasm_bindgen_test::{wasm_bindgen_test, wasm_bindgen_test_configure};
use widget_contracts::tickets::*;

wasm_bindgen_test_configure!(run_in_browser);

const TITLE: &str = "[name='changes[0].after.title']";

fn ticket(id: u32) -> Ticket {
    let title = format!("Sync {id} fails");
    let assignee = String::new();
    let labels = Vec::new();
    Ticket { id, fields: Fields { title, status: Status::Open, priority: Priority::Low, assignee, labels } }
}

#[wasm_bindgen_test]
async fn a_change_shows_before_the_server_answers() {
    let host = MockHost::new();
    host.stub(ListTickets, |_| Ok(TicketPage { tickets: vec![ticket(7)], total: 1 }));
    host.stub_async(ChangeTickets, |_| std::future::pending());
    let page = mount(&host, TicketBoard).await;
    host.send_output(ShowTickets, &Board { people: Vec::new(), labels: Vec::new() });
    host.settle().await;
    page.click_button("Actions for #7").await;
    page.click_button("Closed").await;
    assert_eq!(page.texts("[data-column=Status] .mw-badge"), ["Closed"]);
    assert_eq!(host.calls(ChangeTickets)[0].summary(), "Changed #7: the status is now Closed.");
}

#[wasm_bindgen_test]
async fn a_deep_link_opens_its_ticket_and_waits_for_unsaved_edits() {
    let host = MockHost::new();
    host.stub(ListTickets, |_| Ok(TicketPage { tickets: Vec::new(), total: 0 }));
    host.stub(GetTicket, |TicketId { id }| match id {
        404 => Err("There is no ticket #404.".into()),
        _ => Ok(TicketDetail { ticket: ticket(id), attachments: Vec::new() }),
    });
    host.set_deep_link("/tickets/404");
    let page = mount(&host, TicketBoard).await;
    host.send_output(ShowTickets, &Board { people: Vec::new(), labels: Vec::new() });
    page.until(|| page.text().contains("There is no ticket #404.")).await;

    host.set_deep_link("/tickets/7");
    page.until(|| page.text().contains("Ticket #7")).await;
    host.set_deep_link("/tickets/8");
    page.until(|| page.text().contains("Ticket #8")).await;
    assert_eq!(page.value(TITLE), "Sync 8 fails");

    page.fill(TITLE, "Edited").await;
    host.set_deep_link("/tickets/9");
    host.settle().await;
    assert_eq!((page.text().contains("Ticket #8"), page.value(TITLE).as_str()), (true, "Edited"));
}
