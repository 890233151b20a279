//! Turns a rule into its plain copies: one for each direction, movement and object that it leaves open.
//!
//! The order of the copies decides play, so it is the official compiler's.

use std::collections::HashSet;

use super::Problem;
use crate::base::Dir;
use crate::games::puzzlescript::syntax::names::{Meaning, Names};
use crate::games::puzzlescript::syntax::pattern::{Bracket, Cell, Modifier, Motion, Rewrite, Term};

/// A rule with one direction, plain movements, and only those properties that need no choice.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Variant {
    pub forward: Dir,
    pub left: Vec<Bracket>,
    pub right: Vec<Bracket>,
}

/// A term's bracket, cell, and index in the cell.
type Spot = (usize, usize, usize);

/// A choice that a term before the arrow leaves open, and the terms after it that follow that choice.
struct Choice {
    spot: Spot,
    options: usize,
    followers: Vec<Spot>,
}

/// `room` is how many cells may still be made.
pub fn expand(rule: &Rewrite, names: &Names, room: &mut usize) -> Result<Vec<Variant>, Problem> {
    let is_wide = rule.left.iter().any(|bracket| bracket.len() > 1);
    let is_relative = terms(&rule.left).chain(terms(&rule.right)).any(|(_, term)| term.modifier.is_relative());
    let directions = if rule.directions.is_empty() { &Dir::ALL } else { rule.directions.as_slice() };
    let mut variants = Vec::new();
    for &forward in &directions[..if is_wide || is_relative { directions.len() } else { 1 }] {
        let pointed = Variant::pointing(rule, forward);
        let (movements, properties) = (pointed.movement_choices()?, pointed.property_choices(names)?);
        let choices = || movements.iter().chain(&properties);
        let count = choices().fold(1, |count: usize, choice| count.saturating_mul(choice.options));
        let size: usize =
            pointed.left.iter().chain(&pointed.right).flatten().map(|cell| 1 + cell.terms.len() / 8).sum();
        *room = room.checked_sub(count.saturating_mul(size)).ok_or(Problem::TooLarge)?;
        variants.extend((0..count).map(|number| pointed.choose(&movements, &properties, number)));
    }
    // Of two copies that read alike, the later one stays.
    let mut seen = HashSet::new();
    let is_kept: Vec<_> = variants
        .iter()
        .rev()
        .map(|variant| seen.insert((is_wide.then_some(variant.forward), &variant.left, &variant.right)))
        .collect();
    Ok(variants
        .into_iter()
        .zip(is_kept.into_iter().rev())
        .filter_map(|(variant, is_kept)| is_kept.then_some(variant))
        .collect())
}

fn terms(side: &[Bracket]) -> impl Iterator<Item = (Spot, &Term)> {
    side.iter().enumerate().flat_map(|(bracket, cells)| {
        cells.iter().enumerate().flat_map(move |(cell, Cell { terms, .. })| {
            terms.iter().enumerate().map(move |(index, term)| ((bracket, cell, index), term))
        })
    })
}

fn term_at(side: &mut [Bracket], (bracket, cell, index): Spot) -> &mut Term {
    &mut side[bracket][cell].terms[index]
}

fn share_cell(a: Spot, b: Spot) -> bool {
    (a.0, a.1) == (b.0, b.1)
}

/// The index of the one item that fits.
fn only<T>(items: &[T], fits: impl Fn(&T) -> bool) -> Option<usize> {
    let first = items.iter().position(&fits)?;
    (!items[first + 1..].iter().any(fits)).then_some(first)
}

impl Variant {
    fn pointing(rule: &Rewrite, forward: Dir) -> Self {
        let side = |side: &[Bracket]| {
            side.iter().map(|cells| cells.iter().map(|cell| plain_cell(cell, forward)).collect()).collect()
        };
        let mut variant = Self { forward, left: side(&rule.left), right: side(&results(rule)) };
        // Turned round, a rule often equals its opposite, and then only one of the two runs.
        if matches!(forward, Dir::Up | Dir::Left) && !rule.left.iter().flatten().any(|cell| cell.is_ellipsis) {
            variant.forward = forward.opposite();
            variant.left.iter_mut().chain(&mut variant.right).for_each(|bracket| bracket.reverse());
        }
        variant
    }

    fn movement_choices(&self) -> Result<Vec<Choice>, Problem> {
        let options = |term: &Term| term.modifier.choices(self.forward).len();
        let mut open: Vec<_> = terms(&self.left).filter(|(_, term)| options(term) > 0).collect();
        open.sort_by_key(|&((bracket, cell, _), _)| std::cmp::Reverse((bracket, cell)));
        let mut choices: Vec<_> =
            open.iter().map(|&(spot, term)| Choice { spot, options: options(term), followers: Vec::new() }).collect();
        for (spot, term) in terms(&self.right).filter(|(_, term)| options(term) > 0) {
            let leader = open
                .iter()
                .position(|&(other, same)| same == term && share_cell(spot, other))
                .or_else(|| only(&open, |&(_, same)| same == term))
                .or_else(|| only(&open, |(_, other)| other.modifier == term.modifier));
            choices[leader.ok_or(Problem::AmbiguousMovement(term.modifier))?].followers.push(spot);
        }
        Ok(choices)
    }

    fn property_choices(&self, names: &Names) -> Result<Vec<Choice>, Problem> {
        let properties = |side| {
            terms(side)
                .filter(|(_, term)| term.subject.is_property() && term.modifier != Modifier::Random)
                .collect::<Vec<_>>()
        };
        let (mut open, results) = (properties(&self.left), properties(&self.right));
        let beside = |open: &[(Spot, &Term)], spot, subject: &Meaning| {
            open.iter().position(|(other, same)| same.subject == *subject && share_cell(spot, *other))
        };
        let travelling: Vec<_> = results
            .iter()
            .filter(|(spot, term)| beside(&open, *spot, &term.subject).is_none())
            .map(|(_, term)| &term.subject)
            .collect();
        let needs_choice =
            |subject: &Meaning| travelling.contains(&subject) || names.common_layer(subject.members()).is_none();
        open.retain(|(_, term)| needs_choice(&term.subject));
        let mut choices: Vec<_> = open
            .iter()
            .map(|&(spot, term)| Choice { spot, options: term.subject.members().len(), followers: Vec::new() })
            .collect();
        for (spot, Term { subject, .. }) in results.into_iter().filter(|(_, term)| needs_choice(&term.subject)) {
            let leader = beside(&open, spot, subject).or_else(|| only(&open, |(_, same)| same.subject == *subject));
            choices[leader.ok_or_else(|| Problem::AmbiguousProperty(subject.clone()))?].followers.push(spot);
        }
        Ok(choices)
    }

    /// `number` holds a digit for each choice, the last choice's lowest.
    fn choose(&self, movements: &[Choice], properties: &[Choice], mut number: usize) -> Self {
        let mut variant = self.clone();
        let mut settle = |choice: &Choice, make: &dyn Fn(&mut Term, usize)| {
            make(term_at(&mut variant.left, choice.spot), number % choice.options);
            choice.followers.iter().for_each(|&spot| make(term_at(&mut variant.right, spot), number % choice.options));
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

/// The right side without the exclusions that merely repeat the left side's. That shows where brackets share a cell, so it
/// follows the official compiler even in passing over the term after each one that it drops.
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

/// The cell with absolute arrows, and with aggregates and excluded properties spelled out.
fn plain_cell(cell: &Cell, forward: Dir) -> Cell {
    let (mut terms, mut appended) = (Vec::new(), Vec::new());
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

/// Where an arrow points once its rule is read in another direction than to the right.
fn turned(arrow: Dir, forward: Dir) -> Dir {
    match arrow {
        Dir::Right => forward,
        Dir::Left => forward.opposite(),
        Dir::Down => forward.clockwise(),
        Dir::Up => forward.clockwise().opposite(),
    }
}
