//! The names under which findings are reported and allowed.

use std::fmt;

use clap::ValueEnum;
use serde::Serialize;

#[derive(Clone, Copy, PartialEq, Serialize, ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum Rule {
    BigInteger,
    Blank,
    Blob,
    Blocked,
    CallFailed,
    Contrast,
    Convention,
    Csp,
    CspPlacement,
    Directory,
    Discovery,
    EmptyShell,
    Extension,
    Handshake,
    Height,
    HtmlSize,
    MimeType,
    MisplacedMeta,
    MissingData,
    NoBrowser,
    NoWidget,
    NotCalled,
    OldUri,
    Permissions,
    Refused,
    RelativeUrl,
    RepeatedWrite,
    ResourceUri,
    ResultSize,
    Schema,
    ScriptError,
    Secret,
    ServedMeta,
    Split,
    TextFallback,
    ToolName,
    UndeclaredOrigin,
    Unreachable,
    Unreadable,
    Visibility,
    WidgetCall,
}

impl fmt::Display for Rule {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(formatter)
    }
}
