//! What the written rules can do to each object. It errs towards "can", so that a "cannot" is proven.

use std::sync::OnceLock;

use super::Symmetry;
use crate::base::Object;
use crate::games::puzzlescript::syntax::names::Names;
use crate::games::puzzlescript::syntax::pattern::{Cell, Commands, Modifier, Rewrite, Term};
use crate::games::puzzlescript::syntax::{Syntax, WrittenRule};

/// A property with more objects than this is not followed through the rules, since each object costs a pass over them.
const MOST_MEMBERS: usize = 32;

/// It holds counts rather than flags, so that an edit costs only the rules that it removes and adds.
#[derive(Clone)]
pub struct RuleSummary {
    /// For each object, how many terms name it, by itself or through the legend.
    naming: Vec<isize>,
    /// For each object, how many terms can put it on a board that has none.
    making: Vec<isize>,
    /// How many rules say `win`.
    winning: isize,
    /// For each of [`Symmetry::ALL`], how many rules it changes.
    asymmetric: [isize; 8],
    /// For each win condition, how many rules may remove the last of its subject. It is counted on first use.
    removing: Vec<OnceLock<isize>>,
}

impl RuleSummary {
    pub(super) fn new(syntax: &Syntax) -> Self {
        let zeros = vec![0; syntax.names.objects.len()];
        let removing = vec![OnceLock::new(); syntax.conditions.len()];
        let mut summary = Self { naming: zeros.clone(), making: zeros, winning: 0, asymmetric: [0; 8], removing };
        syntax.rules.iter().for_each(|rule| summary.count(rule.rewrite(), 1, syntax));
        summary
    }

    /// The summary of the next version of a game, which must have the same names and layers as `old`.
    pub(super) fn revised(&self, old: &Syntax, new: &Syntax) -> Self {
        let mut summary = self.clone();
        if old.conditions != new.conditions {
            summary.removing = vec![OnceLock::new(); new.conditions.len()];
        }
        let is_same = |(a, b): &(&WrittenRule, &WrittenRule)| a.hash() == b.hash();
        let head = old.rules.iter().zip(&new.rules).take_while(is_same).count();
        let (removed, added) = (&old.rules[head..], &new.rules[head..]);
        let tail = removed.iter().rev().zip(added.iter().rev()).take_while(is_same).count();
        for (rules, step) in [(removed, -1), (added, 1)] {
            rules[..rules.len() - tail].iter().for_each(|rule| summary.count(rule.rewrite(), step, new));
        }
        summary
    }

    /// Adds a rule to the counts if `step` is 1, and takes it out if that is -1.
    fn count(&mut self, rule: &Rewrite, step: isize, syntax: &Syntax) {
        self.winning += step * isize::from(rule.commands.has(Commands::WIN));
        if !Symmetry::all_keep(rule) {
            for (count, symmetry) in self.asymmetric.iter_mut().zip(Symmetry::ALL) {
                *count += step * isize::from(!symmetry.keeps(rule));
            }
        }
        for term in rule.terms() {
            term.subject.members().iter().for_each(|&object| self.naming[object] += step);
        }
        for term in terms(&rule.right).filter(|term| term.modifier != Modifier::No) {
            // A property after the arrow stands for the object that it matched before the arrow.
            if !term.subject.is_property() || term.modifier == Modifier::Random {
                let made = term.subject.members().iter().filter(|&&object| !requires(rule, object));
                made.for_each(|&object| self.making[object] += step);
            }
        }
        for (count, condition) in self.removing.iter_mut().zip(&syntax.conditions) {
            if let Some(count) = count.get_mut() {
                *count += step * isize::from(!leaves_one(rule, condition.subject.members(), &syntax.names));
            }
        }
    }

    /// Whether a rule names an object, by itself or through the legend.
    pub fn names(&self, object: Object) -> bool {
        self.naming[object] > 0
    }

    /// Whether a rule can put an object on a board that has none.
    pub fn makes(&self, object: Object) -> bool {
        self.making[object] > 0
    }

    pub fn says_win(&self) -> bool {
        self.winning > 0
    }

    /// For each of [`Symmetry::ALL`], whether it leaves every rule as it is.
    pub fn symmetries(&self) -> [bool; 8] {
        self.asymmetric.map(|count| count == 0)
    }

    /// Whether a board that has the subject of a win condition is sure to have one for ever.
    pub fn keeps_subject(&self, syntax: &Syntax, condition: usize) -> bool {
        let subject = &syntax.conditions[condition].subject;
        let objects = subject.members();
        // The parts of an aggregate can walk away from each other.
        if subject.is_aggregate() || objects.len() > MOST_MEMBERS {
            return false;
        }
        let removes = |rule: &WrittenRule| isize::from(!leaves_one(rule.rewrite(), objects, &syntax.names));
        *self.removing[condition].get_or_init(|| syntax.rules.iter().map(removes).sum()) == 0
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
