//! Lowers a variant of a rule into steps, which say what each cell must hold and how it changes.

use super::Problem;
use super::expand::Variant;
use crate::base::{Dir, Object};
use crate::games::puzzlescript::syntax::names::{Layer, Meaning, Names};
use crate::games::puzzlescript::syntax::pattern::{Cell, Modifier, Motion, Rewrite, Term};

/// One variant of a rule, in lowered form.
pub struct Instruction {
    pub forward: Dir,
    /// See [`Variant::is_reversed`].
    pub is_reversed: bool,
    /// For each bracket, its runs of cells. Ellipses separate one run from the next.
    pub brackets: Vec<Vec<Vec<Step>>>,
}

impl Instruction {
    pub fn steps(&self) -> impl Iterator<Item = &Step> {
        self.brackets.iter().flatten().flatten()
    }
}

/// What one cell must hold, and what then happens to it.
#[derive(Default)]
pub struct Step {
    /// For each layer that must be occupied, the objects that match.
    pub wanted: Vec<(Layer, Meaning)>,
    pub unwanted: Vec<Object>,
    pub moving: Vec<(Layer, Motion)>,
    pub still: Vec<Layer>,
    pub emptied: Vec<Layer>,
    pub removed: Vec<Object>,
    pub placed: Vec<Object>,
    pub halted: Vec<Layer>,
    pub pushed: Vec<(Layer, Motion)>,
    /// The objects that the step may set in motion.
    pub carried: Vec<Object>,
    /// The layers whose movement the step sets or clears. A rigid rule's group fails if that movement is blocked.
    pub steered: Vec<Layer>,
    /// The objects of which one is placed, at random.
    pub spawned: Vec<Object>,
    /// The layers that are pushed in a random direction.
    pub pushed_at_random: Vec<Layer>,
}

/// Why a variant can never match.
pub enum NeverMatches {
    Overlap([Meaning; 2]),
    Contradiction(Object),
}

pub fn lower(rule: &Rewrite, variant: &Variant, names: &Names) -> Result<Result<Instruction, NeverMatches>, Problem> {
    // The official compiler drops such a variant with a warning, before it sees any error in it.
    if let Some(object) = variant.left.iter().flatten().find_map(wanted_and_unwanted) {
        return Ok(Err(NeverMatches::Contradiction(object)));
    }
    let mut brackets = Vec::new();
    for (index, cells) in variant.left.iter().enumerate() {
        let mut runs = vec![Vec::new()];
        for (at, cell) in cells.iter().enumerate() {
            if cell.is_ellipsis {
                runs.push(Vec::new());
                continue;
            }
            let mut step = match Step::matching(cell, names) {
                Ok(step) => step,
                Err(never_matches) => return Ok(Err(never_matches)),
            };
            if let Some(results) = variant.right.get(index) {
                step.replace(cell, &results[at], rule.is_late, names)?;
            }
            runs.last_mut().expect("there is always a run").push(step);
        }
        runs.retain(|run| !run.is_empty());
        brackets.push(runs);
    }
    Ok(Ok(Instruction { forward: variant.forward, is_reversed: variant.is_reversed, brackets }))
}

/// An object that a cell names both with `no` and without.
pub fn wanted_and_unwanted(cell: &Cell) -> Option<Object> {
    let terms = |is_no| cell.terms.iter().filter(move |term| (term.modifier == Modifier::No) == is_no);
    let mut unwanted = terms(true).flat_map(|term| term.subject.members()).copied();
    unwanted.find(|&object| terms(false).any(|term| term.subject == Meaning::Object(object)))
}

impl Step {
    fn matching(cell: &Cell, names: &Names) -> Result<Self, NeverMatches> {
        let mut step = Self::default();
        for Term { modifier, subject } in &cell.terms {
            let layer = names.layer(subject.members()[0]);
            if *modifier == Modifier::No {
                step.unwanted.extend(subject.members());
                continue;
            }
            if let Some((_, other)) = step.wanted.iter().find(|(taken, _)| *taken == layer) {
                return Err(NeverMatches::Overlap([other.clone(), subject.clone()]));
            }
            step.wanted.push((layer, subject.clone()));
            match *modifier {
                Modifier::Going(motion) => step.moving.push((layer, motion)),
                Modifier::Stationary => step.still.push(layer),
                // No movement is still random when a rule tests it, so ask for two directions at once, which never
                // matches.
                Modifier::RandomDir => step.moving.extend([(layer, Motion::Up), (layer, Motion::Left)]),
                _ => {}
            }
        }
        Ok(step)
    }

    fn replace(&mut self, before: &Cell, after: &Cell, is_late: bool, names: &Names) -> Result<(), Problem> {
        let was_named = |layer| before.terms.iter().any(|term| names.layer(term.subject.members()[0]) == layer);
        let mut kept: Vec<(Layer, &Meaning)> = Vec::new();
        for Term { modifier, subject } in &after.terms {
            let members = subject.members();
            let layer = names.layer(subject.members()[0]);
            match modifier {
                Modifier::No => self.removed.extend(members),
                Modifier::Random => self.spawned.extend(members),
                _ => {
                    let spawned = self
                        .spawned
                        .iter()
                        .find(|&&object| names.layer(object) == layer)
                        .map(|&object| Meaning::Object(object));
                    if let Some(other) =
                        kept.iter().find(|(taken, _)| *taken == layer).map(|&(_, other)| other.clone()).or(spawned)
                    {
                        return Err(Problem::Clash([other, subject.clone()]));
                    }
                    kept.push((layer, subject));
                    if let Meaning::Object(object) = *subject {
                        self.emptied.push(layer);
                        self.placed.push(object);
                    }
                    // A new object does not take over the movement of what it replaces, unless the rule names that.
                    let is_new = !is_late && !was_named(layer);
                    self.steer(
                        layer,
                        members,
                        if *modifier == Modifier::None && is_new { Modifier::Stationary } else { *modifier },
                    );
                }
            }
        }
        for &(layer, _) in self.wanted.iter().filter(|(layer, _)| kept.iter().all(|(taken, _)| taken != layer)) {
            self.emptied.push(layer);
            self.steered.push(layer);
        }
        self.halted = self.steered.iter().copied().chain(self.moving.iter().map(|&(layer, _)| layer)).collect();
        self.pushed_at_random.sort_unstable();
        self.spawned.sort_by_key(|&object| names.objects[object].rank);
        self.spawned.dedup();
        Ok(())
    }

    fn steer(&mut self, layer: Layer, members: &[Object], modifier: Modifier) {
        match modifier {
            Modifier::None => return,
            Modifier::Going(motion) => self.pushed.push((layer, motion)),
            Modifier::RandomDir => self.pushed_at_random.push(layer),
            _ => {}
        }
        self.steered.push(layer);
        if !matches!(modifier, Modifier::Stationary | Modifier::Going(Motion::Action)) {
            self.carried.extend(members);
        }
    }
}
