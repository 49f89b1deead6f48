//! Shows the changes between two texts, and sends the user's choice for each to the chat.

mod decision;

use leptos::prelude::*;
use mcp_widget_leptos::*;
use serde::{Deserialize, Serialize};
use widget_contracts::review::{ChangeSize, ReviewDiff, Versions};

widget!(DiffReview);

#[derive(Clone, Default, Serialize, Deserialize)]
struct Review {
    /// A letter for each hunk, which keeps thousands of them within a host's limit on view state.
    choices: String,
    split: bool,
    /// Whether the current choices have been sent to the chat.
    sent: bool,
}

impl ViewState for Review {
    const KEY: &str = "review";
}

const LETTERS: [(Choice, char); 3] = [(Choice::Open, '.'), (Choice::Accepted, '+'), (Choice::Rejected, '-')];

/// The whole widget.
#[component]
pub fn DiffReview() -> impl IntoView {
    let input = use_tool_input(ReviewDiff);
    let review = use_view_state::<Review>();
    let input = Memo::new(move |_| input.get());
    view! {
        <ToolView tool=ReviewDiff let:size>
            {move || input.get().map_or_else(no_texts, |versions| changes(versions, &size, review))}
        </ToolView>
    }
}

fn no_texts() -> AnyView {
    view! { <Card><Alert>"The host has not passed on the two versions. Ask for the review again."</Alert></Card> }
        .into_any()
}

fn changes(versions: Versions, size: &ChangeSize, review: RwSignal<Review>) -> AnyView {
    let file_name = versions.file_name().to_owned();
    let Versions { before, after, path } = versions;
    let comparison = Comparison::new(before, after);
    let format = use_format();
    let count = comparison.hunks().len();
    let read = move || {
        let choice = |letter| LETTERS.iter().find(|(_, known)| *known == letter).map(|(choice, _)| *choice);
        let saved: Vec<_> = review.read().choices.chars().filter_map(choice).collect();
        // If the count differs, the saved choices belong to a different diff.
        if saved.len() == count { saved } else { vec![Choice::Open; count] }
    };
    let write = move |choices: Vec<Choice>| {
        let letter = |choice: &Choice| LETTERS.iter().find(|(known, _)| known == choice).map(|(_, letter)| *letter);
        review.update(|review| (review.choices, review.sent) = (choices.iter().filter_map(letter).collect(), false));
    };
    let choices = Bind::new(read, write);

    let title = path.unwrap_or_else(|| "Changes".into());
    let [added, removed] = [size.added, size.removed].map(f64::from);
    let subtitle = move || format!("{} added, {} removed", format.number(added), format.number(removed));
    let split = Signal::derive(move || review.read().split);
    let toolbar = move || {
        view! {
            <Toolbar fullscreen=true>
                <Button attr:id="split" variant=Variant::Quiet on_press=move || review.update(|review| review.split ^= true)>
                    {move || if split.get() { "Unified" } else { "Side by side" }}
                </Button>
            </Toolbar>
        }
    };
    let footer = (count > 0).then(|| footer(comparison.clone(), file_name, choices, review));
    view! {
        <Card title=title.clone() subtitle actions=toolbar>
            <Diff label=title comparison split choices />
            {footer}
        </Card>
    }
    .into_any()
}

fn footer(comparison: Comparison, file_name: String, choices: Bind<Vec<Choice>>, review: RwSignal<Review>) -> AnyView {
    let message = use_send_message();
    let reviewed = StoredValue::new((comparison, file_name));
    let open = Memo::new(move |_| choices.get().iter().filter(|choice| **choice == Choice::Open).count());
    let is_untouched = move || open.get() == reviewed.read_value().0.hunks().len();
    let is_done = Signal::derive(move || open.get() == 0);
    let settle = move |choice| {
        choices.set(choices.get().into_iter().map(|old| if old == Choice::Open { choice } else { old }).collect())
    };
    let being_sent = StoredValue::new(String::new());
    let decision =
        move || reviewed.with_value(|(comparison, name)| decision::describe(name, comparison, &choices.get()));
    let send = move || {
        being_sent.set_value(review.read().choices.clone());
        message.send(decision());
    };
    Effect::new(move || {
        if message.result().read().as_ref().is_some_and(Result::is_ok) {
            review.update(|review| review.sent = review.choices == *being_sent.read_value());
        }
    });
    let is_sent = move || review.read().sent;
    let failure = Signal::derive(move || message.error().get().filter(|_| is_done.get()));
    view! {
        <div class="decision">
            <Button disabled=is_done on_press=move || settle(Choice::Rejected)>
                {move || if is_untouched() { "Reject all" } else { "Reject rest" }}
            </Button>
            <Button disabled=is_done on_press=move || settle(Choice::Accepted)>
                {move || if is_untouched() { "Accept all" } else { "Accept rest" }}
            </Button>
            <Button
                variant=Variant::Primary
                busy=message.pending()
                disabled=Signal::derive(move || !is_done.get() || is_sent())
                on_press=send
            >
                {move || if is_sent() { "Sent" } else { "Send" }}
            </Button>
        </div>
        <UnsentMessage title="Your decision was not sent" error=failure text=decision />
    }
    .into_any()
}
