//! Columns of days and times.

use crate::support::*;

/// At 11:00, 08:00 and 03:30 UTC on the 10th, at 02:00 UTC on the 11th, and again at 08:00 UTC on the 10th.
const MOMENTS: [&str; 5] = [
    "2031-03-10T06:00:00-05:00",
    "2031-03-10T09:00:00+01:00",
    "2031-03-10 09:00:00.5+05:30",
    "2031-03-11T02:00Z",
    "2031-03-10 08:00:00+00",
];

fn host_in(zone: &str) -> MockHost {
    let host = echoing_host();
    host.set_context(|context| context.time_zone = Some(zone.into()));
    host
}

#[wasm_bindgen_test]
async fn timestamps_with_offsets_are_sorted_filtered_and_shown_in_the_hosts_zone() {
    let host = host_in("America/New_York");
    let data = Dataset::new([Column::texts("at", MOMENTS)]);
    let page = mount(&host, || view! { <Table label="Events" data filter=true /> }).await;
    let cells = || page.texts("[role=gridcell]");
    let shown = [
        "03/09/2031 23:30:00.5",
        "03/10/2031 04:00:00",
        "03/10/2031 04:00:00",
        "03/10/2031 07:00:00",
        "03/10/2031 22:00",
    ];
    page.click_button("at").await;
    assert_eq!(cells(), shown);
    for (filter, expected) in [
        ("at = 3/10/2031", &shown[1..]),
        ("03/09", &shown[..1]),
        ("2031-03-09", &shown[..1]),
        ("at > 2031-03-10T09:00:00+01:00", &shown[3..]),
    ] {
        page.fill("input", filter).await;
        assert_eq!(cells(), expected, "{filter}");
    }
    host.set_context(|context| context.time_zone = Some("Asia/Tokyo".into()));
    page.fill("input", "at = 3/11/2031").await;
    assert_eq!(cells(), ["03/11/2031 11:00"]);
}

#[wasm_bindgen_test]
fn one_moment_is_one_group_however_it_is_written() {
    let groups = Dataset::new([Column::texts("at", MOMENTS)]).group(&[0, 1, 2, 3, 4], 0, None);
    assert_eq!(groups.columns()[1], Column::numbers("count", [1.0, 2.0, 1.0, 1.0]));
}

#[wasm_bindgen_test]
async fn the_day_of_a_timestamp_is_that_of_the_hosts_zone() {
    let page = mount(&host_in("America/New_York"), || {
        let format = use_format();
        move || format.day("2031-03-11T02:00Z")
    })
    .await;
    assert_eq!(page.text(), "Mar 10, 2031");
}

/// How many days the browser has formatted during `work`.
fn days_formatted(work: impl FnOnce()) -> f64 {
    js_sys::eval(
        "{
            const { prototype } = Intl.DateTimeFormat;
            const real = Object.getOwnPropertyDescriptor(prototype, 'format');
            let count = 0;
            Object.defineProperty(prototype, 'format', { get() { count++; return real.get.call(this) } });
            globalThis.stopCounting = () => (Object.defineProperty(prototype, 'format', real), count);
        }",
    )
    .unwrap();
    work();
    js_sys::eval("stopCounting()").unwrap().as_f64().unwrap()
}

#[wasm_bindgen_test]
fn a_search_formats_no_day_for_a_word_and_each_day_once_for_a_date() {
    let stamps = (0..2000).map(|at| format!("2031-03-{:02} 10:{:02}:{:02}", 1 + at % 20, at / 60, at % 60));
    let data = Dataset::new([Column::texts("at", stamps)]);
    let for_word = days_formatted(|| assert_eq!(data.filter("web.x").len(), 0));
    let for_date = days_formatted(|| assert_eq!(data.filter("03/07/2031").len(), 100));
    assert!(for_word <= 2.0 && for_date <= 22.0, "{for_word} for the word, and {for_date} for the date");
}
