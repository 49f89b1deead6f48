//! Live documents on `App`, with no UI framework.

use mcp_widget::protocol::ViewRequest;
use mcp_widget::testing::MockDocument;
use wasm_bindgen_test::wasm_bindgen_test;

use crate::support::*;

#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
struct Word {
    letters: String,
}

/// A small letter is added, and a capital removes that letter.
impl Document for Word {
    const KIND: &str = "word";
    type Edit = char;

    fn apply(&mut self, &edit: &char) -> Result<(), String> {
        let letter = edit.to_ascii_lowercase();
        if edit == letter {
            self.letters.push(letter);
        } else {
            let at = self.letters.find(letter).ok_or(format!("There is no {letter}."))?;
            self.letters.remove(at);
        }
        Ok(())
    }

    fn describe(&self) -> String {
        self.letters.clone()
    }
}

fn served(letters: &str) -> (MockHost, MockDocument<Word>) {
    let host = MockHost::new();
    let word = MockDocument::new(Word { letters: letters.into() });
    host.serve(&word);
    (host, word)
}

async fn open(host: &MockHost, word: &MockDocument<Word>) -> LiveDocument<Word> {
    let live = host.connect().document(&word.id());
    host.settle().await;
    live
}

fn shown(live: &LiveDocument<Word>) -> (String, DocumentStatus) {
    let state = live.state().get();
    (state.document.map(|word| word.describe()).unwrap_or_default(), state.status)
}

fn calls_of(host: &MockHost, kind: &str) -> usize {
    host.requests(CallTool).iter().filter(|call| call.name == format!("mcp_widget_{kind}_word")).count()
}

on_each_bridge! {
    async fn the_model_and_two_views_edit_one_document() {
        let (host, word) = served("a");
        let other_host = MockHost::new();
        other_host.serve(&word);
        let live = open(&host, &word).await;
        let other = open(&other_host, &word).await;
        live.apply('b').unwrap();
        assert_eq!(shown(&live), ("ab".into(), DocumentStatus::Saving));
        word.edit(['m']).unwrap();
        until(|| [shown(&live), shown(&other)].iter().all(|it| *it == ("amb".into(), DocumentStatus::Saved))).await;

        assert!(!other.state().get().can_undo);
        live.undo();
        assert_eq!(shown(&live).0, "am");
        until(|| shown(&other).0 == "am").await;
        live.redo();
        until(|| word.get().letters == "amb").await;
    }
}

#[wasm_bindgen_test]
async fn a_refusal_by_the_view_passes_and_one_by_the_server_stays_until_it_is_dismissed() {
    let (host, word) = served("a");
    let live = open(&host, &word).await;
    assert_eq!(live.apply_all(['b', 'X']), Err("There is no x.".into()));
    assert_eq!(shown(&live), ("a".into(), DocumentStatus::Refused("There is no x.".into())));
    live.apply_all(['A', 'c']).unwrap();
    assert_eq!(shown(&live), ("c".into(), DocumentStatus::Saving));
    word.edit(['A']).unwrap();
    host.settle().await;
    live.apply('d').unwrap();
    host.settle().await;
    assert_eq!(shown(&live), ("d".into(), DocumentStatus::Refused("There is no a.".into())));
    live.dismiss_refusal();
    assert_eq!(shown(&live).1, DocumentStatus::Saved);
}

#[wasm_bindgen_test]
async fn edits_made_offline_survive_a_remount_and_can_still_be_undone() {
    let (host, word) = served("a");
    let first = open(&host, &word).await;
    word.set_online(false);
    first.apply('b').unwrap();
    first.apply('c').unwrap();
    until(|| shown(&first) == ("abc".into(), DocumentStatus::Offline("The server is not connected.".into()))).await;

    let live = open(&host, &word).await;
    until(|| shown(&live).0 == "abc").await;
    word.set_online(true);
    live.retry();
    until(|| shown(&live) == ("abc".into(), DocumentStatus::Saved)).await;

    let live = open(&host, &word).await;
    live.undo();
    until(|| shown(&live) == ("ab".into(), DocumentStatus::Saved)).await;
    assert_eq!(word.get().letters, "ab");
}

#[wasm_bindgen_test]
async fn a_remount_shows_no_earlier_state_on_its_way_to_the_present_one() {
    let (host, word) = served("a");
    drop(open(&host, &word).await);
    host.tear_down().await;
    word.edit(['b']).unwrap();
    let live = host.connect().document::<Word>(&word.id());
    let seen = history(&live.state().map(|state| state.document.as_ref().map(|word| word.describe())).distinct());
    host.settle().await;
    assert_eq!(*seen.borrow(), [None, Some("ab".into())]);
}

#[wasm_bindgen_test]
async fn a_host_that_declines_is_not_asked_again_until_the_user_says_so() {
    let host = MockHost::new();
    let word = MockDocument::new(Word::default());
    host.refuse(CallTool, "The user has declined.");
    let live = open(&host, &word).await;
    sleep(millis(700)).await;
    assert_eq!(shown(&live).1, DocumentStatus::Offline("The host refused: The user has declined.".into()));
    assert_eq!(calls_of(&host, "wait"), 1);
    host.serve(&word);
    live.retry();
    until(|| shown(&live).1 == DocumentStatus::Saved).await;
}

#[wasm_bindgen_test]
async fn edits_that_are_made_together_take_one_call_and_outlast_their_handle() {
    let (host, word) = served("");
    let live = open(&host, &word).await;
    "abcdef".chars().for_each(|letter| live.apply(letter).unwrap());
    drop(live);
    host.settle().await;
    assert_eq!((word.get().letters, calls_of(&host, "save")), ("abcdef".into(), 1));
    host.take_wire();
    word.edit(['m']).unwrap();
    host.settle().await;
    assert_eq!(calls_of(&host, "wait"), 0);
}

#[wasm_bindgen_test]
async fn a_missing_document_is_unavailable_and_takes_no_edits() {
    let (host, _word) = served("a");
    let live = host.connect().document::<Word>("word_0");
    host.settle().await;
    let reason = "There is no word with this id.";
    assert_eq!(live.apply('b'), Err(reason.into()));
    assert_eq!((shown(&live).1, calls_of(&host, "wait")), (DocumentStatus::Unavailable(reason.into()), 1));
}

#[wasm_bindgen_test]
async fn a_view_answers_the_server_once_it_shows_the_edits_before_the_request() {
    #[derive(Clone, Copy)]
    struct Letter;
    impl ViewRequest for Letter {
        const NAME: &str = "letter";
        type Input = usize;
        type Output = char;
    }
    let (host, word) = served("a");
    let live = open(&host, &word).await;
    let reader = live.clone();
    let _answer =
        live.answer(Letter, move |at| std::future::ready(shown(&reader).0.chars().nth(at).ok_or("It is short.")));
    word.edit(['b']).unwrap();
    assert_eq!(word.ask(Letter, &1).await, Ok('b'));
    assert_eq!(word.ask(Letter, &5).await, Err("It is short.".into()));
}

#[wasm_bindgen_test]
async fn a_refusal_that_has_not_been_dismissed_does_not_hide_that_the_view_is_offline() {
    let (host, word) = served("a");
    let live = open(&host, &word).await;
    live.apply('A').unwrap();
    word.edit(['A']).unwrap();
    until(|| matches!(shown(&live).1, DocumentStatus::Refused(_))).await;
    word.set_online(false);
    until(|| matches!(shown(&live).1, DocumentStatus::Offline(_))).await;
    word.set_online(true);
    until(|| matches!(shown(&live).1, DocumentStatus::Refused(_))).await;
}
