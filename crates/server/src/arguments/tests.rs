#![expect(dead_code, reason = "only the schemas of these types are used")]

use std::collections::BTreeMap;

use mcp_widget_protocol::input_schema;
use schemars::JsonSchema;
use serde_json::json;

use super::*;

#[derive(JsonSchema)]
#[serde(untagged)]
enum Key {
    Number(u32),
    Name(String),
}

#[derive(JsonSchema)]
enum Figure {
    Dot,
    Circle { radius: f64 },
    Square { side: f64 },
}

#[derive(JsonSchema)]
#[serde(tag = "kind", content = "of")]
enum Formula {
    One,
    Sum(Vec<Formula>),
    Product(Vec<Formula>),
}

#[derive(JsonSchema)]
#[serde(tag = "by")]
enum Delivery {
    Post { zip: String },
    Drone { zip: u32 },
}

#[derive(JsonSchema)]
struct Parcel {
    weight: u8,
    #[serde(flatten)]
    delivery: Option<Delivery>,
}

#[derive(JsonSchema)]
struct Labelled {
    name: String,
    #[serde(flatten)]
    others: BTreeMap<String, bool>,
}

#[derive(JsonSchema)]
struct Everything {
    count: Option<u32>,
    share: Option<f64>,
    is_open: Option<bool>,
    #[schemars(length(max = 3))]
    zip: Option<String>,
    key: Option<Key>,
    #[serde(default)]
    any: Value,
    figure: Option<Figure>,
    formula: Option<Formula>,
    parcel: Option<Parcel>,
    labelled: Option<Labelled>,
    by_year: Option<BTreeMap<u32, Parcel>>,
    #[serde(default)]
    children: Vec<Everything>,
}

fn admit<T: JsonSchema>(mut arguments: Value) -> Result<Value, String> {
    let schema = Schema::new(&input_schema::<T>(), UnknownFields::Refused).unwrap();
    schema.admit(&mut arguments).map_err(|problems| crate::handler::tool_error::lines(&problems))?;
    Ok(arguments)
}

#[test]
fn a_string_is_decoded_only_where_the_schema_takes_no_string() {
    let texts = json!({ "count": "2", "share": "0.5", "is_open": "true", "children": r#"[{"count":"3.0"}]"# });
    let decoded = json!({ "count": 2, "share": 0.5, "is_open": true, "children": [{ "count": 3 }] });
    assert_eq!(admit::<Everything>(texts), Ok(decoded));
    let by_drone = |zip: Value| json!({ "parcel": { "weight": 1, "by": "Drone", "zip": zip } });
    assert_eq!(admit::<Everything>(by_drone("7".into())), Ok(by_drone(7.into())));
    let kept = json!({ "zip": "123", "key": "7", "any": "7" });
    assert_eq!(admit::<Everything>(kept.clone()), Ok(kept));
}

#[test]
fn a_whole_float_is_an_integer() {
    assert!(admit::<Everything>(json!({ "count": 2.0 })).unwrap()["count"].is_u64());
}

#[test]
fn maps_and_untyped_values_take_any_field() {
    let arguments = json!({
        "any": { "a": { "b": 1 } },
        "labelled": { "name": "x", "urgent": true },
        "by_year": { "2031": { "weight": 1, "by": "Post", "zip": "1" } },
    });
    assert_eq!(admit::<Everything>(arguments.clone()), Ok(arguments.clone()));
    assert_eq!(admit::<Value>(arguments.clone()), Ok(arguments));
}

#[test]
fn each_mistake_is_named_by_its_path_with_what_would_be_accepted() {
    for (arguments, message) in [
        (json!({ "count": "two" }), "`count`: this must be an integer of at least 0"),
        (json!({ "count": 2.5 }), "`count`: this must be an integer of at least 0"),
        (json!({ "is_open": "1" }), "`is_open`: this must be true or false"),
        (json!({ "children": [{}, { "zip": "secret" }] }), "`children[1].zip`: this is longer than 3 characters"),
        (json!({ "key": [] }), "`key`: this must be an integer of at least 0 or a string"),
        (
            json!({ "figure": "Line" }),
            r#"`figure`: this must be "Dot" or an object with `Circle` or an object with `Square`"#,
        ),
        (json!({ "figure": { "Circle": {} } }), "`figure.Circle.radius`: this is required, and must be a number"),
        (json!({ "labelled": { "name": "x", "urgent": 3 } }), "`labelled.urgent`: this must be true or false"),
        (
            json!({ "by_year": { "2031": { "weight": 256 } } }),
            "`by_year.2031.weight`: this is greater than the maximum of 255",
        ),
        (
            json!({ "parcel": { "weight": 1, "a\nb": 2 } }),
            r"`parcel.a\nb`: there is no such field. The fields are: `weight`",
        ),
    ] {
        assert_eq!(admit::<Everything>(arguments).unwrap_err(), message);
    }
}

#[test]
fn a_mistake_at_the_bottom_of_a_recursive_enum_is_found() {
    let formula = (0..25).fold(json!({ "kind": "Two" }), |inner, _| json!({ "kind": "Product", "of": [inner] }));
    let path = format!("formula{}.kind", ".of[0]".repeat(25));
    let message = format!(r#"`{path}`: this must be one of "One", "Sum", "Product""#);
    assert_eq!(admit::<Everything>(json!({ "formula": formula })).unwrap_err(), message);
}

#[test]
fn a_keyword_that_only_the_validator_knows_still_holds() {
    let schema = json!({ "properties": { "name": { "not": { "const": "root" } } } });
    let schema = Schema::new(schema.as_object().unwrap(), UnknownFields::Refused).unwrap();
    assert_eq!(schema.check(&json!({ "name": "root" })).unwrap_err()[0].path, "name");
}
