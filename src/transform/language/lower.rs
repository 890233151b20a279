//! Lowers a rule as it was written into steps, which say what each cell must hold and how it changes.

use super::script::{Placement, Rewrite, Step, Wanted};
use super::{PLAYER_OVERWRITTEN, TRANSFORM_SYNTAX};
use crate::base::words::{count, quoted};
use crate::base::{Dir, Finding, Object, Spanned, TextRange};
use crate::model::{ObjectGroup, Quantifier, Vocabulary};

pub struct Cell {
    pub is_ellipsis: bool,
    pub terms: Vec<Term>,
}

pub struct Term {
    pub prefix: Option<Prefix>,
    pub group: ObjectGroup,
    pub range: TextRange,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Prefix {
    No,
    Random,
}

type Bracket = Spanned<Vec<Cell>>;

impl Term {
    fn is_absence(&self) -> bool {
        (self.prefix == Some(Prefix::No)) != (self.group.quantifier == Quantifier::None)
    }

    /// Splits the term into sets of objects. The term stands for one object of each set.
    fn parts(&self) -> impl Iterator<Item = &[Object]> {
        self.group.members.chunks(if self.group.quantifier == Quantifier::All { 1 } else { usize::MAX })
    }
}

fn refuse(range: TextRange, message: impl Into<String>) -> Box<Finding> {
    Box::new(Finding::new(&TRANSFORM_SYNTAX, range, message))
}

/// Lowers a rule. Returns a copy of it for each distinct direction, and a warning if it can overwrite the player.
pub fn lower(
    left: &[Bracket],
    right: &[Bracket],
    directions: &[Dir],
    probability: f64,
    vocabulary: Option<&Vocabulary>,
) -> Result<(Vec<Rewrite>, Option<Finding>), Box<Finding>> {
    let mut lowering = Lowering { left, moved_properties: Vec::new(), vocabulary, warning: None };
    let mut brackets: Vec<Vec<Step>> =
        left.iter().zip(right).map(|(before, after)| lowering.bracket(before, after)).collect::<Result<_, _>>()?;
    for wanted in brackets.iter_mut().flatten().flat_map(|step| &mut step.wanted) {
        wanted.binding = lowering.moved_properties.iter().position(|members| *members == wanted.members);
    }
    let has_ellipsis = brackets.iter().flatten().any(|step| step.follows_ellipsis);
    let is_wide = brackets.iter().any(|steps| steps.len() > 1);
    let mut rules = Vec::new();
    for &forward in &directions[..if is_wide { directions.len() } else { 1 }] {
        let mut rule =
            Rewrite { forward, probability, brackets: brackets.clone(), bindings: lowering.moved_properties.len() };
        // A rule that is reversed can equal its copy for the opposite direction, and then only one of the two is kept.
        if matches!(forward, Dir::Up | Dir::Left) && !has_ellipsis {
            rule.forward = forward.opposite();
            rule.brackets.iter_mut().for_each(|steps| steps.reverse());
        }
        if !rules.contains(&rule) {
            rules.push(rule);
        }
    }
    Ok((rules, lowering.warning))
}

struct Lowering<'a> {
    left: &'a [Bracket],
    /// The members of each property that moves to another cell.
    moved_properties: Vec<Vec<Object>>,
    vocabulary: Option<&'a Vocabulary>,
    warning: Option<Finding>,
}

impl Lowering<'_> {
    fn bracket(&mut self, before: &Bracket, after: &Bracket) -> Result<Vec<Step>, Box<Finding>> {
        let (cells, results) = (&before.value, &after.value);
        if cells.len() != results.len() {
            return Err(refuse(
                after.range,
                format!(
                    "this bracket has {}, but its match before the arrow has {}",
                    count(results.len(), "cell"),
                    cells.len()
                ),
            ));
        }
        if cells[0].is_ellipsis
            || cells[cells.len() - 1].is_ellipsis
            || cells.iter().zip(results).any(|(cell, result)| cell.is_ellipsis != result.is_ellipsis)
        {
            return Err(refuse(
                before.range,
                "an ellipsis needs a cell on each side, and the same place after the arrow",
            ));
        }
        let steps = (0..cells.len()).filter(|&at| !cells[at].is_ellipsis);
        steps
            .map(|at| {
                Ok(Step {
                    follows_ellipsis: at > 0 && cells[at - 1].is_ellipsis,
                    ..self.step(&cells[at], &results[at])?
                })
            })
            .collect()
    }

    fn step(&mut self, before: &Cell, after: &Cell) -> Result<Step, Box<Finding>> {
        let mut step = Step::default();
        if let Some(term) = before
            .terms
            .iter()
            .chain(&after.terms)
            .find(|term| term.is_absence() && term.group.quantifier == Quantifier::All)
        {
            return Err(refuse(
                term.range,
                format!("{} is several objects at once, so `no` cannot exclude it", quoted(&term.group.name)),
            ));
        }
        for term in &before.terms {
            match term.prefix {
                Some(Prefix::Random) => {
                    return Err(refuse(term.range, "`random` places an object, so it can only stand after the arrow"));
                }
                _ if term.is_absence() => step.unwanted.extend(&term.group.members),
                _ => step.wanted.extend(term.parts().map(|members| Wanted {
                    members: members.into(),
                    binding: None,
                    is_kept: false,
                })),
            }
        }
        for term in &after.terms {
            if term.is_absence() {
                step.removed.extend(term.group.members.iter().filter(|member| !step.unwanted.contains(member)));
                continue;
            }
            for members in term.parts() {
                let is_random = term.prefix == Some(Prefix::Random);
                if let Some(same) = step.wanted.iter_mut().find(|wanted| wanted.members == members && !is_random) {
                    same.is_kept = true;
                    continue;
                }
                step.placed.push(if is_random || members.len() == 1 {
                    Placement::OneOf(members.into())
                } else {
                    self.bind(term)?
                });
                self.check_player(&step, term, members);
            }
        }
        Ok(step)
    }

    fn bind(&mut self, term: &Term) -> Result<Placement, Box<Finding>> {
        let terms = self.left.iter().flat_map(|bracket| &bracket.value).flat_map(|cell| &cell.terms);
        if terms.filter(|other| !other.is_absence() && other.group.members == term.group.members).count() != 1 {
            let name = quoted(&term.group.name);
            return Err(refuse(
                term.range,
                format!("which {name} is meant? Name it exactly once before the arrow, or write `random` before it"),
            ));
        }
        Ok(Placement::Bound(
            self.moved_properties.iter().position(|members| *members == term.group.members).unwrap_or_else(|| {
                self.moved_properties.push(term.group.members.clone());
                self.moved_properties.len() - 1
            }),
        ))
    }

    fn check_player(&mut self, step: &Step, term: &Term, members: &[Object]) {
        let Some(Vocabulary { layers, player, .. }) = self.vocabulary else { return };
        let is_at_risk = |&part: &Object| {
            let is_rival = |&object: &Object| layers[object] == layers[part];
            members.iter().any(|member| is_rival(member) && !player.contains(member))
                && !step.unwanted.contains(&part)
                && !step.wanted.iter().any(|wanted| wanted.members.iter().all(is_rival))
        };
        if player.iter().any(is_at_risk) {
            let message = format!(
                "this can put {} where the player is; add `No Obstacle` to its cell before the arrow",
                quoted(&term.group.name)
            );
            self.warning.get_or_insert(Finding::new(&PLAYER_OVERWRITTEN, term.range, message));
        }
    }
}
