//! Kitchens in brief, from the tables that hovers use.

use crate::games::kitchen::syntax::kinds::{FORMS, HAZARDS, STATIONS, STEPS, TERRAINS};
use crate::games::kitchen::syntax::schema::LARGEST_SIDE;
use crate::model::{Handbook, Term};

const SUMMARY: &str = "A kitchen is a level of the cooking game Undercooked, in YAML. Cooks walk on floor between \
    stations, and serve the orders of a pool against the clock. The recipes are in a separate book. A kitchen is checked \
    but not played or solved: its stations and ingredients must be in reach, and its target score possible in its time.";

pub fn handbook() -> Handbook {
    let terms = |(kind, choices)| Term::of_choices(kind, choices);
    Handbook {
        summary: SUMMARY,
        example: include_str!("../../../../examples/kitchen/kiosk.yaml"),
        example_book: Some(include_str!("../../../../examples/kitchen/recipes.yaml")),
        terms: [("hazard", HAZARDS), ("form", FORMS), ("step", STEPS)].into_iter().flat_map(terms).collect(),
        tiles: [("terrain", TERRAINS), ("station", STATIONS)].into_iter().flat_map(terms).collect(),
        sides: [1, LARGEST_SIDE],
        ..Handbook::default()
    }
}
