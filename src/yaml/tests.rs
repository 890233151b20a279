use proptest::prelude::*;
use serde_yaml::Value as Oracle;

use super::scalar::Meaning;
use super::*;
use crate::base::Source;
use crate::testing::seeded;

fn parse(text: &str) -> Tree {
    Tree::parse(&Source::new("test.yaml", text))
}

/// The errors, each with the text that it marks, and the keys that survived.
fn recovery(text: &str) -> (Vec<String>, Vec<String>) {
    let tree = parse(text);
    let errors = tree.errors.iter().map(|error| format!("{}: {}", &text[error.range], error.message));
    (errors.collect(), tree.entries().iter().map(|entry| entry.name().to_owned()).collect())
}

fn agrees(node: &Node, oracle: &Oracle) -> bool {
    match oracle {
        Oracle::String(text) => node.text() == Some(text),
        Oracle::Null => node.meaning() == Some(Meaning::Null),
        Oracle::Bool(value) => node.meaning() == Some(Meaning::Boolean(*value)),
        Oracle::Number(number) => node.text() == Some(&number.to_string()),
        Oracle::Sequence(items) => {
            matches!(&node.kind, Kind::List { items: ours, .. } if ours.len() == items.len())
                && node.items().iter().zip(items).all(|(ours, theirs)| agrees(ours, theirs))
        }
        Oracle::Mapping(map) => {
            matches!(&node.kind, Kind::Map { entries, .. } if entries.len() == map.len())
                && node
                    .entries()
                    .iter()
                    .all(|entry| map.get(entry.name()).is_some_and(|theirs| agrees(&entry.value, theirs)))
        }
        Oracle::Tagged(_) => false,
    }
}

fn any_value() -> impl Strategy<Value = Oracle> {
    let leaf = prop_oneof![
        Just(Oracle::Null),
        any::<bool>().prop_map(Oracle::Bool),
        any::<i32>().prop_map(Oracle::from),
        "[ #SG.~*:'\"\\\\é雪😀\n-]{0,12}".prop_map(Oracle::String),
    ];
    leaf.prop_recursive(4, 32, 5, |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..5).prop_map(Oracle::Sequence),
            prop::collection::btree_map("[a-e#. ]{1,3}", inner, 0..5)
                .prop_map(|map| Oracle::Mapping(map.into_iter().map(|(key, value)| (key.into(), value)).collect())),
        ]
    })
}

const SAMPLE: &str =
    "# top\nname: 'a b' # beside\nrows:\n  - \"#S #\"\n  - \"# G#\"\nblock: |\n  #S  #\n\n  #  G#\npar:\n";

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn the_tree_agrees_with_serde_yaml(value in any_value()) {
        let block = serde_yaml::to_string(&value).unwrap();
        for text in [block.replace('\n', "\r\n"), block, serde_json::to_string(&value).unwrap()] {
            let tree = parse(&text);
            let oracle: Oracle = serde_yaml::from_str(&text).unwrap();
            prop_assert_eq!(&tree.errors, &[]);
            prop_assert!(agrees(tree.root.as_ref().unwrap(), &oracle), "{text}");
        }
    }

    #[test]
    fn any_series_of_edits_equals_a_fresh_parse(
        edits in prop::collection::vec((0..SAMPLE.len(), 0..3_usize, "[ #SG:é\"\n|-]{0,2}"), 1..6),
    ) {
        let mut source = Source::new("test.yaml", SAMPLE);
        let mut tree = Tree::parse(&source);
        for (at, removed, typed) in edits {
            let mut text = source.text().to_owned();
            text.replace_range(text.floor_char_boundary(at)..text.floor_char_boundary(at + removed), &typed);
            let next = source.revised(text);
            tree = tree.reparse(&source, &next);
            source = next;
            prop_assert_eq!(&tree, &Tree::parse(&source), "{}", source.text());
        }
    }
}

#[test]
fn an_edit_inside_a_row_needs_no_parser() {
    let source = Source::new("test.yaml", SAMPLE);
    for (old, new) in [("\"#S #\"", "\"#S~ #\""), ("#S  #", "#S#")] {
        let edited = source.revised(SAMPLE.replace(old, new));
        assert_eq!(Tree::parse(&source).patched(&source, &edited), Some(Tree::parse(&edited)));
    }
}

#[test]
fn aliases_and_merges_agree_with_serde_yaml() {
    let text = "a: &a {x: 1, y: 2}\nb: &b {x: 3, z: [4]}\nc:\n  y: 5\n  <<: [*a, *b]\nd: *b\ne: >\n  one\n  two\n";
    let mut oracle: Oracle = serde_yaml::from_str(text).unwrap();
    oracle.apply_merge().unwrap();
    assert!(agrees(&parse(text).root.unwrap(), &oracle));
}

#[test]
fn one_bad_line_hides_nothing_else() {
    let cases = [
        ("a: 1\ndif\nb: 2\n", "dif: expected `key: value` on this line"),
        ("dif\na: 1\nb: 2\n", "dif: expected `key: value` on this line"),
        ("a: \"x\nb: \"y\"\n", "\"x: this quote is never closed"),
        ("a:\n  - \"##\n  - \"##\"\nb: 2\n", "\"##: this quote is never closed"),
        ("a: [1, 2\nb: 2\n", "[1, 2: this bracket is never closed"),
        ("a: x: y\nb: 2\n", "x: y: text that contains `: ` must be in quotes"),
        ("a:\n  - \"##\n  - \"##\"# c\nb: 2\n", "\"##: this quote is never closed"),
        ("a: &x [*x]\nb: 2\n", "*x: this alias is inside the value that it names, so it would never end"),
    ];
    for (text, error) in cases {
        assert_eq!(recovery(text), (vec![error.to_owned()], vec!["a".to_owned(), "b".to_owned()]), "{text}");
    }
}

#[test]
fn a_tab_in_the_indentation_is_named() {
    let (errors, keys) = recovery("a:\n\t- x\nb: 2\n");
    assert!(errors[0].contains("indented with a tab"), "{errors:?}");
    assert_eq!(keys, ["a", "b"]);
}

#[test]
fn limits_are_named() {
    let bomb: String = (1..12).map(|n| format!("a{n}: &a{n} [{}]\n", format!("*a{}, ", n - 1).repeat(9))).collect();
    assert!(recovery(&format!("a0: &a0 x\n{bomb}")).0[0].contains("limit of 100,000 values"));
    for depth in [65, 100_000] {
        assert!(
            recovery(&format!("a: {}{}", "[".repeat(depth), "]".repeat(depth))).0[0].contains("limit of 64 levels")
        );
    }
}
