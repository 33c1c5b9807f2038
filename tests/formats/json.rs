use crate::support::{contents, dlx, error, labels, read, spellings};
use excover::format::{Document, Target};
use excover::{Builder, Problem};

const VERSION_1: &str = include_str!("../fixtures/problem-v1.json");

#[test]
fn version_1_is_read_and_written_as_it_always_was() {
    let mut builder = Builder::new();
    builder.primary(["early", "late"]);
    builder.primary(["ann"]).times(0..=2);
    builder.primary(["bob"]).times(1..);
    builder.secondary(["van"]);
    builder.option("Ann opens", ["early"]).color("van", "north").item("ann").cost(3);
    builder.option("Ann closes", ["late", "ann"]).color("van", "south").cost(-2);
    builder.option("Bob closes", ["late", "bob"]);
    let fixture: serde_json::Value = serde_json::from_str(VERSION_1).unwrap();
    assert_eq!(serde_json::to_value(builder.build().unwrap()).unwrap(), fixture);

    let problem: Problem<String, String> = serde_json::from_str(VERSION_1).unwrap();
    assert_eq!(serde_json::to_value(&problem).unwrap(), fixture);
    assert_eq!(contents(read(VERSION_1).problem()), contents(&problem));
}

#[test]
fn items_and_choices_may_be_of_any_type() {
    #[derive(Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
    enum Item {
        Cell { item: u8, color: u8 },
        Pair(u8, u8),
    }
    let mut builder = Builder::new();
    builder.primary([Item::Cell { item: 1, color: 2 }]).times(2);
    builder.secondary([Item::Pair(3, 4)]);
    builder.option((5, 'x'), [Item::Cell { item: 1, color: 2 }]).color(Item::Pair(3, 4), 6);
    let json = serde_json::to_string(&builder.build().unwrap()).unwrap();
    let problem: Problem<Item, (u8, char)> = serde_json::from_str(&json).unwrap();
    assert_eq!(problem.options().next().unwrap().choice(), &(5, 'x'));
    assert_eq!(serde_json::to_string(&problem).unwrap(), json);
}

#[test]
fn only_an_options_cost_gets_the_decimal_point() {
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
    struct Item {
        cost: i64,
    }
    impl std::fmt::Display for Item {
        fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
            self.cost.fmt(f)
        }
    }
    let (mut builder, mut json) = (Builder::new(), Vec::new());
    builder.primary([Item { cost: 7 }]);
    builder.option((), [Item { cost: 7 }]).cost(250);
    Target::Json.write(&builder.build().unwrap(), 2, &mut json).unwrap();
    let json = String::from_utf8(json).unwrap();
    assert!(json.contains(r#"{"items": [{"cost": 7}], "cost": 2.50}"#), "{json}");
}

#[test]
fn a_choice_may_be_left_out_only_if_it_can_be_nothing() {
    let json = r#"{"version":1,"primary":[1],"options":[[1]]}"#;
    assert_eq!(serde_json::from_str::<Problem<u32, ()>>(json).unwrap().options().len(), 1);
    let error = serde_json::from_str::<Problem<u32, u8>>(json).unwrap_err();
    assert!(error.to_string().contains("missing field `choice`"), "{error}");
}

#[test]
fn deserialising_makes_the_builders_checks() {
    let json = r#"{"version":1,"primary":[1],"options":[[1,2]]}"#;
    let error = serde_json::from_str::<Problem<u32, ()>>(json).unwrap_err();
    assert!(error.to_string().contains("undeclared item 2"), "{error}");
}

#[test]
fn files_may_use_the_short_forms_in_any_order() {
    let document = read(
        r#" { "options": [["a", 7], {"cost": 2, "colors": {"x": 1}, "items": ["a"]}],
              "bounds": [{"max": 2, "item": 7}], "secondary": ["x"], "primary": ["a", "7"],
              "version": 1 }"#,
    );
    assert_eq!(dlx(document.problem()), "a 0:2|7 | x\na 7\na x:1 |2\n");
    assert_eq!(spellings(&document)[0], r#"["a","7"]"#);
}

#[test]
fn mistakes_name_their_place_and_cause() {
    let with = |rest: &str| format!(r#"{{"version":1,"primary":["alpha"],{rest}}}"#);
    let cases = [
        (r#"{"version":3,"novelty":0}"#.into(), "version 3 of the format, which needs a newer"),
        (r#"{"primary":[],"options":[]}"#.into(), "missing field `version`"),
        (r#"{"version":1.5}"#.into(), "expected u64"),
        (with(r#""options":[{"items":["alpha"],"cost":1e17}]"#), "too large to be exact"),
        (with(r#""secondary":[]"#), "missing field `options`"),
        (with("\n\"option\":[]"), "line 2: column 9: unknown field `option`"),
        (with(r#""primary":[]"#), "duplicate field `primary`"),
        (with(r#""options":[]"#) + "{}", "trailing characters"),
        (with(r#""options":[{"items":["alpha"],"colours":{}}]"#), "unknown field `colours`"),
        (with(r#""options":[{"items":["alpha"],"cost":"1.5"}]"#), "is not a number"),
        (with(r#""options":[["alpha"],["alpah"]]"#), r#"option 1: unknown item "alpah"; did you"#),
        (with(r#""options":[["alpha","alpha"]]"#), "twice"),
        (with(r#""options":[{"items":["alpha"],"cost":null}]"#), "the cost is null"),
        (with(r#""options":[[]]"#), "no primary item"),
        (with(r#""options":[{"items":[],"colors":{"alpha":1}}]"#), "colours the primary item"),
        (with(r#""options":[{"items":[],"colors":{"x":1,"x":2}}]"#), "a colour twice"),
        (with(r#""options":[{"items":[],"colors":[["x"]]}]"#), "a pair of an item and its"),
        (with(r#""options":[],"bounds":[{"item":"x"}]"#), "is not a primary item"),
        (with(r#""options":[],"bounds":[{"item":"alpha"},{"item":"alpha"}]"#), "bounds twice"),
        (with(r#""options":[],"bounds":[{"item":"alpha","min":2,"max":1}]"#), "an empty range"),
    ];
    for (text, expected) in cases {
        assert!(error(&text).contains(expected), "{text} gave {}", error(&text));
    }
}

#[test]
fn floats_may_stand_for_whole_numbers_and_null_for_nothing() {
    let document = read(
        r#"{"version":1.0,"primary":[7.0],"secondary":null,"bounds":[{"item":7,"min":null,"max":2.0}],
            "options":[{"items":[7],"colors":null,"cost":-3e0},["7"]]}"#,
    );
    assert_eq!(dlx(document.problem()), "0:2|7\n7 |-3\n7\n");
}

fn with_choice(choice: &str) -> String {
    format!(
        r#"{{"version":1,"primary":["a"],"options":[["a"],{{"items":["a"],"choice":{choice}}}]}}"#
    )
}

#[test]
fn a_choice_is_the_options_label() {
    assert_eq!(labels(&read(&with_choice(r#""Ann \"A\"""#))), ["", "Ann \"A\""]);
    assert_eq!(labels(&read(&with_choice("[1,\n  \"a b\"]"))), ["", "[1,\"a b\"]"]);
    let latin: Vec<u8> = with_choice("\"José\"").chars().map(|c| c as u8).collect();
    assert_eq!(labels(&Document::read(&latin[..]).unwrap()), ["", "José"]);
    let long = "é€".repeat(50_000);
    assert!(labels(&read(&with_choice(&format!("\"{long}\""))))[1] == long);
}

#[test]
fn the_nesting_limit_holds_inside_a_choice() {
    let nested = |depth| with_choice(&format!("\n{}{}", "[".repeat(depth), "]".repeat(depth)));
    assert_eq!(read(&nested(125)).problem().options().len(), 2);
    assert!(error(&nested(126)).starts_with("line 2: values are nested deeper"));
}
