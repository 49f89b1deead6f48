use std::any::TypeId;
use std::fmt;

use leptos::prelude::*;

use crate::reactive::Stored;

/// A value that a control shows and changes. It is `Copy`.
///
/// An `RwSignal` converts into one, and so does a pair of a reader and a writer, such as `signal()` gives. A signal or
/// memo that can only be read gives a control that returns to its value after each change.
///
/// After a remount, a control puts the user's edit back into a signal. It calls the `write` of [`Bind::new`] for that only
/// inside a [`Form`](crate::Form), since anywhere else that may be an action.
pub struct Bind<T: Send + Sync + 'static>(Stored<Access<T>>);

struct Access<T> {
    read: Box<dyn Fn() -> T + Send + Sync>,
    write: Box<dyn Fn(T) + Send + Sync>,
    /// Whether writing is known to do no more than set a signal.
    is_signal: bool,
}

impl<T: Clone + Send + Sync + 'static> Bind<T> {
    /// Binds to anything else, such as a field of a struct.
    ///
    /// ```no_run
    /// # use leptos::prelude::*;
    /// # use mcp_widget_leptos::Bind;
    /// # struct Draft { note: String }
    /// # let draft = RwSignal::new(Draft { note: String::new() });
    /// let note = Bind::new(move || draft.read().note.clone(), move |note| draft.write().note = note);
    /// ```
    pub fn new(read: impl Fn() -> T + Send + Sync + 'static, write: impl Fn(T) + Send + Sync + 'static) -> Self {
        Self::of(Box::new(read), Box::new(write), false)
    }

    fn of(read: Box<dyn Fn() -> T + Send + Sync>, write: Box<dyn Fn(T) + Send + Sync>, is_signal: bool) -> Self {
        Self(Stored::new(Access { read, write, is_signal }))
    }

    pub(crate) fn is_signal(&self) -> bool {
        self.0.read().is_signal
    }

    /// The same value as text, in which form it is saved.
    pub(crate) fn as_text(self, write: fn(T) -> String, read: fn(&str) -> T) -> Bind<String> {
        let get = Box::new(move || write(self.get()));
        let set = Box::new(move |text: String| self.set(read(&text)));
        Bind::of(get, set, self.is_signal())
    }

    /// The value. Reading it is tracked.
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
        Self::of(Box::new(move || signal.get()), Box::new(move |value| signal.set(value)), true)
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
        let is_signal = signals.contains(&TypeId::of::<W>());
        Self::of(Box::new(move || read.get()), Box::new(move |value| write.set(value)), is_signal)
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

/// A value that only the control holds.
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
