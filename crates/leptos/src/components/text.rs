use leptos::prelude::*;

/// The type of a text property, which accepts a string, a signal, a memo or a closure. It is `Copy`.
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*;
/// # fn view(count: Signal<u32>) -> impl IntoView {
/// view! { <Stat label="Orders" value=move || count.get().to_string() /> }
/// # }
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Text(Signal<String>);

impl Text {
    /// Returns the text. The read is tracked.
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

macro_rules! from_signals {
    ($($signal:ident),*) => {$(
        // With Leptos's `nightly` feature a signal is a closure, and the two conversions would overlap.
        #[rustversion::not(nightly)]
        impl<S: Clone + Into<String> + Send + Sync + 'static> From<$signal<S>> for Text {
            fn from(signal: $signal<S>) -> Self {
                Self::from(move || signal.get())
            }
        }
    )*};
}

from_signals!(Signal, ReadSignal, RwSignal, Memo, ArcSignal, ArcReadSignal, ArcRwSignal, ArcMemo);

impl<R: Into<Text>, W: Set> From<(R, W)> for Text {
    fn from((read, _): (R, W)) -> Self {
        read.into()
    }
}
