//! What can be wrong with a rule once it is expanded, and the finding for each.

use super::{MOST_CELLS, MOST_RIGID_GROUPS};
use crate::base::words::{quoted, thousands};
use crate::base::{Finding, Object};
use crate::games::puzzlescript::syntax::WrittenRule;
use crate::games::puzzlescript::syntax::errors::{
    AMBIGUOUS_MOVEMENT, AMBIGUOUS_PROPERTY, GAME_LIMIT, LAYER_CLASH, REDUNDANT, RULE_IGNORED,
};
use crate::games::puzzlescript::syntax::names::{Meaning, Names};
use crate::games::puzzlescript::syntax::official::{REFUSES, warned};
use crate::games::puzzlescript::syntax::pattern::Modifier;

#[derive(Clone, Debug)]
pub enum Problem {
    TooLarge,
    TooRigid,
    AmbiguousProperty(Meaning),
    AmbiguousMovement(Modifier),
    /// The rule would put both in one cell.
    Clash([Meaning; 2]),
    /// The rule asks for both in one cell.
    Overlap([Meaning; 2]),
    PlacedAndRemoved(Object),
    WantedAndUnwanted {
        object: Object,
        /// Whether other variants ask for two objects of one layer, which is an error for the official compiler.
        has_overlap: bool,
    },
    /// A property includes an object that its cell excludes. The rule still runs for the other objects.
    PartlyExcluded(Object),
}

impl Problem {
    pub fn finding(&self, rule: &WrittenRule, names: &Names) -> Finding {
        let object = |&object: &Object| quoted(&names.objects[object].name);
        let name = |meaning: &Meaning| match meaning {
            Meaning::Property(name, _) => quoted(name),
            _ => object(&meaning.members()[0]),
        };
        let place = |fits: &dyn Fn(Modifier, &Meaning) -> bool| {
            rule.results()
                .rfind(|term| fits(term.value.modifier, &term.value.subject))
                .map_or(rule.range, |term| term.range)
        };
        let (lint, range, message) = match self {
            Self::TooLarge => (
                &GAME_LIMIT,
                rule.range,
                format!("with this rule the game expands past the limit of {} cells", thousands(MOST_CELLS as u64)),
            ),
            Self::TooRigid => (&GAME_LIMIT, rule.range, format!("only {MOST_RIGID_GROUPS} groups can be rigid")),
            Self::AmbiguousProperty(property) => (
                &AMBIGUOUS_PROPERTY,
                place(&|_, subject| subject == property),
                format!(
                    "which {} is meant? Before the arrow it must stand in the same cell, or exactly once",
                    name(property)
                ),
            ),
            Self::AmbiguousMovement(word) => (
                &AMBIGUOUS_MOVEMENT,
                place(&|modifier, _| modifier == *word),
                format!(
                    "which way is `{}`? Before the arrow it must stand on the same object, or exactly once",
                    word.word()
                ),
            ),
            Self::Clash([a, b]) => (
                &LAYER_CLASH,
                place(&|_, subject| subject == b),
                format!("{} and {} share a layer, so the rule cannot put both in one cell", name(a), name(b)),
            ),
            Self::Overlap([a, b]) => (
                &LAYER_CLASH,
                rule.range,
                format!("{} and {} share a layer, so this rule can never match", name(a), name(b)),
            ),
            Self::PlacedAndRemoved(both) => (
                &LAYER_CLASH,
                place(&|modifier, subject| modifier == Modifier::No && subject.members().contains(both)),
                format!("this cell both places and removes {}", object(both)),
            ),
            Self::WantedAndUnwanted { object: both, has_overlap } => {
                let problem =
                    format!("this rule can never match: one cell asks for {} and for its absence", object(both));
                if !has_overlap {
                    return warned(&RULE_IGNORED, rule.range, problem);
                }
                (&RULE_IGNORED, rule.range, format!("{problem} {REFUSES}"))
            }
            Self::PartlyExcluded(both) => {
                let includes = |meaning: &Meaning| meaning.is_property() && meaning.members().contains(both);
                let property = rule.uses().find(|name| includes(&names.all[name.value].meaning));
                let problem = format!(
                    "a cell asks for a property and excludes its member {}, so the rule runs only for the others",
                    object(both)
                );
                return warned(&REDUNDANT, property.map_or(rule.range, |name| name.range), problem);
            }
        };
        Finding::new(lint, range, message)
    }
}
