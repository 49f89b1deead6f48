use leptos::prelude::*;
use serde::{Deserialize, Serialize};

use super::hold;
use crate::{ViewState, use_app};

/// Pairs of a field's key and its text.
#[derive(Clone, Default, Serialize, Deserialize)]
struct SavedTexts(Vec<(String, String)>);

impl ViewState for SavedTexts {
    const KEY: &str = "mcp-widget/texts";
}

/// Keeps text through a remount, for a field whose value cannot hold it. `restore` is called with text that is found.
/// The function that is returned saves other text, or none.
pub(crate) fn use_saved_text(name: &str, restore: impl Fn(String) + 'static) -> impl Fn(Option<&str>) + 'static {
    let app = use_app();
    let (key, saved) = (app.claim_key(name), app.view_state::<SavedTexts>());
    let (own, released) = (key.clone(), key.clone());
    on_cleanup(move || app.release_key(&released));
    // What is saved comes back through the watch, and is then no news.
    let known = StoredValue::new(None::<String>);
    let is_news = move |text: Option<&str>| {
        known.try_update_value(|known| std::mem::replace(known, text.map(Into::into)).as_deref() != text) == Some(true)
    };
    hold(saved.watch().subscribe(move |SavedTexts(texts)| {
        if let Some((_, text)) = texts.iter().find(|(key, text)| *key == own && is_news(Some(text))) {
            restore(text.clone());
        }
    }));
    move |text| {
        if is_news(text) {
            let SavedTexts(mut texts) = saved.watch().get();
            texts.retain(|(other, _)| *other != key);
            texts.extend(text.map(|text| (key.clone(), text.into())));
            // State that is too large stays in memory, as the field's text does.
            let _ = saved.set(&SavedTexts(texts));
        }
    }
}
