use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use mcp_widget_diff::{Choice, Comparison, changed_words};

use super::layout::{Layout, Piece, Row, shown};
use super::scroll_position::ScrollPosition;
use crate::components::draft::Draft;
use crate::components::parts::*;
use crate::components::rows::{self, Heights, Rows};

/// The least width for the split view. Two narrower columns of code would be unreadable.
const SPLIT_WIDTH: f64 = 560.0;

/// A diff of two texts, with changed words highlighted and distant unchanged lines folded.
///
/// Only the visible rows are drawn. The diff is paginated inline, and scrolls in full screen. It keeps its position
/// across a remount and a change of width.
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*;
/// # fn view() -> impl IntoView {
/// view! { <Diff label="Greeting" comparison=Comparison::new("Hello\n", "Hello, world\n") /> }
/// # }
/// ```
#[component(transparent)]
pub fn Diff(
    /// What is compared, for screen readers.
    #[prop(into)]
    label: Text,
    /// The two texts to compare.
    comparison: Comparison,
    /// Shows the old text beside the new, where there is room.
    #[prop(optional, into)]
    split: Signal<bool>,
    /// Lets the user accept or reject each hunk. The list has one choice per hunk, and a missing one counts as open.
    #[prop(optional, into)]
    choices: Option<Bind<Vec<Choice>>>,
    /// The maximum number of rows on an inline page, where a heading counts as two. A page has fewer if the host has no
    /// room.
    #[prop(default = 30)]
    page_rows: usize,
    /// Extra CSS classes for the component.
    #[prop(optional, into)]
    class: Option<Text>,
    /// Receives the component's `<div>` element.
    #[prop(optional, into)]
    node_ref: Option<ElementRef>,
) -> impl IntoView {
    use_style!("diff.css");
    let hunk_count = comparison.hunks().len();
    let digits = comparison.versions().iter().map(|side| side.line_count().to_string().len()).max().unwrap_or(1);
    let comparison = Stored::new(comparison);
    let unfolded = RwSignal::new(Vec::new());
    let laid_out = RwSignal::new(Vec::new());
    let count = Cached::new(move || laid_out.read().len());
    let [touch, compact] = [22, 18].map(Heights::of_rows);
    let layout = rows::Layout { touch, compact, least_page_rows: 4, most_page_rows: page_rows, has_fixed_pages: true };
    let rows = Rows::new(count, layout);

    // The name includes the sizes, so that other texts with the same label do not get this position or these choices.
    let lines = comparison.read().versions().each_ref().map(|side| side.line_count());
    let name = format!("diff {} {} {} {hunk_count}", untrack(|| label.get()), lines[0], lines[1]);
    let place = ScrollPosition::new(&name, rows, laid_out, unfolded);

    // The ruler is 100 characters wide, and is used to measure the font.
    let ruler = el("span").attr("aria-hidden", "true");
    let ruler_size = use_size(&ruler);
    let is_split = Cached::new(move || split.get() && rows.size.get().0 >= SPLIT_WIDTH);
    let columns = Cached::new(move || {
        let width = rows.size.get().0;
        let cell = (ruler_size.get().0 + 1.0) / 100.0;
        let cells = if width > 0.0 { (width / cell) as usize } else { 80 };
        (if is_split.get() { cells / 2 } else { cells }).saturating_sub(digits + 5).max(8)
    });
    effect(move || {
        let comparison = &*comparison.read();
        let unfolded = &unfolded.read()[..];
        let page_rows = (!rows.scrolls.get()).then(|| rows.page_rows.get());
        laid_out
            .set(Layout { comparison, is_split: is_split.get(), columns: columns.get(), unfolded, page_rows }.rows());
        untrack(|| place.follow_layout());
    });

    let choices = choices.map(|bind| keep_choices(&name, bind)).map(|bind| (bind, Cached::new(move || bind.get())));
    let parts = Parts { comparison, choices, place, rows, last_marks: Stored::new(Mutex::default()) };
    let no_newline = Text::from(words::NO_NEWLINE);
    let row = move |at: usize| {
        el("div").redraw(move |row| match laid_out.read().get(at) {
            Some(&Row::Heading { hunk, folded }) => row.child(parts.heading(hunk, folded)),
            Some(Row::Code { hunk, pieces }) => row.child(parts.code(*hunk, pieces, is_split.get())),
            Some(Row::NoNewline) => row.child(div("mw-diff-note").bind_text(no_newline)),
            Some(Row::Blank) | None => row,
        })
    };
    let (format, [none, changes, page]) =
        (use_format(), [words::NO_CHANGES, words::CHANGE_COUNT, words::PAGE].map(use_word));
    let status = Text::from(move || {
        let pages =
            [rows.range.read().start + 1, count.get()].map(|row| format.count(row.div_ceil(rows.page_rows.get())));
        match hunk_count {
            0 => none.get(),
            _ if rows.has_pages(count.get()) => page.fill(&[&pages[0], &pages[1]]),
            _ => changes.fill(&[&format.count(hunk_count)]),
        }
    });
    div("mw-diff")
        .attr("style", &format!("--mw-digits:{digits}ch"))
        .child(ruler)
        .child(rows.frame(label, rows.fill(div("mw-diff-rows"), Box::new(row))))
        .child(rows.pager(count, status))
        .customize(class, node_ref)
}

const LETTERS: [(Choice, char); 3] = [(Choice::Open, '.'), (Choice::Accepted, '+'), (Choice::Rejected, '-')];

/// Keeps choices that are in a signal through a remount, as a letter for each.
fn keep_choices(name: &str, choices: Bind<Vec<Choice>>) -> Bind<Vec<Choice>> {
    fn write(choices: Vec<Choice>) -> String {
        let letter = |choice: &Choice| LETTERS.iter().find(|(known, _)| known == choice).map(|(_, letter)| *letter);
        choices.iter().filter_map(letter).collect()
    }
    fn read(letters: &str) -> Vec<Choice> {
        let choice = |letter| LETTERS.iter().find(|(_, known)| *known == letter).map(|(choice, _)| *choice);
        letters.chars().filter_map(choice).collect()
    }
    if !choices.is_signal() {
        return choices;
    }
    let letters = Draft::new(&[name, " choices"].concat(), choices.as_text(write, read), true, false).0.value;
    Bind::new(move || choices.get(), move |chosen| letters.set(write(chosen)))
}

/// The author's choices, and a copy that each row can read without cloning it.
type Choices = (Bind<Vec<Choice>>, Cached<Vec<Choice>>);

/// A pair of lines, and the changed words of each.
type Marks = ([usize; 2], [Vec<Range<usize>>; 2]);

#[derive(Clone, Copy)]
struct Parts {
    comparison: Stored<Comparison>,
    choices: Option<Choices>,
    place: ScrollPosition,
    rows: Rows,
    /// The last word diff, cached because a long line spans many rows.
    last_marks: Stored<Mutex<Option<Marks>>>,
}

impl Parts {
    fn choice(self, hunk: usize) -> Choice {
        self.choices.and_then(|(_, choices)| choices.read().get(hunk).copied()).unwrap_or_default()
    }

    fn heading(self, hunk: usize, folded: usize) -> El {
        let format = use_format();
        let count = self.comparison.read().hunks().len();
        let title = (hunk < count).then(|| el("b").text(&use_word(words::CHANGE).fill(&[&format.count(hunk + 1)])));
        let unfold = (folded > 0).then(|| {
            let label = use_word(words::SHOW_LINES).fill_plural(folded, &[&format.count(folded)]);
            let unfold = move || {
                // The focus moves first, because this button is about to be removed.
                self.rows.focus();
                self.place.unfold(hunk);
            };
            let button = button(el("button"), Variant::Quiet, false.into(), unfold).attr("title", &label);
            button.child(icon(icon::UNFOLD)).child(el("span").text(&label))
        });
        let chooser = |(bind, _): Choices, choice, path, word: words::Word, tone: Tone| {
            let choose = move || {
                let mut choices = bind.get();
                choices.resize(count, Choice::Open);
                choices[hunk] = if choices[hunk] == choice { Choice::Open } else { choice };
                bind.set(choices);
            };
            button(el("button"), Variant::Quiet, false.into(), choose)
                .attr("data-tone", tone.attribute())
                .state("aria-pressed", move || self.choice(hunk) == choice)
                .child(icon(path))
                .child(el("span").bind_text(Text::from(word)))
        };
        let choosers = self.choices.filter(|_| hunk < count).map(|choices| {
            [
                chooser(choices, Choice::Rejected, icon::CROSS, words::REJECT, Tone::Danger),
                chooser(choices, Choice::Accepted, icon::CHECK, words::ACCEPT, Tone::Success),
            ]
        });
        let id = unique_id();
        let heading = div("mw-diff-heading").role("group");
        heading.set("aria-labelledby", title.is_some().then_some(&id));
        heading
            .children(title.map(|title| title.attr("id", &id)))
            .children(unfold)
            .children(choosers.into_iter().flatten())
    }

    fn code(self, hunk: Option<usize>, pieces: &[Option<Piece>; 2], is_split: bool) -> El {
        let sides =
            if is_split { 0..2 } else { usize::from(pieces[1].is_some())..usize::from(pieces[1].is_some()) + 1 };
        div("mw-diff-code").children(sides.map(|side| {
            let Some(piece) = &pieces[side] else { return el("div") };
            let number = if piece.bytes.start == 0 { (piece.line + 1).to_string() } else { String::new() };
            // This choice drops the lines of this side from the result.
            let dropping = [Choice::Accepted, Choice::Rejected][side];
            el(hunk.map_or("div", |_| ["del", "ins"][side]))
                .attr("data-line", &number)
                .flag("data-dropped", move || hunk.is_some_and(|hunk| self.choice(hunk) == dropping))
                .child(self.text(side, piece))
        }))
    }

    fn text(self, side: usize, Piece { line, bytes, partner }: &Piece) -> El {
        let comparison = self.comparison.read();
        let text = shown(&comparison, side, *line, *partner);
        let marks =
            partner.map(|partner| self.marks(if side == 0 { [*line, partner] } else { [partner, *line] }, side));
        let mut code = el("code");
        let mut done = bytes.start;
        for mark in marks.into_iter().flatten().filter(|mark| mark.start < bytes.end && mark.end > bytes.start) {
            let start = mark.start.max(bytes.start);
            let end = mark.end.min(bytes.end);
            code = code.text(&visible(&text[done..start])).child(el("mark").text(&visible(&text[start..end])));
            done = end;
        }
        code.text(&visible(&text[done..bytes.end]))
    }

    fn marks(self, lines: [usize; 2], side: usize) -> Vec<Range<usize>> {
        let comparison = self.comparison.read();
        let last_marks = self.last_marks.read();
        let mut last = last_marks.lock().unwrap_or_else(PoisonError::into_inner);
        last.take_if(|(marked, _)| *marked != lines);
        let text = |side: usize| shown(&comparison, side, lines[side], Some(lines[1 - side]));
        last.get_or_insert_with(|| (lines, changed_words([0, 1].map(text)))).1[side].clone()
    }
}

/// Makes visible the characters that could hide a change, or reorder code so that it reads as something else.
fn visible(text: &str) -> String {
    let show = |character| match character {
        '\t' => '\t',
        '\0'..' ' => char::from_u32(0x2400 + u32::from(character)).unwrap_or(character),
        '\u{200b}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}' => char::REPLACEMENT_CHARACTER,
        other => other,
    };
    text.chars().map(show).collect()
}
