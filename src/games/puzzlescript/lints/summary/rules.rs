//! What the written rules can do to each object. It errs towards "can", so that a "cannot" is proven.

use std::collections::HashSet;
use std::sync::{Arc, OnceLock};

use super::Symmetry;
use crate::base::Object;
use crate::games::puzzlescript::syntax::Syntax;
use crate::games::puzzlescript::syntax::names::{Meaning, Names};
use crate::games::puzzlescript::syntax::pattern::{Cell, Commands, Modifier, Rewrite, Term};

/// A property with more objects than this is not followed through the rules, since each object costs a pass over them.
const MOST_MEMBERS: usize = 32;

pub struct RuleSummary {
    /// For each object, whether a rule names it, by itself or through the legend.
    pub is_named: Vec<bool>,
    /// For each object, whether a rule can put it on a board that has none.
    pub is_made: Vec<bool>,
    pub says_win: bool,
    /// The symmetries that leave every rule as it is.
    pub symmetries: Vec<Symmetry>,
    /// For each win condition, the answer of [`Self::keeps_subject`].
    keeps_subject: Vec<OnceLock<bool>>,
}

impl RuleSummary {
    pub(super) fn new(syntax: &Syntax) -> Self {
        let nothing = vec![false; syntax.names.objects.len()];
        let mut summary = Self {
            is_named: nothing.clone(),
            is_made: nothing,
            says_win: false,
            symmetries: Symmetry::ALL.into(),
            keeps_subject: vec![OnceLock::new(); syntax.conditions.len()],
        };
        let mut seen_properties = HashSet::new();
        for rule in syntax.rules.iter().map(|rule| rule.rewrite()) {
            summary.says_win |= rule.commands.has(Commands::WIN);
            if !Symmetry::all_keep(rule) {
                summary.symmetries.retain(|symmetry| symmetry.keeps(rule));
            }
            for Term { subject, .. } in terms(&rule.left).chain(terms(&rule.right)) {
                // A large property may be named by thousands of rules.
                let is_seen = matches!(subject, Meaning::Property(_, members)
                    if members.len() > MOST_MEMBERS && !seen_properties.insert(Arc::as_ptr(members)));
                if !is_seen {
                    subject.members().iter().for_each(|&object| summary.is_named[object] = true);
                }
            }
            for term in terms(&rule.right).filter(|term| term.modifier != Modifier::No) {
                // A property after the arrow stands for the object that it matched before the arrow.
                if term.subject.is_property() && term.modifier != Modifier::Random {
                    continue;
                }
                for &object in term.subject.members() {
                    summary.is_made[object] = summary.is_made[object] || !requires(rule, object);
                }
            }
        }
        summary
    }

    /// Whether a board that has the subject of a win condition is sure to have one for ever.
    pub fn keeps_subject(&self, syntax: &Syntax, condition: usize) -> bool {
        *self.keeps_subject[condition].get_or_init(|| {
            let subject = &syntax.conditions[condition].subject;
            let objects = subject.members();
            // The parts of an aggregate can walk away from each other.
            !subject.is_aggregate()
                && objects.len() <= MOST_MEMBERS
                && syntax.rules.iter().all(|rule| leaves_one(rule.rewrite(), objects, &syntax.names))
        })
    }
}

fn terms(side: &[Vec<Cell>]) -> impl Iterator<Item = &Term> {
    side.iter().flatten().flat_map(|cell| &cell.terms)
}

/// The terms of a cell that stand for an object which is there.
fn present(cell: &Cell) -> impl Iterator<Item = &Term> {
    cell.terms.iter().filter(|term| !matches!(term.modifier, Modifier::No | Modifier::Random))
}

/// Whether a rule can only match a board that has an object.
fn requires(rule: &Rewrite, object: Object) -> bool {
    let mut wanted = rule.left.iter().flatten().flat_map(present);
    wanted.any(|term| !term.subject.is_property() && term.subject.members().contains(&object))
}

/// Whether a board that has one of some objects still has one after a rule.
fn leaves_one(rule: &Rewrite, objects: &[Object], names: &Names) -> bool {
    let places_one = |cell: &Cell| {
        let is_undone = cell.terms.iter().any(|term| match term.modifier {
            Modifier::No => term.subject.members().iter().any(|member| objects.contains(member)),
            modifier => modifier == Modifier::Random,
        });
        // A property is not written again, so it does not bring back what an earlier bracket took from its cell.
        let mut written = present(cell).filter(|term| !term.subject.is_property() || rule.right.len() == 1);
        !is_undone && written.any(|term| term.subject.members().iter().all(|member| objects.contains(member)))
    };
    // Brackets can share a cell, so only what the last one writes is sure to stay.
    if rule.right.last().is_some_and(|bracket| bracket.iter().any(places_one)) {
        return true;
    }
    let cells = rule.left.iter().flatten().zip(rule.right.iter().flatten());
    let mut changed = cells.filter(|(before, after)| before != after);
    changed.all(|(before, after)| objects.iter().all(|&object| !may_remove(before, after, object, names)))
}

/// Whether rewriting a cell can take an object out of it.
fn may_remove(before: &Cell, after: &Cell, object: Object, names: &Names) -> bool {
    let layer = names.layer(object);
    let covers = |term: &Term| term.subject.members().contains(&object);
    let count = |cell, term: &Term| present(cell).filter(|other| other.subject == term.subject).count();
    let is_dropped = || present(before).any(|term| covers(term) && count(after, term) < count(before, term));
    let overwrites = |term: &Term| match term.modifier {
        Modifier::No => covers(term),
        modifier => {
            term.subject.members().iter().any(|&member| names.layer(member) == layer)
                && (modifier == Modifier::Random || count(before, term) < count(after, term))
        }
    };
    let rules_out = |term: &Term| match term.modifier {
        Modifier::No => covers(term),
        _ => !covers(term) && names.common_layer(term.subject.members()) == Some(layer),
    };
    (is_dropped() || after.terms.iter().any(overwrites)) && !before.terms.iter().any(rules_out)
}
