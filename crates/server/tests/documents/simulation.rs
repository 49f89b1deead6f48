//! Seeded interleavings of two views and the model on two servers, with late and lost messages, remounts and restarts.
//! It plays 200 sequences, or 1,000 under `tests/run all`. `SEED=7` plays one alone.

use fastrand::Rng;
use futures_util::{StreamExt, stream};
use mcp_widget_data::document::{Replica, SerdeJson};
use mcp_widget_server::protocol::document_sync::{Save, Update, Wait};
use mcp_widget_server::testing::TestClient;
use mcp_widget_server::{Document, Documents, SqlStore};

use crate::support::*;

const STEPS: usize = 60;
/// The database has a thread of its own, so sequences side by side keep two cores busy.
const SIDE_BY_SIDE: usize = 4;

/// A mistake that a view might make, which the rules must catch.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Mistake {
    ForgetsUnsavedEdits,
    SendsAgainUnderANewName,
}

#[derive(Clone)]
enum Request {
    Wait(Wait),
    Save(Save),
}

struct Message {
    user: usize,
    request: Request,
    reply: Option<Update>,
    /// Otherwise the view has given up on it, or is gone. The server may still get it.
    is_awaited: bool,
}

/// Each batch adds two items of its own, `N` and `N'`, so the list shows what has been applied and in what order.
struct User {
    view: Replica<List>,
    /// The batches that the user has made and not undone, in the order in which they were last applied.
    done: Vec<u32>,
    undone: Vec<u32>,
    /// The batches that the user has ever made.
    all: Vec<u32>,
}

struct World {
    random: Rng,
    mistake: Option<Mistake>,
    store: SqlStore,
    /// With a short log and edits that need others, many batches are refused.
    has_conflicts: bool,
    servers: [Option<TestClient>; 2],
    id: String,
    users: Vec<User>,
    network: Vec<Message>,
    /// Each of the model's batches, and whether it was acknowledged.
    by_model: Vec<(u32, bool)>,
    count: u32,
}

impl World {
    async fn new(seed: u64, store: SqlStore, mistake: Option<Mistake>) -> Self {
        let mut world = Self {
            random: Rng::with_seed(seed),
            mistake,
            store,
            has_conflicts: seed.is_multiple_of(2),
            servers: [None, None],
            id: String::new(),
            users: Vec::new(),
            network: Vec::new(),
            by_model: Vec::new(),
            count: 0,
        };
        let server = world.server();
        world.id = new_list(&server, &["shared"]).await;
        for name in ["a", "b"] {
            let view = open_view(&server, &world.id, name).await;
            world.users.push(User { view, done: Vec::new(), undone: Vec::new(), all: Vec::new() });
        }
        world
    }

    /// Either of the two. Its small budget cuts snapshots into parts.
    fn server(&mut self) -> TestClient {
        let documents = Documents::<List>::new().undo_depth(if self.has_conflicts { 2 } else { 200 });
        let start = || server(documents).document_store(self.store.clone()).payload_budget(1500).test_client().unwrap();
        self.servers[self.random.usize(..2)].get_or_insert_with(start).clone()
    }

    fn new_batch(&mut self) -> (u32, Vec<Edit>) {
        self.count += 1;
        let mut edits = vec![add(&self.count.to_string()), add(&format!("{}'", self.count))];
        let conflicting = [
            Edit::Need((self.count - 1).to_string()),
            Edit::Need("shared".into()),
            Edit::Remove("shared".into()),
            add("shared"),
        ];
        if self.has_conflicts && self.random.u8(..4) > 0 {
            edits.insert(1, self.random.choice(conflicting).unwrap());
        }
        (self.count, edits)
    }

    async fn step(&mut self) {
        let at = self.random.usize(..2);
        match self.random.u8(..100) {
            0..14 => {
                let (number, edits) = self.new_batch();
                let user = &mut self.users[at];
                if user.view.apply(edits).is_ok() {
                    user.done.push(number);
                    user.all.push(number);
                    user.undone.clear();
                }
            }
            14..20 => {
                let user = &mut self.users[at];
                user.view.undo();
                user.undone.extend(user.done.pop());
            }
            20..24 => {
                let user = &mut self.users[at];
                user.view.redo();
                user.done.extend(user.undone.pop());
            }
            24..31 => {
                let (number, edits) = self.new_batch();
                let is_applied = edit(&self.server(), &self.id, &edits).await.starts_with("Applied");
                self.by_model.push((number, is_applied));
            }
            31..40 => self.send(at, Some(Request::Wait(self.users[at].view.next_wait()))),
            40..53 => self.send(at, self.users[at].view.next_save().map(Request::Save)),
            53..88 => self.move_a_message().await,
            88..94 => {
                if let Some(message) = self.random.choice(&mut self.network) {
                    message.is_awaited = false;
                }
            }
            94..98 => self.remount(at),
            _ => self.servers[at] = None,
        }
    }

    /// A view awaits one call of each kind at a time.
    fn send(&mut self, user: usize, request: Option<Request>) {
        let Some(request) = request else { return };
        let is_alike = |other: &Request| std::mem::discriminant(other) == std::mem::discriminant(&request);
        if !self.network.iter().any(|it| it.user == user && it.is_awaited && is_alike(&it.request)) {
            self.network.push(Message { user, request, reply: None, is_awaited: true });
        }
    }

    async fn move_a_message(&mut self) {
        let Some(at) = self.random.choice(0..self.network.len()) else { return };
        let mut message = self.network.remove(at);
        let Some(reply) = &message.reply else {
            let server = self.server();
            let called = match &message.request {
                Request::Wait(wait) => server.call(WaitTool, wait).await,
                Request::Save(save) => server.call(SaveTool, save).await,
            };
            message.reply = Some(called.output.unwrap());
            return self.network.push(message);
        };
        let view = &mut self.users[message.user].view;
        match &message.request {
            _ if !message.is_awaited => {}
            Request::Wait(_) => view.receive::<SerdeJson>(reply),
            Request::Save(save) => view.receive_saved::<SerdeJson>(save, reply),
        }
    }

    fn remount(&mut self, at: usize) {
        self.network.iter_mut().filter(|it| it.user == at).for_each(|it| it.is_awaited = false);
        self.count += 1;
        let new = Replica::new(self.id.clone(), format!("mount {}", self.count));
        let old = std::mem::replace(&mut self.users[at].view, new);
        let view = &mut self.users[at].view;
        view.restore_history(old.history().clone());
        if let Some(unsaved) = old.unsaved().filter(|_| self.mistake != Some(Mistake::ForgetsUnsavedEdits)) {
            let mut json = serde_json::to_string(&unsaved).unwrap();
            if self.mistake == Some(Mistake::SendsAgainUnderANewName) {
                json = json.replace(r#"\"id\":{\"view\":\""#, r#"\"id\":{\"view\":\"new "#);
            }
            view.restore_unsaved::<SerdeJson>(serde_json::from_str(&json).unwrap());
        }
        if let Some(copy) = old.confirmed().filter(|_| self.random.bool()) {
            view.restore_confirmed(copy.clone());
        }
    }

    /// Lets everything come to rest, and gives the first rule that is broken.
    async fn finish(&mut self) -> Result<(), String> {
        while !self.network.is_empty() {
            self.move_a_message().await;
        }
        for at in [0, 1, 0] {
            let server = self.server();
            sync(&server, &mut self.users[at].view).await;
        }
        // A server that has just started knows only what is stored.
        self.servers = [None, None];
        let text = text_of(&self.server(), &self.id).await;
        let items: Vec<_> = text.split(", ").collect();
        let times = |item: String| items.iter().filter(|other| **other == item).count();
        let check = |holds: bool, rule: &str| holds.then_some(()).ok_or_else(|| format!("{rule}: {text}"));

        for number in 1..=self.count {
            check(times(number.to_string()) <= 1, "a batch was applied twice")?;
            check(times(number.to_string()) == times(format!("{number}'")), "a batch was applied in part")?;
        }
        for &(number, is_applied) in &self.by_model {
            check(times(number.to_string()) == usize::from(is_applied), "the model was told wrongly")?;
        }
        for user in &self.users {
            check(user.view.document().unwrap().describe() == text, "a view differs from the server")?;
            let own = items.iter().filter_map(|item| item.parse().ok()).filter(|number| user.all.contains(number));
            let is_told = user.view.refusal().is_some();
            check(self.has_conflicts || !is_told, "an edit was refused for no reason")?;
            check(is_told || own.eq(user.done.iter().copied()), "the user's edits are lost or out of order")?;
        }
        Ok(())
    }
}

/// It gives whether any of the user's batches was refused.
async fn play(seed: u64, store: SqlStore, mistake: Option<Mistake>) -> Result<bool, String> {
    let mut world = World::new(seed, store, mistake).await;
    for _ in 0..STEPS {
        world.step().await;
    }
    world.finish().await.map_err(|problem| format!("seed {seed}: {problem}"))?;
    Ok(world.users.iter().any(|user| user.view.refusal().is_some()))
}

#[tokio::test]
async fn two_views_and_the_model_converge() {
    let chosen = std::env::var("SEED").ok().map(|seed| seed.parse().unwrap());
    let is_all = std::env::var("MCP_WIDGET_ALL_TESTS").is_ok_and(|value| !value.is_empty());
    let count = if is_all { 1000 } else { 200 };
    let seeds = chosen.map_or(0..count, |seed| seed..seed + 1);
    let plays = stream::iter(seeds).map(async |seed| play(seed, memory_store().await, None).await.unwrap());
    let with_refusals = plays.buffer_unordered(SIDE_BY_SIDE).filter(|it| std::future::ready(*it)).count().await;
    assert!(chosen.is_some() || with_refusals as u64 > count / 10, "only {with_refusals} sequences had a refusal");
}

#[tokio::test]
async fn the_rules_catch_a_view_that_loses_or_repeats_edits() {
    for (mistake, rule) in [(Mistake::ForgetsUnsavedEdits, "lost"), (Mistake::SendsAgainUnderANewName, "twice")] {
        let mut is_caught = false;
        for seed in 0..200 {
            is_caught = play(seed, memory_store().await, Some(mistake)).await.is_err_and(|it| it.contains(rule));
            if is_caught {
                break;
            }
        }
        assert!(is_caught, "{mistake:?}");
    }
}
