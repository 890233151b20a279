//! A small clean kitchen, and checks on variations of it.

use std::sync::Arc;

use expect_test::Expect;

use super::{Kitchen, RecipeBooks};
use crate::base::{Source, apply_edits};
use crate::games::fixture::draw;
use crate::model::{Books, Context, Document, Game, Input};

const BOOK: &str = "
ingredients: [onion, tomato]
recipes:
  soup:
    id: soup
    name: Soup
    base_score: 20
    ingredients: [{kind: onion, form: raw}]
    steps: [{kind: cook, station: stove, seconds: 4}]
";

pub const LEVEL: &str = r##"id: stall
name: Stall
order: 1
time_limit: 120
target_score: 70
grid:
  - "o.T..V"
  - "..#..."
tiles:
  ".": {kind: floor}
  "#": {kind: wall}
  "o": {kind: floor, station: spawn_shelf, item: onion}
  "T": {kind: floor, station: stove}
  "V": {kind: floor, station: serve}
spawns: [[1, 0]]
orders: {pool: [soup], concurrent: 2, spawn_interval: [12, 15], deadline: 45}
"##;

pub fn context(book: &str) -> Context {
    Context { book: Some(RecipeBooks.load(&Input::new(Source::new("recipes.yaml", book)))), ..Context::default() }
}

pub fn level(name: &str, text: &str) -> Arc<dyn Document> {
    Kitchen.load(&Input::new(Source::new(name, text)))
}

/// Draws every finding of the level with `old` replaced, and the lines that the first fix writes.
#[track_caller]
pub fn check(old: &str, new: &str, expected: Expect) {
    check_after(None, old, new, expected);
}

/// As [`check`], in a campaign.
#[track_caller]
pub fn check_after(before: Option<&str>, old: &str, new: &str, expected: Expect) {
    assert!(LEVEL.contains(old));
    let text = LEVEL.replacen(old, new, 1);
    let context = Context { before: before.map(|before| vec![level("cart.yaml", before)]), ..context(BOOK) };
    let document = level("stall.yaml", &text);
    let findings = document.findings(&context);
    let mut drawn = draw(document.source(), &findings);
    if let Some((finding, fix)) = findings.iter().find_map(|finding| Some((finding, finding.fixes.first()?))) {
        let fixed = apply_edits(&text, &fix.edits);
        assert!(level("stall.yaml", &fixed).findings(&context).iter().all(|left| left.message != finding.message));
        drawn += &format!("fix: {}\n", fix.title);
        drawn.extend(fixed.lines().filter(|line| !text.contains(line)).map(|line| format!("{line}\n")));
    }
    expected.assert_eq(&drawn);
}
