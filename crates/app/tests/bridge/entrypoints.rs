//! Deep links, and notifications that only some hosts send.

use wasm_bindgen_test::wasm_bindgen_test;

use crate::support::*;

struct Billed;

impl Notification for Billed {
    const METHOD: &str = "example/notifications/billed";
    type Params = Bill;
}

fn recorder<T: 'static>() -> (Rc<RefCell<Vec<T>>>, impl Fn(T) + Clone) {
    let seen = Rc::<RefCell<Vec<T>>>::default();
    let log = seen.clone();
    (seen, move |value| log.borrow_mut().push(value))
}

#[wasm_bindgen_test]
async fn a_deep_link_is_decoded_and_follows_the_host() {
    let host = MockHost::new();
    host.set_deep_link("/parts/caf%C3%A9%2F100%/a%20b?tag=hex+bolt&sort&to=a%26b=c");
    let links = host.connect().deep_link();
    host.settle().await;
    let link = links.get().unwrap();
    assert_eq!(link.segments(), ["parts", "caf%C3%A9%2F100%", "a b"]);
    let parameters = ["tag", "sort", "to", "other"].map(|name| link.parameter(name));
    assert_eq!(parameters, [Some("hex bolt".into()), Some(String::new()), Some("a&b=c".into()), None]);

    host.set_deep_link("/");
    host.settle().await;
    assert_eq!(links.get().unwrap().segments(), [""; 0]);
}

#[wasm_bindgen_test]
async fn a_link_is_followed_once_and_not_again_after_a_remount() {
    let host = MockHost::new();
    let (followed, record) = recorder();
    let mount = async || {
        let record = record.clone();
        let subscription = host.connect().on_deep_link(move |link| record(link.url().to_owned()));
        host.send_output(Price, &bill(1));
        host.settle().await;
        subscription
    };
    host.set_deep_link("/first");
    let first = mount().await;
    until(|| followed.borrow().len() == 1).await;
    host.set_context(|context| context.theme = Some(Theme::Dark));
    host.tear_down().await;
    host.settle().await;
    drop(first);

    let _second = mount().await;
    sleep(millis(200)).await;
    host.set_deep_link("/second");
    until(|| followed.borrow().len() > 1).await;
    assert_eq!(*followed.borrow(), ["/first", "/second"]);
}

#[wasm_bindgen_test]
async fn every_listener_hears_a_link() {
    let (host, app) = connected().await;
    let (followed, record) = recorder();
    let _listeners = ["list", "title"].map(|name| {
        let record = record.clone();
        app.on_deep_link(move |link| record(format!("{name} {}", link.url())))
    });
    host.set_deep_link("/first");
    host.send_output(Price, &bill(1));
    until(|| !followed.borrow().is_empty()).await;
    host.set_deep_link("/second");
    host.settle().await;
    assert_eq!(*followed.borrow(), ["list /first", "title /first", "list /second", "title /second"]);
}

#[wasm_bindgen_test]
async fn only_the_latest_notifications_wait_and_only_for_a_first_listener() {
    let (host, app) = connected().await;
    (0..40).for_each(|count| host.notify(Billed, &bill(count)));
    host.settle().await;
    let (bills, record) = recorder();
    drop(app.on_notification(Billed, record.clone()));
    assert_eq!(bills.take(), Vec::from_iter((8..40).map(bill)));

    host.notify(Billed, &bill(1));
    host.settle().await;
    let _second = app.on_notification(Billed, record);
    assert_eq!(bills.take(), []);
}

on_each_bridge! {
    async fn an_unknown_notification_is_heard_even_if_it_came_before_its_listener() {
        let (host, app) = connected().await;
        host.notify(Billed, &bill(1));
        host.notify_untyped("example/notifications/other", json!({ "a": 1 }));
        host.settle().await;

        let (bills, record) = recorder();
        let subscription = app.on_notification(Billed, record);
        host.notify_untyped(Billed::METHOD, json!({ "lines": "many" }));
        host.notify(Billed, &bill(2));
        host.settle().await;
        assert_eq!(*bills.borrow(), [bill(1), bill(2)]);

        drop(subscription);
        let (others, record) = recorder();
        let _subscription = app.on_unknown_notification(move |method, params| record((method.to_owned(), params)));
        host.send_cancelled("known");
        host.settle().await;
        assert_eq!(*others.borrow(), [("example/notifications/other".to_owned(), json!({ "a": 1 }))]);
    }
}
