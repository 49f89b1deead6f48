use super::use_saved_text::use_saved_text;
use crate::reactive::effect;

/// Saves the text that `read` gives whenever it changes, and hands it to `restore` in the next mounting. `first` is what
/// the component starts with, which is not the user's doing and must not replace text that is yet to be found.
pub(crate) fn keep_text(
    name: &str,
    first: String,
    read: impl Fn() -> String + 'static,
    restore: impl Fn(String) + 'static,
) {
    keep(name, first, Box::new(read), Box::new(restore));
}

fn keep(name: &str, mut last: String, read: Box<dyn Fn() -> String>, restore: Box<dyn Fn(String)>) {
    let save = use_saved_text(name, restore);
    effect(move || {
        let text = read();
        if text != last {
            save(Some(&text));
            last = text;
        }
    });
}
