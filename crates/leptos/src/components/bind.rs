use std::any::TypeId;
use std::fmt;

use leptos::prelude::*;

use crate::reactive::Stored;

/// A two-way binding to the value of a control. It is `Copy`.
///
/// An `RwSignal` converts into a `Bind`, and so does a pair of a reader and a writer, such as `signal()` returns. With
/// a read-only signal or a memo, the control reverts to that value after each change.
///
/// After a remount, a control restores the user's edit by writing it to the signal. It calls the `write` function of
/// [`Bind::new`] for this only inside a [`Form`](crate::Form), because elsewhere that function may start an action.
#[doc(alias = "v-model", alias = "controlled")]
pub struct Bind<T: Send + Sync + 'static>(Stored<Access<T>>);

struct Access<T> {
    read: Box<dyn Fn() -> T + Send + Sync>,
    write: Box<dyn Fn(T) + Send + Sync>,
    target: Target,
}

/// What is known about the value behind a binding.
#[derive(Clone, Copy, PartialEq)]
enum Target {
    Unknown,
    /// Writing does no more than set a signal.
    Signal,
    /// The value survives a remount by itself, so a control must not put its own copy back.
    Saved,
}

impl<T: Clone + Send + Sync + 'static> Bind<T> {
    /// Creates a binding from a getter and a setter, for example to a field of a struct.
    ///
    /// ```no_run
    /// # use leptos::prelude::*;
    /// # use mcp_widget_leptos::Bind;
    /// # struct Draft { note: String }
    /// # let draft = RwSignal::new(Draft { note: String::new() });
    /// let note = Bind::new(move || draft.read().note.clone(), move |note| draft.write().note = note);
    /// ```
    pub fn new(read: impl Fn() -> T + Send + Sync + 'static, write: impl Fn(T) + Send + Sync + 'static) -> Self {
        Self::of(Box::new(read), Box::new(write), Target::Unknown)
    }

    /// Creates a binding to a value that survives a remount by itself.
    pub(crate) fn saved(
        read: impl Fn() -> T + Send + Sync + 'static,
        write: impl Fn(T) + Send + Sync + 'static,
    ) -> Self {
        Self::of(Box::new(read), Box::new(write), Target::Saved)
    }

    fn of(read: Box<dyn Fn() -> T + Send + Sync>, write: Box<dyn Fn(T) + Send + Sync>, target: Target) -> Self {
        Self(Stored::new(Access { read, write, target }))
    }

    pub(crate) fn is_signal(&self) -> bool {
        self.0.read().target == Target::Signal
    }

    pub(crate) fn is_saved(&self) -> bool {
        self.0.read().target == Target::Saved
    }

    /// Returns a binding to the same value as text, the form in which it is saved.
    pub(crate) fn as_text(self, write: fn(T) -> String, read: fn(&str) -> T) -> Bind<String> {
        let get = Box::new(move || write(self.get()));
        let set = Box::new(move |text: String| self.set(read(&text)));
        Bind::of(get, set, self.0.read().target)
    }

    /// Returns the value. The read is tracked.
    pub fn get(&self) -> T {
        (self.0.read().read)()
    }

    /// Changes the value.
    pub fn set(&self, value: T) {
        (self.0.read().write)(value);
    }
}

impl<T: Clone + Send + Sync + 'static> From<RwSignal<T>> for Bind<T> {
    fn from(signal: RwSignal<T>) -> Self {
        Self::of(Box::new(move || signal.get()), Box::new(move |value| signal.set(value)), Target::Signal)
    }
}

impl<T: Clone + Send + Sync + 'static> From<ArcRwSignal<T>> for Bind<T> {
    fn from(signal: ArcRwSignal<T>) -> Self {
        (signal.clone(), signal).into()
    }
}

impl<T, R, W> From<(R, W)> for Bind<T>
where
    T: Clone + Send + Sync + 'static,
    R: Get<Value = T> + Send + Sync + 'static,
    W: Set<Value = T> + Send + Sync + 'static,
{
    fn from((read, write): (R, W)) -> Self {
        // A `SignalSetter` may run any function.
        let signals = [
            TypeId::of::<WriteSignal<T>>(),
            TypeId::of::<RwSignal<T>>(),
            TypeId::of::<ArcWriteSignal<T>>(),
            TypeId::of::<ArcRwSignal<T>>(),
        ];
        let target = if signals.contains(&TypeId::of::<W>()) { Target::Signal } else { Target::Unknown };
        Self::of(Box::new(move || read.get()), Box::new(move |value| write.set(value)), target)
    }
}

macro_rules! from_read_only {
    ($($signal:ident),*) => {$(
        impl<T: Clone + Send + Sync + 'static> From<$signal<T>> for Bind<T> {
            fn from(signal: $signal<T>) -> Self {
                let edited = Trigger::new();
                let read = move || {
                    edited.track();
                    signal.get()
                };
                Self::new(read, move |_| edited.notify())
            }
        }
    )*};
}

from_read_only!(Signal, ReadSignal, Memo, ArcSignal, ArcReadSignal, ArcMemo);

/// Binds to a new signal that only the control uses.
impl<T: Clone + Default + Send + Sync + 'static> Default for Bind<T> {
    fn default() -> Self {
        RwSignal::<T>::default().into()
    }
}

impl<T: Send + Sync> Clone for Bind<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T: Send + Sync> Copy for Bind<T> {}

impl<T: Send + Sync> fmt::Debug for Bind<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Bind").finish_non_exhaustive()
    }
}
