//! Plays seeded sequences of reads, writes, delays, failures, lost replies, other users' changes and remounts against a
//! model server, and checks after each step that:
//!
//! 1. When things are quiet, the screen equals the server.
//! 2. The user's changes reach the server in the order in which they were made, once each, or the user is told.
//! 3. A remount shows what was there, and repeats no action.
//! 4. The widget learns of each change that was made, in order, so that it can tell the model.
//!
//! A failure names its seed. `SEED=17 cargo test -p mcp-widget-data` plays that sequence alone, and prints its steps.

mod network;
mod rules;
mod server;
mod widget;
mod world;

use widget::Mistake;
use world::play;

const SEQUENCES: u64 = 10_000;

#[test]
fn the_four_rules_hold_in_every_sequence() {
    let only = std::env::var("SEED").ok().map(|seed| seed.parse::<u64>().unwrap());
    for seed in only.map_or(0..SEQUENCES, |seed| seed..seed + 1) {
        if let Err(violation) = play(seed, None, only.is_some()) {
            panic!("seed {seed} breaks rule {}: {}", violation.rule, violation.detail);
        }
    }
}

/// The checks are only worth something if they can fail.
#[test]
fn each_known_mistake_of_a_data_layer_breaks_its_rule() {
    let mistakes = [
        (Mistake::NoInvalidation, 1),
        (Mistake::NoQueue, 2),
        (Mistake::LostReplyIsRefusal, 2),
        (Mistake::RetriesEveryWrite, 2),
        (Mistake::RemountResends, 3),
        (Mistake::RemountForgetsWrites, 3),
        (Mistake::NoQueue, 4),
    ];
    for (mistake, rule) in mistakes {
        let breaks_rule = |seed| play(seed, Some(mistake), false).is_err_and(|violation| violation.rule == rule);
        assert!((0..1000).any(breaks_rule), "{mistake:?} does not break rule {rule}");
    }
}
