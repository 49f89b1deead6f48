//! A long call that goes on when the widget is gone, and that the next mounting picks up.

mod follower;
mod state;

use std::fmt;
use std::marker::PhantomData;
use std::rc::Rc;

use follower::Follower;
pub use state::ToolTaskState;

use crate::json::Json;
use crate::requests::own_call_params;
use crate::{App, Subscription, Tool, Watch, tool};

impl App {
    /// The task of a tool that is [`LONG_RUNNING`](Tool::LONG_RUNNING). It needs no more of the host than tool calls,
    /// and is found again by the [view state](crate::ViewState) when the widget is mounted anew.
    pub fn task<T: Tool>(&self, _tool: T) -> ToolTask<T> {
        const { assert!(T::LONG_RUNNING, "set `LONG_RUNNING` in the contract of this tool") };
        let (follower, saved) = Follower::new(self.clone(), T::NAME);
        ToolTask { follower, _saved: saved, tool: PhantomData }
    }
}

/// One tool's task, of which a widget has one at a time. Dropping this leaves it running. See [`App::task`].
pub struct ToolTask<T> {
    follower: Rc<Follower>,
    _saved: Subscription,
    tool: PhantomData<fn() -> T>,
}

impl<T: Tool> ToolTask<T> {
    /// Starts the task, unless one runs.
    pub fn start(&self, input: &T::Input) {
        self.follower.start(own_call_params::<T>(input));
    }

    /// Asks the server to stop the task. Its handler decides, so it may still end with an output.
    pub fn cancel(&self) {
        self.follower.cancel();
    }

    /// Forgets a task that has ended, for later mountings too.
    pub fn clear(&self) {
        self.follower.clear();
    }

    /// How the latest task stands.
    pub fn state(&self) -> Watch<ToolTaskState<T::Output>> {
        self.follower.state.map(|state| match state {
            ToolTaskState::Idle => ToolTaskState::Idle,
            ToolTaskState::Running(progress) => ToolTaskState::Running(progress.clone()),
            ToolTaskState::Done(result) => {
                let result = Json::from(&serde_json::to_value(&**result).unwrap_or_default()).into();
                tool::output(&result).map_or_else(ToolTaskState::Failed, ToolTaskState::Done)
            }
            ToolTaskState::Failed(error) => ToolTaskState::Failed(error.clone()),
            ToolTaskState::Cancelled => ToolTaskState::Cancelled,
        })
    }
}

impl<T> Drop for ToolTask<T> {
    fn drop(&mut self) {
        self.follower.stop();
    }
}

impl<T: Tool> fmt::Debug for ToolTask<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ToolTask").field("tool", &T::NAME).finish_non_exhaustive()
    }
}
