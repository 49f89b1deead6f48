//! Components that take on the host's look.

mod actions;
mod icon;
mod measure;
mod picker;
mod rows;
mod shell;
mod text;

pub use actions::*;
pub use picker::*;
pub use shell::*;
pub use text::Text;

/// A number for the ids that tie elements to their labels.
fn unique_id() -> u32 {
    static NEXT: std::sync::atomic::AtomicU32 = std::sync::atomic::AtomicU32::new(0);
    NEXT.fetch_add(1, std::sync::atomic::Ordering::Relaxed)
}

/// Whether a key belongs to an input method. Safari ends the composition before the Enter that confirms it, and
/// marks that key only by its code.
fn is_composing(event: &leptos::ev::KeyboardEvent) -> bool {
    event.is_composing() || event.key_code() == 229
}
