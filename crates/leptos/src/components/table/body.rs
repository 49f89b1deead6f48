//! The rows in view. Each keeps its element for as long as its key is in view, and so keeps the focus.

use std::ops::Range;
use std::rc::Rc;

use wasm_bindgen::JsCast;
use web_sys::Element;

use super::cells::checkbox_cell;
use super::grid::focus_in_row;
use super::heading::Heading;
use crate::Format;
use crate::components::children::arrange;
use crate::components::parts::*;
use crate::components::rows::{MAX_FIRST_ROWS, Rows};

const CONTROLS: &str =
    "a,button,dialog,input,label,select,summary,textarea,[contenteditable],[role=button],[data-editable]";

#[derive(Clone, Copy)]
pub(super) struct Body {
    pub list: Stored<El>,
    pub rows: Rows,
    pub awaits_first_page: Cached<bool>,
    /// How many rows are in their final place.
    pub placed: Cached<usize>,
    pub headings: Cached<Vec<Heading>>,
    pub selectable: bool,
    pub format: Format,
    /// The position to which a key has sent the focus, until its row is there.
    pub focus_target: RwSignal<Option<usize>>,
}

/// A row's cells, each with its column index.
pub(super) type Cells = Vec<(usize, El)>;

/// What a source makes for one row.
pub(super) struct RowParts {
    /// Receives a cell for each heading, fills them, and keeps them up to date.
    pub fill: Box<dyn Fn(Cells)>,
    pub is_selected: Bind<bool>,
    pub activate: Option<Rc<dyn Fn()>>,
}

struct ShownRow<T: Send + Sync + 'static, K> {
    /// `None` holds the place of a row that is still to come.
    row: Option<(K, RwSignal<T>)>,
    position: RwSignal<usize>,
    owner: Owner,
    element: El,
}

impl Body {
    pub fn fill<T: PartialEq + Send + Sync + 'static, K: PartialEq + 'static>(
        self,
        row_at: impl Fn(usize) -> Option<(K, T)> + 'static,
        parts_of: impl Fn(Signal<T>) -> RowParts + 'static,
    ) {
        let parent = Owner::new();
        let make = move |position, row: Option<(K, T)>| {
            let owner = parent.with(Owner::new);
            owner.clone().with(|| {
                let position = RwSignal::new(position);
                let row = row.map(|(key, row)| (key, RwSignal::new(row)));
                let element = self.row(position, row.as_ref().map(|(_, row)| parts_of((*row).into())));
                ShownRow { row, position, owner, element }
            })
        };
        let mut shown = Vec::<ShownRow<T, K>>::new();
        effect(move || {
            let mut unused = std::mem::take(&mut shown);
            for position in self.positions() {
                let row = if position < self.placed.get() { row_at(position) } else { None };
                let key = row.as_ref().map(|(key, _)| key);
                let kept = unused.iter().position(|other| other.row.as_ref().map(|(key, _)| key) == key);
                shown.push(untrack(|| match kept {
                    Some(at) => unused.remove(at).updated(position, row),
                    None => make(position, row),
                }));
            }
            let vacated = unused.iter().find(|gone| has_focus(&gone.element)).map(|gone| gone.position.get_untracked());
            for gone in unused {
                gone.owner.cleanup();
                gone.element.node().remove();
            }
            arrange(&self.list.read(), shown.iter().map(|row| &row.element));

            // When the focused row is removed, the row that takes its position gets the focus.
            let target = self.focus_target.get().or(vacated);
            let mut real_rows = shown.iter().filter(|row| row.row.is_some());
            if let Some(row) = real_rows.find(|row| Some(row.position.get_untracked()) == target) {
                focus_in_row(row.element.node());
                self.focus_target.update_untracked(|target| *target = None);
            }
        });
    }

    /// Returns the row positions to draw. Placeholders reserve room for the first page, so that the chat does not jump
    /// when it arrives.
    fn positions(self) -> Range<usize> {
        if self.awaits_first_page.get() {
            return 0..self.rows.page_rows.get().min(MAX_FIRST_ROWS);
        }
        self.rows.range.get()
    }

    fn row(self, position: RwSignal<usize>, parts: Option<RowParts>) -> El {
        let row =
            div("mw-table-row").role("row").bind_attr("aria-rowindex", move || Some((position.get() + 2).to_string()));
        let Some(RowParts { fill, is_selected, activate }) = parts else {
            return row.attr("data-placeholder", "").attr("aria-hidden", "true");
        };
        let cells = el("div").redraw(move |cells| {
            let made: Vec<_> =
                self.headings.read().iter().map(|it| (it.column, it.cell("mw-table-cell", "gridcell"))).collect();
            let cells = cells.children(made.iter().map(|(_, cell)| cell.clone()));
            untrack(|| fill(made));
            cells
        });
        let checkbox = self.selectable.then(|| {
            let word = use_word(words::SELECT_ROW);
            let label = Text::from(move || word.fill(&[&self.format.count(position.get() + 1)]));
            checkbox_cell(label, is_selected).0.role("gridcell")
        });
        let row = row.flag("data-selected", move || is_selected.get()).children(checkbox).child(cells);
        self.handle_presses(row, is_selected, activate)
    }

    fn handle_presses(self, row: El, is_selected: Bind<bool>, activate: Option<Rc<dyn Fn()>>) -> El {
        let on_enter = activate.clone();
        let on_key = move |event: &KeyboardEvent| {
            let is_plain = |target: &Element| target.matches("[role=row],[role=gridcell]") == Ok(true);
            if event.default_prevented() || !event.target().is_some_and(|target| is_plain(target.unchecked_ref())) {
                return;
            }
            match (&*event.key(), &on_enter) {
                ("Enter", Some(activate)) if !event.repeat() => activate(),
                (" ", _) if self.selectable => is_selected.set(!is_selected.get()),
                _ => return,
            }
            event.prevent_default();
        };
        let row = row.on("keydown", on_key);
        let Some(activate) = activate else { return row };
        let on_click = move |click: &MouseEvent| {
            // The path is as it was at the click, though a handler may have changed the view since.
            let path = click.composed_path();
            let mut inside =
                path.iter().take_while(|target| Some(target.unchecked_ref()) != click.current_target().as_ref());
            let is_on_control = inside.any(|target| target.unchecked_ref::<Element>().matches(CONTROLS) == Ok(true));
            if !is_on_control && !is_second_click(click) {
                activate();
            }
        };
        row.attr("tabindex", "-1").on("click", on_click)
    }
}

impl<T: PartialEq + Send + Sync, K> ShownRow<T, K> {
    fn updated(self, position: usize, row: Option<(K, T)>) -> Self {
        if self.position.get() != position {
            self.position.set(position);
        }
        if let (Some((_, shown)), Some((_, row))) = (&self.row, row)
            && *shown.read() != row
        {
            shown.set(row);
        }
        self
    }
}
