//! One seeded sequence: a user, other users, a host and a server around one widget.

use fastrand::Rng;
use mcp_widget_data::Millis;

use crate::network::Network;
use crate::rules::{self, Verdict};
use crate::server::{Change, LISTS, Server};
use crate::widget::{Mistake, PAGED, QUERIES, Report, Widget};

const STEPS: usize = 30;
/// Longer than all retries, time-outs and rechecks of one call.
const QUIET: Millis = 45_000;

#[derive(Debug)]
enum Step {
    Show { query: usize, list: Option<usize> },
    LoadMore,
    Refresh { query: usize },
    Write { change: Change, is_optimistic: bool },
    Cancel,
    OtherUserWrites(Change),
    ScrollAwayAndBack,
    Remount,
    Wait(Millis),
    Rest,
}

struct World {
    now: Millis,
    server: Server,
    network: Network,
    widget: Widget,
    made: Vec<Change>,
    interrupted: Vec<u32>,
    reports: Vec<Report>,
    /// Whether the server may hold a change of which the widget could not know.
    has_unseen_change: bool,
}

pub fn play(seed: u64, mistake: Option<Mistake>, prints: bool) -> Verdict {
    let mut rng = Rng::with_seed(seed);
    let mut world = World {
        now: 1_000_000,
        server: Server::default(),
        network: Network::new(rng.fork()),
        widget: Widget::new(0, mistake),
        made: Vec::new(),
        interrupted: Vec::new(),
        reports: Vec::new(),
        has_unseen_change: false,
    };
    let opening = (0..QUERIES).map(|query| Step::Show { query, list: Some(query % LISTS) });
    let random: Vec<_> = (1..=STEPS as u32).map(|number| choose(&mut rng, number)).collect();
    for step in opening.chain(random).chain([Step::Rest]) {
        if prints {
            println!("{}: {step:?}", world.now);
        }
        world.take(step)?;
    }
    rules::changes_are_accounted_for(&world.made, &world.interrupted, &world.reports, &world.server)
}

fn choose(rng: &mut Rng, number: u32) -> Step {
    let change = Change { number, list: rng.usize(..LISTS), is_idempotent: rng.bool() };
    let query = rng.usize(..QUERIES);
    match rng.u8(..40) {
        0..6 => Step::Show { query, list: (rng.u8(..8) > 0).then_some(change.list) },
        6..9 => Step::LoadMore,
        9 => Step::Refresh { query },
        10..24 => Step::Write { change, is_optimistic: rng.u8(..4) > 0 },
        24 => Step::Cancel,
        25 => Step::OtherUserWrites(change),
        26 => Step::ScrollAwayAndBack,
        27..29 => Step::Remount,
        29..34 => Step::Wait(rng.u64(..100)),
        34..39 => Step::Wait(rng.u64(..3_000)),
        _ => Step::Rest,
    }
}

impl World {
    fn take(&mut self, step: Step) -> Verdict {
        match step {
            Step::Show { query, list } => self.widget.show(query, list, self.now),
            Step::LoadMore => {
                let count = self.widget.snapshot(PAGED).pages.len() + 1;
                self.widget.cache.load_pages(self.widget.queries[PAGED], count);
            }
            Step::Refresh { query } => self.widget.cache.refresh(self.widget.queries[query]),
            Step::Write { change, is_optimistic } => {
                self.made.push(change);
                self.widget.write(change, is_optimistic);
                if is_optimistic {
                    rules::change_shows_at_once(&mut self.widget, change)?;
                }
            }
            Step::Cancel => self.reports.extend(self.widget.cancel(self.now)),
            Step::OtherUserWrites(change) => {
                change.apply_to(&mut self.server.lists[change.list]);
                self.has_unseen_change = true;
            }
            Step::ScrollAwayAndBack => self.scroll_away_and_back(2_000)?,
            Step::Remount => {
                self.interrupted.extend(self.widget.writes.iter().map(|(_, change, _)| change.number));
                // The next mounting looks again for 10 s after an interrupted write, and cannot know of a later one.
                let looks_for = if self.widget.writes.is_empty() { 0 } else { 10_000 };
                self.has_unseen_change |= self.network.has_write_after(self.now + looks_for);
                self.widget = self.widget.remount(&mut self.reports, self.now);
            }
            Step::Wait(time) => self.run_for(time)?,
            Step::Rest => self.rest()?,
        }
        self.run_for(0)
    }

    fn run_for(&mut self, time: Millis) -> Verdict {
        let end = self.now + time;
        loop {
            if let Some(reply) = self.network.deliver(&mut self.server, self.now) {
                self.reports.extend(self.widget.receive(reply, self.now));
            }
            self.widget.drive(&mut self.network, self.now);
            rules::screen_is_plausible(&mut self.widget, &self.reports)?;
            match self.network.next_time().into_iter().chain(self.widget.wake_at).min() {
                Some(next) if next <= end => self.now = next,
                _ => break,
            }
        }
        self.now = end;
        Ok(())
    }

    fn scroll_away_and_back(&mut self, time: Millis) -> Verdict {
        self.widget.cache.set_visible(false);
        self.run_for(time)?;
        self.widget.cache.set_visible(true);
        Ok(())
    }

    /// The user does nothing, and the host has no new failures, until all has settled.
    fn rest(&mut self) -> Verdict {
        self.network.is_reliable = true;
        while !self.widget.writes.is_empty() {
            self.run_for(1_000)?;
        }
        self.run_for(QUIET)?;
        if std::mem::take(&mut self.has_unseen_change) {
            // No host pushes to a widget. It learns of others' changes when it comes back into view.
            self.scroll_away_and_back(QUIET)?;
            self.run_for(QUIET)?;
        }
        // A poll may be under way at any moment.
        while self.network.next_time().is_some() {
            self.run_for(100)?;
        }
        self.network.is_reliable = false;
        rules::screen_equals_server(&mut self.widget, &self.server)
    }
}
