//! Cells that are edited in place.

use std::sync::Arc;

use futures_util::future::{FutureExt, LocalBoxFuture, abortable};
use wasm_bindgen::JsCast;
use web_sys::{FocusEvent, HtmlElement};

use super::table_column::{CellEditing, TableColumn};
use crate::CallError;
use crate::components::forms::COMMIT;
use crate::components::parts::*;
use crate::view_state::{TextScope, keep_text};

const FIELD_CONTROL: &str = "input:not([aria-hidden]),select,textarea";

impl<T: Clone + Send + Sync + 'static> TableColumn<T> {
    /// Lets the user edit the column's cells in place.
    ///
    /// A click, Enter or F2 opens a cell. Enter or leaving the cell saves the edit, and Escape discards it.
    ///
    /// `read` returns the initial value, and `field` returns the control for that value and its error. `save` is called
    /// with the row and the changed value. If it fails, the cell reopens with that value and the error.
    ///
    /// ```
    /// # use leptos::prelude::*; use mcp_widget_leptos::*; use widget_contracts::tickets::*;
    /// # fn column() -> TableColumn<Ticket> {
    /// let change = use_call_tool(ChangeTickets);
    /// let title = |ticket: &Ticket| ticket.fields.title.clone();
    /// TableColumn::new("Title").text(title).edit(
    ///     title,
    ///     |value, error| view! { <TextField label="Title" value error required=true /> },
    ///     move |ticket, title| change.send_async(Changes::of(vec![ticket], |fields| fields.title = title.clone())),
    /// )
    /// # }
    /// ```
    #[doc(alias = "editable", alias = "inline_edit")]
    pub fn edit<V, Field, Saving, Output>(
        mut self,
        read: impl Fn(&T) -> V + Send + Sync + 'static,
        field: impl Fn(RwSignal<V>, Signal<Option<String>>) -> Field + Send + Sync + 'static,
        save: impl Fn(T, V) -> Saving + Send + Sync + 'static,
    ) -> Self
    where
        V: Clone + PartialEq + Send + Sync + 'static,
        Field: IntoView + 'static,
        Saving: Future<Output = Result<Output, CallError>> + 'static,
    {
        let editor = Editor {
            read: Box::new(read),
            field: Box::new(move |value, error| field(value, error).into_any()),
            save: Box::new(move |row, value| save(row, value).map(|outcome| outcome.err()).boxed_local()),
            open_rows: kept_ids(&self.name),
            drafts: RwSignal::default(),
        };
        self.editing = Some(Arc::new(editor));
        self
    }
}

/// The ids of the rows whose cell is open. After a remount the cells open again, and their fields find their text.
fn kept_ids(column: &str) -> RwSignal<Vec<String>> {
    let ids = RwSignal::<Vec<String>>::default();
    let restore = move |text: String| ids.set(text.lines().map(Into::into).collect());
    keep_text(&["table edits ", column].concat(), String::new(), move || ids.read().join("\n"), restore);
    ids
}

type MakeField<V> = dyn Fn(RwSignal<V>, Signal<Option<String>>) -> AnyView + Send + Sync;
type Save<T, V> = dyn Fn(T, V) -> LocalBoxFuture<'static, Option<CallError>> + Send + Sync;

/// A column's edit state. It belongs to the column, so that an edit outlasts its cell when the page or the columns
/// change.
struct Editor<T, V: Send + Sync + 'static> {
    read: Box<dyn Fn(&T) -> V + Send + Sync>,
    field: Box<MakeField<V>>,
    save: Box<Save<T, V>>,
    open_rows: RwSignal<Vec<String>>,
    drafts: RwSignal<Vec<Draft<V>>>,
}

#[derive(Clone)]
struct Draft<V> {
    row_id: String,
    /// The value when the cell was opened. An unchanged value is not saved, since that could undo a change that has
    /// arrived meanwhile. This is `None` after a failure, because the value may have been an optimistic update.
    first: Option<V>,
    value: ArcRwSignal<V>,
    error: ArcRwSignal<Option<String>>,
}

impl<T: Clone + Send + Sync + 'static, V: Clone + PartialEq + Send + Sync + 'static> Editor<T, V> {
    fn draft(&self, row_id: &str, row: &T) -> Draft<V> {
        let found = self.drafts.read_untracked().iter().find(|draft| draft.row_id == row_id).cloned();
        found.unwrap_or_else(|| {
            let first = (self.read)(row);
            let value = ArcRwSignal::new(first.clone());
            let draft = Draft { row_id: row_id.into(), first: Some(first), value, error: ArcRwSignal::new(None) };
            self.drafts.write_untracked().push(draft.clone());
            draft
        })
    }

    fn set_open(&self, row_id: &str, is_open: bool) {
        self.open_rows.write().retain(|id| id != row_id);
        if is_open {
            self.open_rows.write().push(row_id.into());
        } else {
            self.drafts.write_untracked().retain(|draft| draft.row_id != row_id);
        }
    }

    /// Saves a changed draft. If the cell is removed first, the future is dropped, and the action reports any failure
    /// itself.
    fn save(self: &Arc<Self>, draft: Draft<V>, row: T, saves: RwSignal<Saves>) {
        let value = draft.value.get_untracked();
        if draft.first.as_ref() == Some(&value) {
            return;
        }
        let (saving, abort) = abortable((self.save)(row, value));
        on_cleanup(move || abort.abort());
        saves.write().started += 1;
        let number = saves.read_untracked().started;
        let this = self.clone();
        wasm_bindgen_futures::spawn_local(async move {
            let Ok(failure) = saving.await else { return };
            saves.write().ended += 1;
            let is_latest = saves.read_untracked().started == number;
            if let Some(error) = failure.filter(|_| is_latest) {
                this.reopen(draft, &error);
            }
        });
    }

    /// Reopens the cell with an error. If the user has already reopened it and typed, that text stays.
    fn reopen(&self, failed: Draft<V>, error: &CallError) {
        let mut drafts = self.drafts.write_untracked();
        let newer = drafts.iter().position(|other| other.row_id == failed.row_id);
        let draft = Draft { first: None, ..newer.map_or(failed, |at| drafts.remove(at)) };
        drafts.push(draft.clone());
        drop(drafts);
        draft.error.set(Some(message_of(error)));
        self.set_open(&draft.row_id, true);
    }
}

/// How many of one cell's saves have started and ended.
#[derive(Default)]
struct Saves {
    started: u32,
    ended: u32,
}

/// Returns an error's text without argument paths, since the cell is the only field.
fn message_of(error: &CallError) -> String {
    let messages: Vec<_> = error.field_errors().into_iter().map(|error| error.message).collect();
    if messages.is_empty() { error.to_string() } else { messages.join("\n") }
}

impl<T: Clone + Send + Sync + 'static, V: Clone + PartialEq + Send + Sync + 'static> CellEditing<T> for Editor<T, V> {
    fn attach(self: Arc<Self>, cell: El, row: Signal<T>, row_id: String) -> El {
        let this = Stored::new(self);
        let id = Stored::new(row_id);
        let saves = RwSignal::new(Saves::default());
        let draft = move || this.read().draft(&id.read(), &row.read_untracked());
        let field = move || {
            let Draft { value, error, .. } = draft();
            (this.read().field)(value.into(), error.into())
        };
        let commit = move || {
            let draft = draft();
            this.read().set_open(&id.read(), false);
            this.read().save(draft, row.get_untracked(), saves);
        };
        let steps = Steps {
            is_open: Cached::new(move || this.read().open_rows.read().contains(&id.read())),
            set_open: Box::new(move |is_open| this.read().set_open(&id.read(), is_open)),
            has_error: Box::new(move || draft().error.read_untracked().is_some()),
            clear_error: Box::new(move || draft().error.set(None)),
            field: Box::new(field),
            commit: Box::new(commit),
        };
        editable(cell.flag("aria-busy", move || saves.with(|saves| saves.ended < saves.started)), id, steps)
    }
}

/// A cell's edit operations with the value's type erased, so that the rest of the code is compiled only once.
struct Steps {
    is_open: Cached<bool>,
    set_open: Box<dyn Fn(bool) + Send + Sync>,
    has_error: Box<dyn Fn() -> bool + Send + Sync>,
    clear_error: Box<dyn Fn() + Send + Sync>,
    field: Box<dyn Fn() -> AnyView + Send + Sync>,
    commit: Box<dyn Fn() + Send + Sync>,
}

fn editable(cell: El, row_id: Stored<String>, steps: Steps) -> El {
    use_style!("editing.css");
    let is_open = steps.is_open;
    let steps = Stored::new(steps);
    let cell = Stored::new(cell.attr("data-editable", "").attr("aria-readonly", "false").attr("tabindex", "-1"));
    let find =
        move |selector: &str| Some(cell.read().node().query_selector(selector).ok()??.unchecked_into::<HtmlElement>());
    let focus_field = move || {
        if let Some(control) = find(FIELD_CONTROL) {
            focus_and_select(&control);
        }
    };
    // A cell that opens by itself, after a failure or a remount, must not take the focus.
    let wants_focus = StoredValue::new(false);
    let open = move || {
        wants_focus.set_value(true);
        (steps.read().set_open)(true);
    };
    let commit = move || {
        if let Some(unfit) = find("[data-unfit]") {
            let _ = Event::new(COMMIT).map(|event| unfit.dispatch_event(&event));
            return false;
        }
        (steps.read().commit)();
        true
    };
    // With a pointer, choosing an option completes the edit. With the keyboard it must not, since each arrow key
    // changes the option.
    let is_pointer = StoredValue::new(false);

    let on_key = move |event: &KeyboardEvent| {
        is_pointer.set_value(false);
        let is_on_cell = event.target() == event.current_target();
        match (&*event.key(), is_open.get()) {
            _ if event.default_prevented() || is_composing(event) => return,
            ("Enter", _) if event.repeat() => {}
            ("Enter" | "F2", false) => open(),
            ("Enter" | "F2", true) if is_on_cell => focus_field(),
            ("Enter", true) if !event.shift_key() => {
                if commit() {
                    cell.read().focus();
                }
            }
            ("Escape", true) => {
                (steps.read().set_open)(false);
                cell.read().focus();
                event.stop_propagation();
            }
            _ => return,
        }
        event.prevent_default();
    };
    let commit_if_left = move || {
        // Another window may have the focus for now, or the cell may have been removed.
        let is_in_page = cell.try_read().is_some_and(|cell| cell.node().is_connected());
        let is_left = is_in_page && gloo_utils::document().has_focus() == Ok(true);
        // A value that the server has refused is sent again only by Enter, or after a change.
        if is_left && is_open.get() && !(steps.read().has_error)() {
            commit();
        }
    };
    let owner = Owner::current().map(|owner| owner.downgrade());
    let on_leave = move |event: &FocusEvent| {
        let next = event.related_target();
        let stays = cell.read().node().contains(next.as_ref().map(JsCast::unchecked_ref));
        let is_field = event.target() != event.current_target();
        if is_field && !stays {
            // Chrome also sends this event just before it removes the focused element.
            let owner = owner.clone();
            queue_microtask(move || {
                if let Some(owner) = owner.and_then(|owner| owner.upgrade()) {
                    owner.with(commit_if_left);
                }
            });
        }
    };
    let on_change = move |event: &Event| {
        let is_choice = event.target().is_some_and(|target| {
            target.unchecked_ref::<HtmlElement>().matches("select,[type=checkbox],[type=radio]") == Ok(true)
        });
        if is_open.get() && is_choice && is_pointer.get_value() && commit() {
            cell.read().focus();
        }
    };
    let on_input = move || {
        if is_open.get() {
            (steps.read().clear_error)();
        }
    };
    let editor = div("mw-table-editor").redraw(move |editor| {
        if !is_open.get() {
            return editor;
        }
        TextScope::enter(&["cell ", &row_id.read()].concat(), "");
        let editor = editor.view(untrack(|| (steps.read().field)()));
        if wants_focus.get_value() {
            wants_focus.set_value(false);
            queue_microtask(move || cell.try_read().into_iter().for_each(|_| focus_field()));
        }
        editor
    });
    let shown = div("mw-table-value").flag("hidden", move || is_open.get()).listen("click", open);
    cell.get()
        .on("keydown", on_key)
        .on("focusout", on_leave)
        .on("change", on_change)
        .listen("pointerdown", move || is_pointer.set_value(true))
        .listen("input", on_input)
        .child(shown.clone())
        .child(editor);
    shown
}

/// Focuses a control and selects its text, so that typing replaces the value as in a spreadsheet.
fn focus_and_select(control: &HtmlElement) {
    let _ = control.focus();
    if let Some(input) = control.dyn_ref::<web_sys::HtmlInputElement>() {
        input.select();
    }
}
