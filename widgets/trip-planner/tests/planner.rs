//! The planner on the mock host.

#![cfg(target_arch = "wasm32")]

use mcp_widget_leptos::protocol::method::UpdateModelContext;
use mcp_widget_leptos::testing::{MockHost, Page, mount};
use serde_json::json;
use trip_planner::TripPlanner;
use wasm_bindgen_test::{wasm_bindgen_test, wasm_bindgen_test_configure};
use widget_contracts::trips::*;

wasm_bindgen_test_configure!(run_in_browser);

async fn show(host: &MockHost) -> Page {
    let page = mount(host, TripPlanner).await;
    let start = Some("2031-05-01".into());
    let end = Some("2031-05-04".into());
    host.send_input(PlanTrip, &TripIdea { destination: "Oslo".into(), start, end, ..TripIdea::default() });
    host.send_output(PlanTrip, &TripPlan { request_id: "r1".into() });
    host.settle().await;
    page
}

#[wasm_bindgen_test]
async fn the_form_and_the_map_follow_the_arguments_as_they_stream() {
    let host = MockHost::new();
    let page = mount(&host, TripPlanner).await;
    let field = page.find("[name=destination]:disabled");
    host.send_partial_input(json!({ "destination": "Kyo", "travelers": null }));
    host.settle().await;
    assert_eq!((page.value("[name=destination]"), page.all(".mw-marker").len()), ("Kyo".into(), 0));
    host.send_partial_input(json!({ "destination": "Kyoto", "travelers": 3 }));
    host.send_output(PlanTrip, &TripPlan { request_id: "r1".into() });
    host.settle().await;
    assert_eq!((page.value("[name=travelers]"), page.texts(".mw-marker")), ("3".into(), vec!["Kyoto".into()]));
    assert_eq!(page.find("[name=destination]:enabled"), field);
}

#[wasm_bindgen_test]
async fn a_draft_and_then_its_booking_survive_a_remount() {
    let host = MockHost::new();
    host.stub(BookTrip, |_| Ok(Booking { booking_id: "B-1".into() }));
    let page = show(&host).await;
    page.fill("[name=travelers]", "4").await;
    host.tear_down().await;

    let page = show(&host).await;
    page.click_button("Book").await;
    page.until(|| !host.requests(UpdateModelContext).is_empty()).await;
    host.tear_down().await;

    assert!(show(&host).await.text().contains("Booked earlier: OsloReference B-1"));
    host.tear_down().await;
    host.stub(CheckBooking, |_| Ok(BookingStatus { is_booked: true }));
    assert!(show(&host).await.text().contains("Booked: OsloReference B-1"));
    let booked: Vec<_> = host.calls(BookTrip).iter().map(|trip| trip.outcome(&trip.request_id)).collect();
    assert_eq!(booked, ["Booking r1 is confirmed: Oslo, 2031-05-01 to 2031-05-04, travelers: 4."]);
}

#[wasm_bindgen_test]
async fn a_failed_plan_shows_its_reason_in_place_of_the_form() {
    let host = MockHost::new();
    let page = mount(&host, TripPlanner).await;
    host.send_failure("Closed for the winter");
    page.until(|| page.text().ends_with("Closed for the winter") && page.all("form").is_empty()).await;
}
