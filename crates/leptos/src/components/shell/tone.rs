use crate::style::use_style;

/// What a colour means.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tone {
    /// Nothing in particular.
    #[default]
    Neutral,
    /// Worth knowing.
    Info,
    /// It went well.
    Success,
    /// It needs care.
    Warning,
    /// It failed, or it destroys something.
    Danger,
}

impl Tone {
    /// The value of `data-tone`, which gives an element the `--mw-tone-*` variables.
    pub(crate) fn attribute(self) -> &'static str {
        use_style!("tone.css");
        match self {
            Self::Neutral => "neutral",
            Self::Info => "info",
            Self::Success => "success",
            Self::Warning => "warning",
            Self::Danger => "danger",
        }
    }
}
