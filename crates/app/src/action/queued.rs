//! Takes a run through the write queue, which handles optimistic updates, ordering, retries and invalidation.

use std::rc::Rc;

use futures_util::future::LocalBoxFuture;
use mcp_widget_data::{Failure, Outcome, Patch, Scope, Turn, Write};

use super::engine::{Queueing, Settings};
use super::run::{ActionError, Run, RunResult, Work};
use crate::app::App;
use crate::data::read::Read;
use crate::data::writes::Writes;

pub(super) fn queueing<E: ActionError>(app: &App) -> Queueing<E> {
    // Creating the queue loads the writes that were unfinished before a remount.
    Writes::of(&app.0);
    Queueing {
        send,
        report: |app, name, error| Writes::of(&app.0).report(name, error.to_string()),
        dismiss: |app, name| app.dismiss_write_failures(|failure| failure.name == name),
    }
}

fn send<E: ActionError>(
    app: &App,
    settings: &Settings<E>,
    work: Work<E>,
    patches: Vec<Patch<Read>>,
    run: Rc<Run>,
) -> LocalBoxFuture<'static, RunResult<E>> {
    let Work { name, operation, is_write, can_interrupt, mut attempt, .. } = work;
    let refreshes = settings.refreshes.clone().unwrap_or(if is_write { Scope::All } else { Scope::NONE });
    let write = Write { name, operation, lane: settings.lane.clone(), retries: settings.retries, refreshes, patches };
    let ticket = Writes::of(&app.0).push(write);
    let mut begin = move || {
        run.can_cancel.set(can_interrupt);
        attempt(run.clone())
    };
    // A run that does not have to wait starts before `send` returns.
    let mut begun = (ticket.take_turn() == Turn::Now).then(&mut begin);
    Box::pin(async move {
        loop {
            if begun.is_none() {
                ticket.wait_for_turn().await;
            }
            let ending = begun.take().unwrap_or_else(&mut begin).await;
            let result = match &ending {
                Some(outcome) => outcome.as_ref().map(drop).map_err(E::failure),
                None => Err(Failure::Refused),
            };
            match ticket.finish(result) {
                Some(Outcome::Unknown) => return ending.map(|outcome| outcome.map_err(E::into_unknown)),
                Some(_) => return ending,
                None => {}
            }
        }
    })
}
