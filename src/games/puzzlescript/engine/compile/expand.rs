//! Expands a rule into variants: one for each direction, movement and object that it leaves open.
//!
//! The order of the variants affects play, so it follows the official compiler's.

use std::collections::HashSet;
use std::hash::Hash;

use xxhash_rust::xxh3::Xxh3Default;

use super::Problem;
use crate::base::Dir;
use crate::games::puzzlescript::syntax::names::{Meaning, Names};
use crate::games::puzzlescript::syntax::pattern::{Bracket, Cell, Modifier, Motion, Rewrite, Term};

/// A rule with one direction, plain movements, and only those properties that need no choice.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Variant {
    pub forward: Dir,
    /// Whether it stands for the rule as read in the opposite direction, with the cells of each bracket reversed.
    pub is_reversed: bool,
    pub left: Vec<Bracket>,
    pub right: Vec<Bracket>,
}

/// The position of a term: the index of its bracket, of its cell, and within the cell.
type TermIndex = (usize, usize, usize);

/// A choice that a term before the arrow leaves open, and the terms after it that follow that choice.
struct Choice {
    at: TermIndex,
    options: usize,
    followers: Vec<TermIndex>,
}

/// Expands a rule into its variants, from the last to the first. `room` is how many cells may still be made, and is
/// reduced by this rule's.
///
/// One rule can have a hundred thousand variants, so each is made only when it is asked for. They come backwards
/// because of two equal variants the later one is kept.
pub fn expand(
    rule: &Rewrite,
    names: &Names,
    room: &mut usize,
) -> Result<impl Iterator<Item = Variant> + use<>, Problem> {
    let is_wide = rule.is_wide();
    let mut by_direction = Vec::new();
    for &forward in rule.run_directions() {
        let directed = Variant::for_direction(rule, forward);
        let movements = directed.movement_choices()?;
        let properties = directed.property_choices(names)?;
        let choices = || movements.iter().chain(&properties);
        let count = choices().fold(1, |count: usize, choice| count.saturating_mul(choice.options));
        let size: usize =
            directed.left.iter().chain(&directed.right).flatten().map(|cell| 1 + cell.terms.len() / 8).sum();
        *room = room.checked_sub(count.saturating_mul(size)).ok_or(Problem::TooLarge)?;
        by_direction.push((0..count).map(move |number| directed.choose(&movements, &properties, number)));
    }
    let mut seen = HashSet::new();
    Ok(by_direction.into_iter().flatten().rev().filter(move |variant| {
        let mut hasher = Xxh3Default::new();
        (is_wide.then_some(variant.forward), &variant.left, &variant.right).hash(&mut hasher);
        seen.insert(hasher.digest128())
    }))
}

fn terms(side: &[Bracket]) -> impl Iterator<Item = (TermIndex, &Term)> {
    side.iter().enumerate().flat_map(|(bracket, cells)| {
        cells.iter().enumerate().flat_map(move |(cell, Cell { terms, .. })| {
            terms.iter().enumerate().map(move |(index, term)| ((bracket, cell, index), term))
        })
    })
}

fn term_at(side: &mut [Bracket], (bracket, cell, index): TermIndex) -> &mut Term {
    &mut side[bracket][cell].terms[index]
}

fn share_cell(a: TermIndex, b: TermIndex) -> bool {
    (a.0, a.1) == (b.0, b.1)
}

/// The index of the item that fits, if exactly one does.
fn only<T>(items: &[T], fits: impl Fn(&T) -> bool) -> Option<usize> {
    let first = items.iter().position(&fits)?;
    (!items[first + 1..].iter().any(fits)).then_some(first)
}

impl Variant {
    fn for_direction(rule: &Rewrite, forward: Dir) -> Self {
        let side = |side: &[Bracket]| {
            side.iter().map(|cells| cells.iter().map(|cell| plain_cell(cell, forward)).collect()).collect()
        };
        let mut variant = Self { forward, is_reversed: false, left: side(&rule.left), right: side(&results(rule)) };
        // A reversed rule often equals its variant for the opposite direction, and then only one of the two runs.
        if matches!(forward, Dir::Up | Dir::Left) && !rule.left.iter().flatten().any(|cell| cell.is_ellipsis) {
            variant.forward = forward.opposite();
            variant.is_reversed = true;
            variant.left.iter_mut().chain(&mut variant.right).for_each(|bracket| bracket.reverse());
        }
        variant
    }

    fn movement_choices(&self) -> Result<Vec<Choice>, Problem> {
        let options = |term: &Term| term.modifier.choices(self.forward).len();
        let mut open: Vec<_> = terms(&self.left).filter(|(_, term)| options(term) > 0).collect();
        open.sort_by_key(|&((bracket, cell, _), _)| std::cmp::Reverse((bracket, cell)));
        let mut choices: Vec<_> =
            open.iter().map(|&(at, term)| Choice { at, options: options(term), followers: Vec::new() }).collect();
        for (at, term) in terms(&self.right).filter(|(_, term)| options(term) > 0) {
            let leader = open
                .iter()
                .position(|&(other, same)| same == term && share_cell(at, other))
                .or_else(|| only(&open, |&(_, same)| same == term))
                .or_else(|| only(&open, |(_, other)| other.modifier == term.modifier));
            choices[leader.ok_or(Problem::AmbiguousMovement(term.modifier))?].followers.push(at);
        }
        Ok(choices)
    }

    fn property_choices(&self, names: &Names) -> Result<Vec<Choice>, Problem> {
        let properties = |side| {
            terms(side)
                .filter(|(_, term)| term.subject.is_property() && term.modifier != Modifier::Random)
                .collect::<Vec<_>>()
        };
        let mut open = properties(&self.left);
        let results = properties(&self.right);
        let beside = |open: &[(TermIndex, &Term)], at, subject: &Meaning| {
            open.iter().position(|(other, same)| same.subject == *subject && share_cell(at, *other))
        };
        let moved_properties: Vec<_> = results
            .iter()
            .filter(|(at, term)| beside(&open, *at, &term.subject).is_none())
            .map(|(_, term)| &term.subject)
            .collect();
        let needs_choice =
            |subject: &Meaning| moved_properties.contains(&subject) || names.common_layer(subject.members()).is_none();
        open.retain(|(_, term)| needs_choice(&term.subject));
        let mut choices: Vec<_> = open
            .iter()
            .map(|&(at, term)| Choice { at, options: term.subject.members().len(), followers: Vec::new() })
            .collect();
        for (at, Term { subject, .. }) in results.into_iter().filter(|(_, term)| needs_choice(&term.subject)) {
            let leader = beside(&open, at, subject).or_else(|| only(&open, |(_, same)| same.subject == *subject));
            choices[leader.ok_or_else(|| Problem::AmbiguousProperty(subject.clone()))?].followers.push(at);
        }
        Ok(choices)
    }

    /// Makes the variant with a given number. `number` is read as one digit for each choice, with the last choice in
    /// the lowest digit.
    fn choose(&self, movements: &[Choice], properties: &[Choice], mut number: usize) -> Self {
        let mut variant = self.clone();
        let mut settle = |choice: &Choice, make: &dyn Fn(&mut Term, usize)| {
            make(term_at(&mut variant.left, choice.at), number % choice.options);
            choice.followers.iter().for_each(|&at| make(term_at(&mut variant.right, at), number % choice.options));
            number /= choice.options;
        };
        for choice in properties.iter().rev() {
            settle(choice, &|term, option| term.subject = Meaning::Object(term.subject.members()[option]));
        }
        for choice in movements.iter().rev() {
            settle(choice, &|term, option| {
                term.modifier = Modifier::Going(term.modifier.choices(self.forward)[option])
            });
        }
        variant
    }
}

/// The right side of a rule, without the `no` terms that merely repeat the left side's. Dropping them affects play
/// where brackets share a cell, so this follows the official compiler exactly, even in skipping the term after each one
/// that it drops.
fn results(rule: &Rewrite) -> Vec<Bracket> {
    let mut right = rule.right.clone();
    for (before, after) in rule.left.iter().flatten().zip(right.iter_mut().flatten()) {
        let mut has_dropped = false;
        after.terms.retain(|term| {
            has_dropped = !has_dropped && term.modifier == Modifier::No && before.terms.contains(term);
            !has_dropped
        });
    }
    right
}

/// A copy of a cell with its arrows made absolute, and its aggregates and excluded properties replaced by their
/// objects.
fn plain_cell(cell: &Cell, forward: Dir) -> Cell {
    let mut terms = Vec::new();
    let mut appended = Vec::new();
    for Term { modifier, subject } in &cell.terms {
        let modifier = match *modifier {
            Modifier::Relative(arrow) => Modifier::Going(Motion::ALL[turned(arrow, forward) as usize]),
            other => other,
        };
        let mut members = subject.members().iter().map(|&member| Term { modifier, subject: Meaning::Object(member) });
        match subject {
            Meaning::Aggregate(_) => {
                terms.extend(members.next());
                appended.extend(members);
            }
            _ if modifier == Modifier::No => terms.extend(members),
            _ => terms.push(Term { modifier, subject: subject.clone() }),
        }
    }
    terms.append(&mut appended);
    Cell { terms, ..*cell }
}

/// The absolute direction of an arrow in a rule that is read towards `forward`. `arrow` is its direction in a rule that
/// is read to the right.
pub fn turned(arrow: Dir, forward: Dir) -> Dir {
    match arrow {
        Dir::Right => forward,
        Dir::Left => forward.opposite(),
        Dir::Down => forward.clockwise(),
        Dir::Up => forward.clockwise().opposite(),
    }
}
