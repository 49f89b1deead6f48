//! Shows the rows of a query, for the user to filter, sort, group, chart and export.

mod groups;
mod load;
mod summary;
mod view;

use groups::Groups;
use leptos::prelude::*;
use load::Loader;
use mcp_widget_leptos::*;
use view::{View, bind};
use widget_contracts::explorer::{ExploreData, QueryResult};

widget!(DataExplorer);

/// The whole widget.
#[component]
pub fn DataExplorer() -> impl IntoView {
    let view = use_view_state::<View>();
    view! { <ToolView tool=ExploreData children=move |result| explorer(result, view) /> }
}

fn explorer(result: QueryResult, view: RwSignal<View>) -> AnyView {
    let format = use_format();
    let total = f64::from(result.row_count);
    let is_cut = result.is_cut;
    let loader = Loader::start(result);
    let rows = TableState::new(loader.data);
    view::keep_in_step(view, rows);
    let groups = Groups::new(view, rows);
    use_model_context_on_change(move || {
        let is_pending = rows.pending().get() || (view.read().tab != view::ROWS && groups.table.pending().get());
        (loader.is_done() && !is_pending).then(|| summary::describe(&view.read(), rows, groups, is_cut))
    });

    let matching = rows.once_ready(move || rows.rows.read().len());
    let count = move || {
        let [shown, all] = [matching.get() as f64, total].map(|count| format.number(count));
        let all = if is_cut { format!("the first {all}") } else { all };
        if is_cut || !rows.filter.read().is_empty() { format!("{shown} of {all} rows") } else { format!("Rows: {all}") }
    };
    let shows_rows = move || view.read().tab == view::ROWS;
    let export = move || {
        let table = if shows_rows() { rows } else { groups.table };
        table.data.read().to_csv(&table.rows.read())
    };
    let file_name = move || {
        let cut = if is_cut { format!("-of-first-{}", total as u32) } else { String::new() };
        format!("{}{cut}.csv", if shows_rows() { "rows" } else { "groups" })
    };
    let toolbar = move || {
        view! {
            <Toolbar fullscreen=true>
                // The progress bar takes the place of the button that follows it, so that the table does not move.
                {loader.progress()}
                {move || loader.is_done().then(|| view! {
                    <Download name=file_name mime_type="text/csv" contents=export>
                        "CSV"
                    </Download>
                })}
            </Toolbar>
        }
    };
    let example = summary::example_filter(&loader.data.read_untracked());
    view! {
        <Card title=count actions=toolbar>
            {loader.failure()}
            <Tabs selected=bind(view, |view| &mut view.tab)>
                <Tab label="Rows"><Table label="Rows" data=rows filter=true placeholder=example page_rows=12 /></Tab>
                <Tab label="Groups">{groups.as_table()}</Tab>
                <Tab label="Chart">{groups.as_chart()}</Tab>
            </Tabs>
        </Card>
    }
    .into_any()
}
