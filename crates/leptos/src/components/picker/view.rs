use super::row::{InView, TwoLines, follow_row};
use super::source::{PickerProperties, Source};
use super::{ItemText, ItemView, Search};
use crate::components::parts::*;
use crate::components::rows::{Heights, Layout, Rows, step};
use crate::components::search_box::search_box;
use crate::reactive::after;
use crate::view_state::keep_text;

/// A searchable list from which the user picks one or more items.
///
/// Matching is fuzzy, and ignores case and accents. Only the visible rows are drawn, so the list may be long.
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*; use widget_contracts::contacts::*;
/// # fn view(contacts: Vec<Contact>, choose: fn(Contact)) -> impl IntoView {
/// view! {
///     <Picker
///         items=contacts
///         label=|contact: &Contact| contact.name.clone()
///         view=|contact: Contact| view! { <b>{contact.name}</b> }
///         on_pick=choose
///     />
/// }
/// # }
/// ```
///
/// The arrow keys, Page Up, Page Down, Ctrl-Home and Ctrl-End move through the list. Enter picks, and Escape clears the
/// search. Enter picks the best match without a move only if it contains the words as typed, or if the server found it.
#[doc(alias = "autocomplete", alias = "combobox", alias = "typeahead", alias = "multiselect")]
#[component(transparent)]
pub fn Picker<T, P>(
    /// The items to choose from. With `search`, this is the first page.
    #[prop(into)]
    items: Signal<Vec<T>>,
    /// An item's first line.
    #[prop(into)]
    label: ItemText<T>,
    /// An item's second line, which is searched too.
    #[prop(optional, into)]
    detail: Option<ItemText<T>>,
    /// A custom view for an item. The search still uses `label` and `detail`.
    #[prop(optional, into)]
    view: Option<ItemView<T>>,
    /// The height of a row in pixels. The default is 44, or 52 with `detail`.
    #[prop(optional)]
    row_height: Option<u32>,
    /// The height of a row for mouse users. The default is 28, or 40 with `detail`. If `row_height` or `view` is set,
    /// the default is the touch height.
    #[prop(optional)]
    compact_row_height: Option<u32>,
    /// The maximum number of rows on an inline page. A page has fewer if the host has no room.
    #[prop(default = 10)]
    page_rows: usize,
    /// Called with the item that the user picks, or unpicks.
    on_pick: P,
    /// The picked items, which have a check mark in the list.
    #[prop(optional)]
    selected: Option<RwSignal<Vec<T>>>,
    /// Lets the user pick several items.
    #[prop(optional)]
    multiple: bool,
    /// Searches on the server, unless `total` shows that `items` is complete. See [`use_search`](crate::use_search).
    #[prop(optional)]
    search: Option<Search<T>>,
    /// With `search`, the number of items that match `query`.
    #[prop(optional)]
    total: Option<usize>,
    /// The initial text of the search box. With `search`, `items` must be the matches for this text.
    #[prop(optional, into)]
    query: String,
    /// The placeholder of the search box. It also labels the box and the list for screen readers.
    #[prop(optional, into)]
    placeholder: Option<Text>,
    /// Extra CSS classes for the component.
    #[prop(optional, into)]
    class: Option<Text>,
    /// Receives the `<input>` of the search box.
    #[prop(optional, into)]
    node_ref: Option<ElementRef>,
) -> impl IntoView
where
    T: Clone + PartialEq + Send + Sync + 'static,
    P: Fn(T) + 'static,
{
    use_style!("picker.css");
    let (touch, compact) = if detail.is_some() { (52, 40) } else { (44, 28) };
    let compact = compact_row_height.or(row_height).unwrap_or(if view.is_some() { touch } else { compact });
    let [touch, compact] = [row_height.unwrap_or(touch), compact].map(|row| Heights::of_rows(row.max(1)));
    let layout = Layout { touch, compact, least_page_rows: 1, most_page_rows: page_rows, has_fixed_pages: false };
    let lines = Stored::new((label, detail));
    let lines_of = move |item: &T| {
        let (label, detail) = &*lines.read();
        [label.0(item), detail.as_ref().map(|detail| detail.0(item)).unwrap_or_default()]
    };
    let first_query = query.clone();
    let source = Source::new(PickerProperties { items, query, total, search }, lines_of);
    let count = Cached::new(move || source.count());
    let rows = Rows::new(count, layout);
    let selected = selected.unwrap_or_default();
    let id = Stored::new(unique_id());
    let cursor = RwSignal::new(None::<usize>);
    let placeholder = placeholder.unwrap_or_else(|| words::SEARCH.into());

    // The row that the keys move from. It is always one that is in view, and after a search it is the best match.
    let is_searching = Cached::new(move || source.is_searching());
    let active = Cached::new(move || {
        let range = rows.range.get();
        let has_best = !source.query.read().is_empty() && !range.is_empty() && source.answers_query(range.start, false);
        match cursor.get() {
            _ if is_searching.get() => None,
            Some(row) if range.contains(&row) => Some(row),
            _ => has_best.then_some(range.start),
        }
    });
    follow_item(source, cursor, rows);

    let on_pick = StoredValue::new_local(on_pick);
    // Enter picks once, until the user moves or types.
    let has_picked = StoredValue::new(false);
    let pick = move |row: usize| {
        let Some(item) = source.get(row) else { return };
        // During a search the cursor is cleared, because another item will take this row.
        cursor.set((!is_searching.get()).then_some(row));
        has_picked.set_value(!multiple);
        selected.update(|selected| match selected.iter().position(|other| *other == item) {
            Some(at) if multiple => drop(selected.remove(at)),
            _ if multiple => selected.push(item.clone()),
            _ => *selected = vec![item.clone()],
        });
        on_pick.with_value(|on_pick| on_pick(item));
    };
    let pick_active = move || {
        if let Some(row) = active.get().filter(|&row| !has_picked.get_value() && source.answers_query(row, true)) {
            pick(row);
        }
    };
    let press = move |key: &str| match step(key, active.get(), count.get(), rows.page()) {
        Some(row) => {
            has_picked.set_value(false);
            cursor.set(Some(row));
            rows.reveal(row);
        }
        None if key == "Enter" => pick_active(),
        None => {}
    };
    // Keys that come while the server is searching are meant for the matches that are on their way.
    let waiting_keys = RwSignal::new(String::new());
    effect(move || {
        if !is_searching.get() {
            let keys = std::mem::take(&mut *waiting_keys.write_untracked());
            if untrack(|| source.has_answer()) {
                untrack(|| keys.split('|').for_each(press));
            }
        }
    });
    let is_needed = Trigger::new();
    let set_query = move |query: String| {
        is_needed.notify();
        waiting_keys.set(String::new());
        has_picked.set_value(false);
        source.set_query(query);
        cursor.set(None);
    };
    after_first_paint(is_needed, move || {
        source.connect();
        effect(move || {
            let is_near_end = rows.range.read().end + 2 * rows.page_rows.get() >= count.get();
            if is_near_end && !source.is_pending() {
                untrack(|| source.fetch_more());
            }
        });
        let name = ["picker ", &placeholder.get()].concat();
        keep_text(&name, first_query.clone(), move || source.query.get(), set_query);
        rows.follow_list(&(name + " place"), Cached::new(move || source.query.get()));
    });
    let on_key = move |event: &KeyboardEvent| {
        let key = event.key();
        let moves_caret = matches!(&*key, "Home" | "End") && !event.ctrl_key() && !event.meta_key();
        if is_composing(event) || moves_caret {
            return;
        }
        if key == "Escape" {
            // Escape closes an enclosing dialog only when there is no search to clear.
            if !source.query.read().is_empty() {
                event.prevent_default();
            }
            set_query(String::new());
        } else if step(&key, None, 1, 1).is_some() || (key == "Enter" && !event.repeat()) {
            event.prevent_default();
            if is_searching.get() {
                waiting_keys.write().extend([&key, "|"]);
            } else {
                press(&key);
            }
        }
    };

    let total = Cached::new(move || source.total());
    // Each row has one effect, which reads this one memo, because every effect and every subscription has a cost.
    let has_own_view = view.is_some();
    let in_view = Cached::new(move || {
        let range = rows.range.get();
        let selected = selected.read();
        let mut ticked = Vec::new();
        let mut lines = Vec::new();
        source.each(range.clone(), &mut |item| {
            ticked.push(selected.contains(item));
            lines.extend((!has_own_view).then(|| lines_of(item)));
        });
        InView { first: range.start, ticked, lines, active: active.get(), total: total.get().to_string() }
    });
    let option_id = move |row: usize| format!("{}-{row}", id.get());
    let option = move |row: usize| {
        let content = div("mw-picker-item");
        let (content, lines) = match &view {
            Some(ItemView(draw)) => (draw(content, Box::new(move || source.get(row))), None),
            None => (content.clone(), Some(TwoLines::new(content))),
        };
        let option = div("mw-picker-option");
        follow_row(option.clone(), row, in_view, lines);
        option
            .role("option")
            .attr("id", &option_id(row))
            .attr("aria-posinset", &(row + 1).to_string())
            .on("click", move |click: &MouseEvent| {
                // The second click of a double click is not another choice.
                if !is_second_click(click) {
                    pick(row);
                }
            })
            .child(content)
            .child(icon(icon::CHECK))
    };
    let list = div("mw-picker-list")
        .role("listbox")
        .attr("id", &id.get())
        .bind_attr_text("aria-label", placeholder)
        .flag("aria-busy", move || is_searching.get())
        .attr("aria-multiselectable", &multiple.to_string())
        // Keeps the focus in the search box.
        .on("mousedown", Event::prevent_default);
    let input = el("input")
        .role("combobox")
        .attr("aria-autocomplete", "list")
        .attr("aria-expanded", "true")
        .attr("aria-controls", &id.get())
        .bind_attr("aria-activedescendant", move || active.get().map(option_id));
    let position = rows.position(total, "".into());
    let searching = use_word(words::SEARCHING);
    let position = Text::from(move || if is_searching.get() { searching.get() } else { position.get() });
    div("mw-picker")
        .child(
            search_box(input.clone(), placeholder, Bind::new(move || source.query.get(), set_query))
                .on("keydown", on_key),
        )
        .child(rows.frame(placeholder, rows.fill(list, Box::new(option))).on("keydown", on_key))
        .child(status(source, count))
        .child(rows.pager(total, position))
        .customize_around(&input, class, node_ref)
}

/// Defers `set_up` for about two frames, or until `due` fires. Where WebAssembly is forbidden, code is slow on its
/// first run, so work that the first rows do not need is postponed.
fn after_first_paint(due: Trigger, set_up: impl Fn() + 'static) {
    after(30, move || due.notify());
    let mut is_first = true;
    effect(move || {
        // The second run tracks nothing, and so is the last.
        if std::mem::take(&mut is_first) { due.track() } else { untrack(&set_up) }
    });
}

/// Keeps the cursor on its item when the items change, so that Enter does not pick another.
fn follow_item<T: Clone + PartialEq + Send + Sync>(source: Source<T>, cursor: RwSignal<Option<usize>>, rows: Rows) {
    let mut last_row = None;
    let mut last_item = None::<T>;
    effect(move || {
        let row = cursor.get();
        let item = row.and_then(|row| source.get(row));
        if row != last_row {
            (last_row, last_item) = (row, item);
        } else if row.is_some() && item != last_item {
            last_row = untrack(|| (0..source.count()).find(|&row| source.get(row) == last_item));
            cursor.set(last_row);
            if let Some(row) = last_row {
                rows.reveal(row);
            }
        }
    });
}

fn status<T: Clone + Send + Sync + 'static>(source: Source<T>, count: Cached<usize>) -> El {
    let no_matches = use_word(words::NO_MATCHES);
    let message = move || match (source.error(), count.get(), source.is_pending()) {
        (Some(error), ..) => words::describe(&error),
        (None, 0, false) => no_matches.get(),
        _ => String::new(),
    };
    let status = div("mw-picker-status").child(el("span").role("status").bind_text_with(message));
    // Most pickers never fail, so the button is made only when one has.
    let holder = status.clone();
    let has_failed = Cached::new(move || source.error().is_some());
    let mut retry = None::<El>;
    effect(move || {
        if let Some(shown) = retry.take() {
            shown.node().remove();
        }
        if has_failed.get() {
            let made = untrack(|| button(el("button"), Variant::Secondary, false.into(), move || source.retry()));
            holder.clone().child(retry.insert(made.bind_text(Text::from(words::RETRY))).clone());
        }
    });
    status
}
