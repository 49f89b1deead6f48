use crate::style::use_style;

/// The meaning that a component's colour conveys.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tone {
    /// No particular meaning.
    #[default]
    Neutral,
    /// Information.
    Info,
    /// A success.
    Success,
    /// A warning.
    Warning,
    /// A failure or a destructive action.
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
