use super::use_saved_text::use_saved_text;
use crate::reactive::effect;

/// Saves the text from `read` whenever it changes, and passes it to `restore` after a remount. `first` is the
/// component's initial text. It is not saved, because it must not overwrite saved text that has yet to be found.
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
