//! Charts, a map, images and a document.

use js_sys::Math;
use leptos::prelude::*;
use mcp_widget_leptos::*;

const DAY: f64 = 86_400_000.0;
const NEW_YEAR: f64 = 1_767_268_800_000.0;

pub fn charts() -> AnyView {
    crate::cases(
        "Chart",
        &["Lines with a gap", "Area of 100,000 points", "Bars", "Scatter", "One point", "Empty"],
        |case| {
            let steps = |count: u32| (0..count).map(f64::from);
            let wave = |x: f64| 50.0 + 30.0 * Math::sin(x / 9.0) + 6.0 * Math::sin(x * 1.3);
            let (data, kind) = match case {
                0 => (
                    ChartData::times(steps(60).map(|day| NEW_YEAR + day * DAY))
                        .series("Visits", steps(60).map(wave))
                        .series(
                            "Orders",
                            steps(60).map(|day| (!(24.0..30.0).contains(&day)).then(|| wave(day + 6.0) / 3.0)),
                        ),
                    ChartKind::Line,
                ),
                1 => (
                    ChartData::numbers(steps(100_000)).series("Load", steps(100_000).map(|x| wave(x / 800.0))),
                    ChartKind::Area,
                ),
                2 => (
                    ChartData::categories(["Q1", "Q2", "Q3", "Q4"])
                        .series("Plan", [4.0, 5.0, 6.0, 7.0])
                        .series("Result", [3.5, 6.0, -1.5, 8.0]),
                    ChartKind::Bar,
                ),
                3 => (
                    ChartData::numbers(steps(200).map(wave)).series("Price", steps(200).map(|x| wave(x * 1.1))),
                    ChartKind::Scatter,
                ),
                4 => (ChartData::numbers([1.0]).series("Only", [3.0]), ChartKind::Line),
                _ => Default::default(),
            };
            view! { <Chart label="Sample chart" data kind height=200 /> }.into_any()
        },
    )
}

pub fn shares() -> AnyView {
    const CASES: &[&str] = &["Stacked bars with a line", "Horizontal percentages", "Stacked areas", "Donut of twelve"];
    crate::cases("Kind", CASES, |case| {
        let costs = ChartData::categories(["Q1", "Q2", "Q3", "Q4"])
            .series("Rent", [3.0, 3.0, 3.5, 3.5])
            .series("Wages", [6.0, 7.5, 7.0, 9.0])
            .series("Travel", [1.0, 2.5, 0.5, 1.5]);
        let teams = ChartData::categories(('A'..='L').map(|letter| format!("Team {letter}")));
        let (data, kind) = match case {
            0 => (costs.line("Budget", [11.0, 12.0, 12.5, 13.0]), ChartKind::StackedBar),
            1 => (costs, ChartKind::PercentBar),
            2 => (costs, ChartKind::StackedArea),
            _ => (teams.series("People", (3..15).rev().map(f64::from)), ChartKind::Donut),
        };
        view! { <Chart label="Shares" data kind horizontal=case == 1 height=200 /> }.into_any()
    })
}

pub fn map() -> AnyView {
    const ISLAND: &str = r#"{"type":"Polygon","coordinates":[[[0,0],[1.4,-0.5],[3,-0.2],[4.4,-0.6],[5.2,0.4],[4.6,1.5],
        [3.2,1.7],[2.4,2.5],[1,2.2],[-0.4,1.2],[0,0]],[[2,0.4],[2.2,0.9],[3,0.8],[2.8,0.3],[2,0.4]]]}"#;
    let stops = [("Harbour", 0.3, 0.5), ("Summit", 1.6, 2.2), ("Lighthouse", 0.4, 4.5)];
    let markers = stops.map(|(name, latitude, longitude)| Marker::new(Position { latitude, longitude }, name)).to_vec();
    let routes = vec![markers.iter().map(|marker| marker.position).collect::<Vec<_>>()];
    let shapes = Shapes::from_geojson(ISLAND).unwrap_or_default();
    let pressed = RwSignal::new("none");
    view! {
        <Map label="An invented island" shapes markers routes on_marker=move |at: usize| pressed.set(stops[at].0) />
        <p>"Marker: " {pressed}</p>
    }
    .into_any()
}

pub fn images() -> AnyView {
    view! {
        <Carousel label="Images">
            <Image src=asset("src/hills.svg").unwrap_or_default() alt="Hills at sunset" />
            <Image src="data:," alt="A picture that is missing" />
        </Carousel>
    }
    .into_any()
}

pub fn markdown() -> AnyView {
    view! { <Markdown text=include_str!("sample.md") /> }.into_any()
}
