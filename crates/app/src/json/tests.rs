//! `serde_json` and `serde_path_to_error` are the oracle.

use std::collections::BTreeMap;
use std::fmt::Debug;

use fastrand::Rng;
use mcp_widget_protocol::{DecodeError, Value};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::json;
use serde_json::value::RawValue;

use super::Json;

#[derive(Debug, Deserialize)]
#[expect(dead_code, reason = "compared by its Debug text")]
struct Everything {
    numbers: (u8, i16, u64, i128, f32, f64),
    texts: (String, char, Option<String>),
    flag: bool,
    name: Name,
    nothing: ((), Unit),
    shapes: Vec<Shape>,
    by_name: BTreeMap<String, Strict>,
    tagged: Vec<Tagged>,
    untagged: Vec<Untagged>,
    flat: Flat,
    raw: Box<RawValue>,
    any: Value,
    #[serde(default, alias = "old")]
    new: u32,
}

#[derive(Debug, Deserialize)]
struct Unit;

#[derive(Debug, Deserialize, PartialEq, Eq, PartialOrd, Ord)]
struct Name(String);

#[derive(Debug, Deserialize, PartialEq)]
#[serde(deny_unknown_fields)]
struct Strict {
    id: u32,
}

#[derive(Debug, Deserialize, PartialEq, Eq, PartialOrd, Ord)]
enum Shape {
    Point,
    Circle(u32),
    Line(u32, u32),
    Square { side: u32 },
}

#[derive(Debug, Deserialize, PartialEq)]
#[serde(tag = "kind")]
enum Tagged {
    One { count: u32 },
    Other,
}

#[derive(Debug, Deserialize, PartialEq)]
#[serde(untagged)]
enum Untagged {
    Whole(i64),
    Real(f64),
    Texts(Vec<String>),
}

#[derive(Debug, Deserialize, PartialEq)]
struct Flat {
    id: u32,
    #[serde(flatten)]
    rest: BTreeMap<String, f64>,
}

fn sample() -> Value {
    json!({
        "numbers": [255, -3, 9_007_199_254_740_991_u64, -9_007_199_254_740_991_i64, 0.5, -1e300],
        "texts": ["é 👋", "ß", null],
        "flag": true,
        "name": "a",
        "nothing": [null, null],
        "shapes": ["Point", { "Point": null }, { "Circle": 1 }, { "Line": [1, 2] }, { "Square": { "side": 3 } }],
        "by_name": { "": { "id": 1 }, "你": [2] },
        "tagged": [{ "kind": "One", "count": 1 }, { "kind": "Other" }],
        "untagged": [1, 1.0, ["a"]],
        "flat": { "id": 1, "x": 1.5, "y": 2 },
        "raw": { "a": [1, "\""] },
        "any": [[], {}, [[{ "a": null }]], -0.0],
        "old": 7,
        "unknown": { "deep": [[1, 2], { "a": [] }] },
    })
}

/// Replaces, drops or adds a few parts.
fn mangle(random: &mut Rng, value: &mut Value) {
    let junk =
        [json!(null), json!(-1), json!(300), json!(1.5), json!("x"), json!(false), json!([1]), json!({ "id": 1 })];
    let junk = random.choice(junk).unwrap();
    match (random.u8(..120), value) {
        (0, value) => *value = junk,
        (1, Value::Array(items)) => items.push(junk),
        (2, Value::Array(items)) if items.len() > 1 => drop(items.pop()),
        (1, Value::Object(fields)) => drop(fields.insert("extra".into(), junk)),
        (2, Value::Object(fields)) => fields.retain(|_, _| random.bool()),
        (_, Value::Array(items)) => items.iter_mut().for_each(|item| mangle(random, item)),
        (_, Value::Object(fields)) => fields.values_mut().for_each(|field| mangle(random, field)),
        _ => {}
    }
}

fn decode<T: DeserializeOwned>(value: &Value) -> Result<T, DecodeError> {
    Ok(Json::from(value).decode()?)
}

#[test]
fn it_gives_what_serde_json_gives_and_blames_the_same_field() {
    let mut fits = 0;
    let mut failures = 0;
    for seed in 0..5000 {
        let mut value = sample();
        mangle(&mut Rng::with_seed(seed), &mut value);
        assert_eq!(Json::from(&value).to_value(), value);
        match (decode::<Everything>(&value), mcp_widget_protocol::decode::<Everything>(&value)) {
            (Ok(ours), Ok(theirs)) => {
                assert_eq!(format!("{ours:?}"), format!("{theirs:?}"), "{value}");
                fits += 1;
            }
            (Err(ours), Err(theirs)) => {
                assert_eq!(ours.path, theirs.path, "{value}");
                // For a variant's content, `serde_json` says only "tuple variant" or "struct variant". Our message adds
                // the name.
                assert!(ours.message.starts_with(&theirs.message), "{ours}, {theirs}");
                failures += 1;
            }
            (ours, theirs) => panic!("{value}: {ours:?}, {theirs:?}"),
        }
    }
    assert!(fits > 1000 && failures > 1000, "{fits}, {failures}");
}

#[test]
fn keys_are_read_as_serde_json_reads_them() {
    fn compare<K: DeserializeOwned + Ord + Debug>(map: &Value) {
        let theirs = mcp_widget_protocol::decode::<BTreeMap<K, u8>>(map);
        assert_eq!(decode::<BTreeMap<K, u8>>(map).ok(), theirs.ok(), "{map}");
    }
    for key in ["1", "-1", "01", "+1", " 1", "1 ", "1.0", "256", "18446744073709551615", "", "true", "Point", "null"] {
        let map = json!({ key: 1 });
        for compare in [compare::<u8>, compare::<i64>, compare::<u64>, compare::<i128>, compare::<bool>] {
            compare(&map);
        }
        for compare in [compare::<Shape>, compare::<Name>, compare::<char>, compare::<Option<u8>>] {
            compare(&map);
        }
    }
}

#[test]
fn an_error_names_the_field_and_what_is_in_it() {
    let error = |value| decode::<Vec<BTreeMap<u8, Strict>>>(&value).unwrap_err().to_string();
    assert_eq!(
        error(json!([{}, { "4": { "id": 1.5 } }])),
        "`[1].4.id`: invalid type: floating point `1.5`, expected u32"
    );
    assert_eq!(error(json!([{ "x": {} }])), "`[0].x`: invalid value: string \"x\", expected u8");
    assert_eq!(error(json!(null)), "invalid type: null, expected a sequence");
}
