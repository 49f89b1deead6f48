//! Virtualizes a long list, by drawing only the visible rows.
//!
//! Inline, the list is paginated, because a scrolling list inside a scrolling chat traps the user. In the other display
//! modes it scrolls.

use std::collections::VecDeque;
use std::ops::Range;

use super::fit::use_room;
use super::parts::*;
use crate::density::use_is_compact;
use crate::view_state::keep_text;
use crate::{DisplayMode, use_display_mode};

/// Firefox lays out nothing taller than about 17 million pixels. A longer list scrolls faster than its scroll bar.
const MAX_SCROLL_HEIGHT: f64 = 8_000_000.0;

/// The limit on the rows that are requested before the count is known, since `page_rows` may be any number.
pub(crate) const MAX_FIRST_ROWS: usize = 50;

/// The heights of a list's parts, in pixels.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Heights {
    pub row: u32,
    /// The height of a sticky header.
    pub header: u32,
    /// The height of a sticky footer.
    pub footer: u32,
}

impl Heights {
    pub fn of_rows(row: u32) -> Self {
        Self { row, header: 0, footer: 0 }
    }

    fn around_rows(self) -> u32 {
        self.header + self.footer
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Layout {
    pub touch: Heights,
    pub compact: Heights,
    /// Between these two limits, a page has as many rows as the host has room for.
    pub least_page_rows: usize,
    pub most_page_rows: usize,
    /// Whether every page starts at a multiple of its length, though that length changes.
    pub has_fixed_pages: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Rows {
    heights: Cached<Heights>,
    pub page_rows: Cached<usize>,
    count: Cached<usize>,
    pub scrolls: Cached<bool>,
    /// The index of the top row. The fraction is the part of that row that has scrolled out of view.
    top: RwSignal<f64>,
    scroller: Stored<El>,
    pub size: RwSignal<(f64, f64)>,
    pub range: Cached<Range<usize>>,
}

impl Rows {
    pub fn new(count: Cached<usize>, layout: Layout) -> Self {
        let mode = use_display_mode();
        let is_compact = use_is_compact();
        let scrolls = Cached::new(move || mode.get() != DisplayMode::Inline);
        let heights = Cached::new(move || if is_compact.get() { layout.compact } else { layout.touch });
        let top = RwSignal::new(0f64);
        let scroller = div("mw-rows");
        let size = use_size(&scroller);
        let room = use_room(&scroller);
        let page_rows = Cached::new(move || {
            (fitting(heights.get(), room.get()) as usize).min(layout.most_page_rows).max(layout.least_page_rows)
        });
        let range = Cached::new(move || {
            let count = count.get();
            let top = top.get();
            if scrolls.get() {
                let fitting = fitting(heights.get(), size.get().1);
                let first = top.min(count as f64 - fitting) as usize;
                return first..count.min(first + fitting.ceil() as usize + 1);
            }
            let page = page_rows.get();
            let mut first = top as usize;
            if layout.has_fixed_pages || first >= count || count <= page {
                first = first.min(count.saturating_sub(1)) / page * page;
            }
            first..count.min(first + page)
        });
        Self { heights, page_rows, count, scrolls, top, scroller: Stored::new(scroller), size, range }
    }

    /// Returns how many rows Page Down moves by.
    pub fn page(&self) -> usize {
        untrack(|| if self.scrolls.get() { (self.fitting() as usize).max(1) } else { self.page_rows.get() })
    }

    /// The row at the top. Only the user and the list's owner move it: a change of size does not.
    pub fn top_row(&self) -> RwSignal<f64> {
        self.top
    }

    pub fn focus(&self) {
        self.scroller.read().focus();
    }

    /// Brings a row into view.
    pub fn reveal(&self, row: usize) {
        untrack(|| {
            if self.scrolls.get() {
                let row = row as f64;
                return self.top.set(self.top.get().max(row + 1.0 - self.fitting()).min(row));
            }
            // Moves by whole pages from the current one, which keeps its first row when the page length changes.
            let first = self.range.read().start as isize;
            let page = self.page_rows.get() as isize;
            let pages = (row as isize - first).div_euclid(page);
            self.top.set((first + pages * page).max(0) as f64);
        });
    }

    /// Returns to the first row whenever `list`, which identifies the rows, changes. The position is saved, and is
    /// restored after a remount if the same list is shown. Returns the list that the current position belongs to.
    pub fn follow_list(self, name: &str, list: Cached<String>) -> RwSignal<String> {
        let placed_in = RwSignal::new(String::new());
        let saved = RwSignal::new(String::new());
        let place = move || match self.top.get() as usize {
            0 => String::new(),
            top => top.to_string() + " " + &untrack(|| list.read()),
        };
        keep_text(name, String::new(), place, move |text| saved.set(text));
        let mut is_first = true;
        effect(move || {
            let list = list.read();
            let text = saved.get();
            let top = text.strip_suffix(&**list).filter(|top| top.find(' ').is_some_and(|at| at + 1 == top.len()));
            if top.is_some() {
                saved.write_untracked().clear();
            }
            // The user may have turned a page before this first runs.
            if top.is_some() || !is_first {
                self.top.set(top.map_or(0.0, js_sys::parse_float).max(0.0));
            }
            is_first = false;
            placed_in.set(String::clone(&list));
        });
        placed_in
    }

    /// Returns the rows that are in view, or that will be once there are any.
    pub fn wanted(&self) -> Range<usize> {
        let top = self.top.get() as usize;
        if self.count.get() == 0 { top..top + self.page_rows.get().min(MAX_FIRST_ROWS) } else { self.range.get() }
    }

    /// Keeps in `list` an element for each row in view. A row that stays in view keeps its element, and so the focus.
    pub fn fill(self, list: El, make: Box<dyn Fn(usize) -> El>) -> El {
        let parent = Owner::new();
        let target = list.clone();
        let mut shown = VecDeque::<(usize, Owner, El)>::new();
        effect(move || {
            let range = self.range.get();
            for (_, owner, element) in shown.iter().filter(|(row, ..)| !range.contains(row)) {
                owner.cleanup();
                element.node().remove();
            }
            shown.retain(|(row, ..)| range.contains(row));
            let first_kept = shown.front().map_or(range.end, |(row, ..)| *row);
            let after_kept = first_kept + shown.len();
            for row in (range.start..first_kept).rev().chain(after_kept..range.end) {
                let owner = parent.with(Owner::new);
                let element = owner.with(|| untrack(|| make(row)));
                if row < first_kept {
                    let _ = target.node().prepend_with_node_1(element.node());
                    shown.push_front((row, owner, element));
                } else {
                    target.clone().child(element.clone());
                    shown.push_back((row, owner, element));
                }
            }
        });
        list
    }

    /// Puts `rows` in a frame, which scrolls outside inline mode. The rows' style sheet must make them `--mw-row` high,
    /// and move them up by `--mw-shift`. A grid scrolls with its own keys, so its frame is not a Tab stop.
    pub fn frame(self, label: Text, rows: El) -> El {
        let is_grid = rows.node().get_attribute("role").as_deref() == Some("grid");
        use_style!("rows.css");
        let scroller = self.scroller.get();
        let styled = scroller.clone();
        effect(move || {
            let heights @ Heights { row, header, .. } = self.heights.get();
            let mut style = format!("--mw-row:{row}px;--mw-header:{header}px");
            if self.scrolls.get() {
                let shift = (self.top.get().min(self.last_top()) - self.range.read().start as f64) * f64::from(row);
                let [track, view, shift] = [self.scroll_height(), self.size.get().1, shift].map(|px| px.round() as u32);
                style += &format!(";--mw-track:{track}px;--mw-view:{view}px;--mw-shift:-{shift}px");
            } else if self.has_pages(self.count.get()) {
                // A short last page would move the controls under it, and another would take the user's next click.
                style += &format!(";--mw-page:{}px", heights.around_rows() + self.page_rows.get() as u32 * row);
            }
            styled.set("style", Some(&style));
            styled.set("data-scrolls", self.scrolls.get().then_some(""));
            styled.set("tabindex", Some(if self.scrolls.get() && !is_grid { "0" } else { "-1" }));
            self.move_scroll_bar();
        });
        scroller
            .role("group")
            .bind_attr_text("aria-label", label)
            .listen("scroll", move || self.follow_scroll_bar())
            .child(el("div").child(el("div").child(rows)))
    }

    /// Counts the rows, for a [`pager`](Self::pager). `total` may include rows that have not been fetched yet.
    pub fn position(self, total: Cached<usize>, empty: Text) -> Text {
        let format = use_format();
        let range_word = use_word(words::RANGE);
        let count_word = use_word(words::ROW_COUNT);
        Text::from(move || {
            let range = self.range.get();
            let all = format.count(total.get());
            match (range.is_empty(), self.has_pages(total.get())) {
                (true, _) => empty.get(),
                (_, true) => range_word.fill(&[&format.count(range.start + 1), &format.count(range.end), &all]),
                (_, false) => count_word.fill_plural(total.get(), &[&all]),
            }
        })
    }

    /// Creates a status line, with the paging buttons in inline mode.
    pub fn pager(self, total: Cached<usize>, status: Text) -> El {
        let at_start = Signal::derive(move || self.range.read().start == 0);
        let at_end = Signal::derive(move || self.range.read().end >= self.count.get());
        let back = move || self.reveal(self.range.get().start.saturating_sub(1));
        let forward = move || self.reveal(self.range.get().end);
        let buttons = [
            icon_button(icon::BACK, Text::from(words::PREVIOUS), at_start, back),
            icon_button(icon::FORWARD, Text::from(words::NEXT), at_end, forward),
        ];
        div("mw-rows-footer")
            .child(el("span").role("status").bind_text(status))
            .children(buttons.map(|button| button.flag("hidden", move || !self.has_pages(total.get()))))
    }

    pub fn has_pages(&self, total: usize) -> bool {
        !self.scrolls.get() && total > self.page_rows.get()
    }

    fn fitting(&self) -> f64 {
        fitting(self.heights.get(), self.size.get().1)
    }

    fn last_top(&self) -> f64 {
        (self.count.get() as f64 - self.fitting()).max(0.0)
    }

    fn scroll_height(&self) -> f64 {
        let heights = self.heights.get();
        (f64::from(heights.around_rows()) + self.count.get() as f64 * f64::from(heights.row)).min(MAX_SCROLL_HEIGHT)
    }

    /// The scroll bar's position and the rows that one of its pixels stands for, if there is anything to scroll.
    fn scroll_bar(&self) -> Option<(web_sys::HtmlElement, f64)> {
        let travel = self.scroll_height() - self.size.get().1;
        (self.scrolls.get() && travel > 0.0).then(|| (self.scroller.read().node().clone(), self.last_top() / travel))
    }

    fn follow_scroll_bar(&self) {
        let Some((element, rows_per_pixel)) = self.scroll_bar() else { return };
        let offset = f64::from(element.scroll_top());
        let top = self.top.get_untracked();
        // A scroll that `reveal` caused is rounded to a pixel, and must not undo the exact position.
        if (top / rows_per_pixel - offset).abs() >= 1.0 {
            let is_at_end = element.scroll_top() + element.client_height() >= element.scroll_height() - 1;
            self.top.set(if is_at_end { self.last_top() } else { offset.max(0.0) * rows_per_pixel });
        }
    }

    fn move_scroll_bar(&self) {
        if let Some((element, rows_per_pixel)) = self.scroll_bar() {
            let offset = (self.top.get() / rows_per_pixel).round() as i32;
            // Setting the scroll position needlessly would stop momentum scrolling on a touch screen.
            if (element.scroll_top() - offset).abs() > 1 {
                element.set_scroll_top(offset);
            }
        }
    }
}

fn fitting(heights: Heights, height: f64) -> f64 {
    ((height - f64::from(heights.around_rows())) / f64::from(heights.row)).max(1.0)
}

/// Where a key moves the current row of a list to, if it is a key that moves it.
pub(crate) fn step(key: &str, current: Option<usize>, count: usize, page: usize) -> Option<usize> {
    let last = count.checked_sub(1)?;
    let target = match (key, current) {
        ("ArrowDown" | "ArrowUp", None) | ("Home", _) => 0,
        ("ArrowDown", Some(row)) => row + 1,
        ("ArrowUp", Some(row)) => row.saturating_sub(1),
        ("PageDown", row) => row.unwrap_or_default() + page,
        ("PageUp", row) => row.unwrap_or_default().saturating_sub(page),
        ("End", _) => last,
        _ => return None,
    };
    Some(target.min(last))
}

#[cfg(test)]
mod tests {
    use super::step;

    #[test]
    fn keys_stop_at_both_ends_and_do_nothing_in_an_empty_list() {
        assert_eq!(step("ArrowDown", None, 10, 4), Some(0));
        assert_eq!(step("ArrowUp", Some(0), 10, 4), Some(0));
        assert_eq!(step("PageDown", Some(7), 10, 4), Some(9));
        assert_eq!(step("PageUp", Some(7), 10, 4), Some(3));
        assert_eq!(step("End", None, 0, 4), None);
        assert_eq!(step("a", Some(1), 10, 4), None);
    }
}
