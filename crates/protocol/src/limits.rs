//! The sizes that hosts allow.

/// The characters of a tool's result that every known host passes on.
pub const PAYLOAD_BUDGET: usize = 130_000;

/// Claude moves a result of more characters than about this to a file, where a widget cannot read it.
pub const PAYLOAD_LIMIT: usize = 150_000;

/// The bytes of a widget's HTML that every known host takes.
pub const PORTABLE_SIZE: usize = 1 << 20;

/// The pixels that a widget with [`Sizing::Fill`](crate::Sizing::Fill) asks for, unless the host allows fewer.
pub const FILL_HEIGHT: u32 = 500;
