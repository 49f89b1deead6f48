use super::use_saved_text::use_saved_text;
use crate::reactive::effect;

/// Saves the text that `read` gives whenever it changes, and hands it to `restore` in the next mounting.
pub(crate) fn keep_text(name: &str, read: impl Fn() -> String + 'static, restore: impl Fn(String) + 'static) {
    keep(name, Box::new(read), Box::new(restore));
}

fn keep(name: &str, read: Box<dyn Fn() -> String>, restore: Box<dyn Fn(String)>) {
    let save = use_saved_text(name, restore);
    let mut last = None;
    effect(move || {
        let text = read();
        // What the component starts with is not the user's doing, and must not replace text that is yet to be found.
        if last.as_ref().is_some_and(|last| *last != text) {
            save(Some(&text));
        }
        last = Some(text);
    });
}
