//! The typed input while the model writes it, on every prefix of seeded inputs.

use fastrand::Rng;
use serde::{Deserialize, Serialize};
use wasm_bindgen_test::wasm_bindgen_test;

use crate::support::*;

/// Its fields are not in the order of the alphabet, which a map would put them in.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Plan {
    title: String,
    steps: Vec<Step>,
    budget: i32,
    crew: Crew,
    kind: Kind,
    amounts: Vec<f64>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Step {
    name: String,
    #[serde(default)]
    needs: Vec<String>,
    is_done: Option<bool>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Crew {
    names: Vec<String>,
    lead: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
enum Kind {
    #[default]
    Draft,
    Final,
    FinalAtLast,
}

struct MakePlan;

impl Tool for MakePlan {
    const NAME: &str = "make_plan";
    const DESCRIPTION: &str = "";
    type Input = Plan;
    type Output = Empty;
}

fn text(random: &mut Rng) -> String {
    (0..random.usize(1..5))
        .map(|_| random.choice(['a', 'é', '🫖', '"', '\\', '\n', '\u{1}', ']', '}', ',']).unwrap())
        .collect()
}

fn list<T>(random: &mut Rng, item: impl Fn(&mut Rng) -> T) -> Vec<T> {
    (0..random.usize(..4)).map(|_| item(random)).collect()
}

fn plan(random: &mut Rng) -> Plan {
    let step = |random: &mut Rng| Step { name: text(random), needs: list(random, text), is_done: Some(random.bool()) };
    Plan {
        title: text(random),
        steps: list(random, step),
        budget: random.i32(-500..500),
        crew: Crew { names: list(random, text), lead: random.bool().then(|| text(random)) },
        kind: random.choice([Kind::Final, Kind::FinalAtLast]).unwrap(),
        amounts: list(random, |random| f64::from(random.i32(-999..999)) / 8.0),
    }
}

/// Whether `later` has all that `earlier` has, unchanged.
fn extends(later: &Plan, earlier: &Plan) -> bool {
    fn keeps<T: Default + PartialEq>(later: &T, earlier: &T) -> bool {
        later == earlier || *earlier == T::default()
    }
    keeps(&later.title, &earlier.title)
        && keeps(&later.budget, &earlier.budget)
        && keeps(&later.kind, &earlier.kind)
        && keeps(&later.crew.lead, &earlier.crew.lead)
        && later.steps.starts_with(&earlier.steps)
        && later.crew.names.starts_with(&earlier.crew.names)
        && later.amounts.starts_with(&earlier.amounts)
}

#[wasm_bindgen_test]
async fn every_prefix_gives_only_what_is_finished_and_each_item_comes_by_itself() {
    for seed in 0..20 {
        let whole = plan(&mut Rng::with_seed(seed));
        let (host, app) = connected().await;
        let seen = history(&app.streamed_input(MakePlan));
        let json = serde_json::to_string(&whole).unwrap();
        json.char_indices().skip(1).for_each(|(end, _)| host.send_input_prefix(&json[..end]));
        host.settle().await;
        let streamed = seen.borrow().last().cloned().unwrap();
        assert_eq!(Plan { amounts: whole.amounts.clone(), ..streamed }, whole, "seed {seed}");
        host.send_input(MakePlan, &whole);
        host.settle().await;

        let seen = seen.borrow();
        assert_eq!(seen.last(), Some(&whole), "seed {seed}");
        for pair in seen.windows(2) {
            assert!(extends(&pair[1], &pair[0]), "seed {seed}: {pair:?}");
            assert!(pair[1].steps.len() <= pair[0].steps.len() + 1, "seed {seed}: {pair:?}");
        }
    }
}
