use leptos::prelude::*;

/// A text property: a string, or a closure that reads signals. It is `Copy`.
#[derive(Clone, Copy, Debug)]
pub struct Text(Signal<String>);

impl Text {
    /// The text. Reading it is tracked.
    pub fn get(&self) -> String {
        self.0.get()
    }
}

impl From<String> for Text {
    fn from(text: String) -> Self {
        Self(Signal::stored(text))
    }
}

impl From<&str> for Text {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl<F: Fn() -> S + Send + Sync + 'static, S: Into<String>> From<F> for Text {
    fn from(read: F) -> Self {
        Self(Signal::derive(move || read().into()))
    }
}
