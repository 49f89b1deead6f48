//! The sizes that hosts allow.

/// The size of a tool result, in characters, that every known host passes on in full.
pub const PAYLOAD_BUDGET: usize = 130_000;

/// The approximate size in characters above which Claude moves a result to a file, where a widget cannot read it.
pub const PAYLOAD_LIMIT: usize = 150_000;

/// The size of a widget's HTML, in bytes, that every known host accepts.
pub const PORTABLE_SIZE: usize = 1 << 20;

/// The height in pixels that a widget with [`Sizing::Fill`](crate::Sizing::Fill) asks for, unless the host allows less.
pub const FILL_HEIGHT: u32 = 500;
