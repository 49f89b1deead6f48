//! What must hold, judged from outside the data layer.

use mcp_widget_data::Outcome;

use crate::server::{Change, List, Server, next_page};
use crate::widget::{PAGED, QUERIES, Report, Widget};

#[derive(Debug)]
pub struct Violation {
    pub rule: u8,
    pub detail: String,
}

pub type Verdict = Result<(), Violation>;

fn require(rule: u8, holds: bool, detail: impl FnOnce() -> String) -> Verdict {
    if holds { Ok(()) } else { Err(Violation { rule, detail: detail() }) }
}

/// Rule 1, when things are quiet.
pub fn screen_equals_server(widget: &mut Widget, server: &Server) -> Verdict {
    for query in 0..QUERIES {
        let snapshot = widget.snapshot(query);
        let mut read = widget.first_read(query);
        require(1, !snapshot.is_pending, || format!("query {query} is still pending"))?;
        if snapshot.error.is_some() {
            // The user has been told that this is not current.
            continue;
        }
        require(1, snapshot.pages.is_empty() == read.is_none(), || format!("query {query} has the wrong pages"))?;
        for shown in &snapshot.pages {
            require(1, read.is_some(), || format!("query {query} has a page after the last"))?;
            let asked = read.unwrap();
            let truth = server.read(&asked);
            require(1, **shown == truth, || format!("{asked:?} shows {shown:?}, not {truth:?}"))?;
            read = next_page(&asked, shown).filter(|_| query == PAGED);
        }
        require(1, snapshot.has_more == read.is_some(), || format!("query {query} is wrong about more pages"))?;
    }
    Ok(())
}

/// Rule 1, while writes are under way: no change shows twice, and none shows that is known to have failed.
pub fn screen_is_plausible(widget: &mut Widget, reports: &[Report]) -> Verdict {
    for query in (0..QUERIES).filter(|query| *query != PAGED) {
        let Some(shown) = widget.snapshot(query).pages.pop() else { continue };
        for (index, number) in shown.items.iter().enumerate() {
            require(1, !shown.items[..index].contains(number), || format!("{number} shows twice in {shown:?}"))?;
        }
        for Report { number, .. } in reports.iter().filter(|report| report.outcome == Outcome::NotDone) {
            let is_shown = shown.status == *number || shown.items.contains(number);
            require(1, !is_shown, || format!("{number} has failed, and shows in {shown:?}"))?;
        }
    }
    Ok(())
}

/// Rule 1, just after an optimistic write: every output of its list shows it.
pub fn change_shows_at_once(widget: &mut Widget, change: Change) -> Verdict {
    for query in (0..QUERIES).filter(|query| *query != PAGED) {
        let shown = widget.snapshot(query).pages.pop().filter(|_| widget.lists[query] == Some(change.list));
        let shows = |list: &List| list.status == change.number || list.items.first() == Some(&change.number);
        require(1, shown.as_deref().is_none_or(shows), || format!("{change:?} does not show in {shown:?}"))?;
    }
    Ok(())
}

/// Rules 2 to 4, once every write has ended. `interrupted` has the changes that a remount found under way.
pub fn changes_are_accounted_for(made: &[Change], interrupted: &[u32], reports: &[Report], server: &Server) -> Verdict {
    for change in made {
        let rule = if interrupted.contains(&change.number) { 3 } else { 2 };
        let times = server.applied.iter().filter(|applied| *applied == change).count();
        require(rule, times <= 1 || change.is_idempotent, || format!("{change:?} was made {times} times"))?;
        let told: Vec<_> = reports.iter().filter(|report| report.number == change.number).collect();
        let is_true = match told[..] {
            [Report { outcome: Outcome::Done, .. }] => times > 0,
            [Report { outcome: Outcome::NotDone, .. }] => times == 0,
            [Report { outcome: Outcome::Unknown, .. }] => true,
            _ => false,
        };
        require(rule, is_true, || format!("{change:?} was made {times} times, and the user was told {told:?}"))?;
    }
    let done: Vec<_> = reports.iter().filter(|report| report.outcome == Outcome::Done).map(|it| it.number).collect();
    let applied: Vec<_> = server.applied.iter().map(|it| it.number).filter(|number| done.contains(number)).collect();
    require(2, applied.is_sorted(), || format!("the server made the changes in the order {applied:?}"))?;
    require(4, done.is_sorted(), || format!("the widget learned of the changes in the order {done:?}"))
}
