use mcp_widget_leptos::ChartKind::*;

use crate::support::*;

#[wasm_bindgen_test]
async fn a_chart_of_any_kind_copes_with_odd_data() {
    let series = |data: ChartData, values: &[f64]| data.series("v", values.iter().copied());
    for kind in [Line, Area, Bar, Scatter, StackedBar, StackedArea] {
        for (data, tooltip) in [
            (ChartData::default(), ""),
            (series(ChartData::numbers([1.0, 2.0]), &[f64::NAN, f64::INFINITY]), ""),
            (series(ChartData::numbers([5.0]), &[0.0]), "5v 0"),
            (series(ChartData::numbers([9.0, f64::NAN, -1e300]), &[f64::NAN, 1.0, f64::MAX]), "9v –"),
            (series(ChartData::times([0.0, 4e12]), &[1.0, 2.0]), "Oct 2, 2096, 7:06 AMv 2"),
            (series(ChartData::categories(["a", "<b>"]), &[-1.0, 2.5]), "<b>v 2.5"),
        ] {
            let host = echoing_host();
            host.set_context(|context| context.time_zone = Some("UTC".into()));
            let page = mount(&host, move || view! { <Chart label="C" data kind /> }).await;
            page.press("[role=group]", "End").await;
            assert_eq!(page.texts("[role=status]")[0].replace('\u{202f}', " "), tooltip, "{kind:?}");
            assert_eq!(page.texts("p") == ["No data"], tooltip.is_empty());
            assert_eq!(page.all("g path[d^=M]").is_empty(), tooltip.is_empty());
        }
    }
}

const PLOT: &str = ".mw-chart-plot";

fn sales() -> ChartData {
    ChartData::categories(["Q1", "Q2"]).series("Tea", [10.0, 30.0]).series("Jam", [30.0, 10.0])
}

/// With the points that the user chooses, as their series and index.
async fn show(
    host: &MockHost,
    data: ChartData,
    kind: ChartKind,
    horizontal: bool,
) -> (Page, RwSignal<Vec<[usize; 2]>>) {
    let chosen = RwSignal::new(Vec::new());
    let on_point = move |point: ChartPoint| chosen.write().push([point.series, point.index]);
    let page =
        mount(host, move || view! { <Chart label="Sales" data kind horizontal on_point style:width="400px" /> }).await;
    page.until(|| !page.all("g[data-series]").is_empty()).await;
    (page, chosen)
}

/// Left, top, right and bottom.
fn bounds(page: &Page, series: usize) -> [f64; 4] {
    let it = page.find(&format!("g[data-series='{series}'] > path")).get_bounding_client_rect();
    [it.left(), it.top(), it.right(), it.bottom()].map(f64::round)
}

fn tooltip(page: &Page) -> String {
    page.texts(".mw-tooltip > *").join("|")
}

#[wasm_bindgen_test]
async fn stacked_bars_touch_and_have_the_lengths_of_their_values_in_both_directions() {
    let data = || ChartData::categories(["Q1"]).series("Tea", [10.0]).series("Jam", [30.0]);
    let (page, _) = show(&echoing_host(), data(), StackedBar, false).await;
    let [[left, top, _, bottom], [other_left, other_top, _, other_bottom]] = [0, 1].map(|series| bounds(&page, series));
    assert_eq!((left, top), (other_left, other_bottom));
    assert!(((other_bottom - other_top) / (bottom - top) - 3.0).abs() < 0.1);

    let (page, _) = show(&echoing_host(), data(), StackedBar, true).await;
    let [[left, top, right, _], [other_left, other_top, other_right, _]] = [0, 1].map(|series| bounds(&page, series));
    assert_eq!((right, top), (other_left, other_top));
    assert!(((other_right - other_left) / (right - left) - 3.0).abs() < 0.1);
}

#[wasm_bindgen_test]
async fn the_keys_reach_each_value_of_each_kind_and_enter_chooses_it() {
    for (kind, horizontal, keys, shown) in [
        (StackedBar, false, ["ArrowRight", "ArrowRight", "ArrowUp", "ArrowUp"], "Q2|Jam 10|Total 40"),
        (StackedArea, false, ["End", "ArrowUp", "ArrowUp", "ArrowRight"], "Q2|Jam 10|Total 40"),
        (PercentBar, true, ["ArrowDown", "ArrowDown", "ArrowRight", "ArrowRight"], "Q2|Jam 10 (25%)|Total 40"),
        (Bar, true, ["Home", "ArrowLeft", "ArrowDown", "ArrowDown"], "Q2|Jam 10"),
    ] {
        let (page, chosen) = show(&echoing_host(), sales(), kind, horizontal).await;
        for key in keys {
            page.press(PLOT, key).await;
        }
        assert_eq!(tooltip(&page), shown, "{kind:?}");
        page.press(PLOT, "Enter").await;
        assert_eq!(chosen.get_untracked(), [[1, 1]], "{kind:?}");
    }
}

#[wasm_bindgen_test]
async fn a_line_over_bars_is_not_added_to_them() {
    let (page, _) = show(&echoing_host(), sales().line("Plan", [50.0, 20.0]), StackedBar, false).await;
    page.press(PLOT, "Home").await;
    assert_eq!(tooltip(&page), "Q1|Tea 10|Jam 30|Plan 50|Total 40");
    assert_eq!(page.all("[data-series='2'] > .mw-line").len(), 1);
}

#[wasm_bindgen_test]
async fn a_donut_has_shares_of_what_is_on_and_names_what_it_cannot_draw() {
    let data = ChartData::categories(["Tea", "Loss", "Jam", "Oil"]).series("Sales", [10.0, -5.0, 30.0, 60.0]);
    let (page, chosen) = show(&echoing_host(), data, Donut, false).await;
    assert_eq!(page.texts(".mw-donut-total, [role=note]"), ["100", "Not drawn, having no place on the axes: -5"]);
    page.click_button("Oil").await;
    page.press(PLOT, "End").await;
    assert_eq!((&*tooltip(&page), &*page.texts(".mw-donut-total")[0]), ("Jam|Sales 30 (75%)", "40"));
    page.press(PLOT, "Enter").await;
    assert_eq!(chosen.get_untracked(), [[0, 2]]);
}

#[wasm_bindgen_test]
async fn the_legend_turns_a_series_off_through_a_remount_and_the_table_keeps_it() {
    let host = echoing_host();
    let (page, _) = show(&host, sales(), PercentBar, false).await;
    assert_eq!(page.texts(".mw-chart-legend > [tabindex='0']"), ["Tea"]);
    page.click_button("Tea").await;
    drop(page);

    let (page, _) = show(&host, sales(), PercentBar, false).await;
    assert_eq!(page.texts("[aria-pressed=false]"), ["Tea"]);
    page.press(PLOT, "Home").await;
    assert_eq!(tooltip(&page), "Q1|Jam 30 (100%)");
    assert_eq!(page.texts("caption, th, tbody td"), ["Sales", "Tea", "Jam", "Q1", "10", "30", "Q2", "30", "10"]);
}

#[wasm_bindgen_test]
async fn the_table_of_a_long_series_says_that_it_has_only_the_start() {
    let steps = || (0..5000).map(f64::from);
    let (page, _) = show(&echoing_host(), ChartData::numbers(steps()).series("v", steps()), Line, false).await;
    assert_eq!((page.all("tbody tr").len(), &*page.texts("caption")[0]), (100, "Sales (1–100 of 5,000)"));
}
