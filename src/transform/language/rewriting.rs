//! Runs a script on a level's grid.

use super::script::{Placement, Rewrite, Script, Statement, Step};
use crate::base::words::thousands;
use crate::base::{Dir, Grid, Object, Pos, Refusal};
use crate::model::{LevelGrid, Vocabulary};
use crate::transform::chooser::Chooser;

/// How many cells one run of a script may look at.
const MOST_STEPS: usize = 20_000_000;

/// The script would look at more than [`MOST_STEPS`] cells.
#[derive(Debug)]
pub struct TooSlow;

impl From<TooSlow> for Refusal {
    fn from(_: TooSlow) -> Self {
        format!("one run of these rules is over the limit of {} steps", thousands(MOST_STEPS as u64)).into()
    }
}

pub struct Rewriter<'a> {
    grid: &'a mut LevelGrid,
    layers: &'a [usize],
    size: (usize, usize),
    editable: &'a Grid<bool>,
    chooser: &'a mut dyn Chooser,
    steps: usize,
    /// The cells of every match that has been found, one after another.
    found: Vec<u32>,
    /// For each bracket that has been matched, where its matches start in `found`, and how many there are.
    brackets: Vec<(usize, usize)>,
    partial_match: Vec<u32>,
}

/// Runs a script once. A match that would write to a cell which is not `editable` is no match.
pub fn run(
    script: &Script,
    grid: &mut LevelGrid,
    vocabulary: &Vocabulary,
    editable: &Grid<bool>,
    chooser: &mut dyn Chooser,
) -> Result<(), TooSlow> {
    let size = grid.size();
    let layers = vocabulary.layers.as_slice();
    let mut rewriter = Rewriter {
        grid,
        layers,
        size,
        editable,
        chooser,
        steps: 0,
        found: Vec::new(),
        brackets: Vec::new(),
        partial_match: Vec::new(),
    };
    script.statements.iter().try_for_each(|statement| rewriter.statement(statement))
}

impl Rewriter<'_> {
    fn statement(&mut self, Statement { draws, rules }: &Statement) -> Result<(), TooSlow> {
        for _ in 0..draws.unwrap_or(1) {
            self.found.clear();
            self.brackets.clear();
            // For each rule, the index of its first bracket in `self.brackets`, and its number of matches.
            let pool = rules.iter().map(|rule| Ok((rule, self.brackets.len(), self.find(rule)?)));
            let pool: Vec<_> = pool.collect::<Result<_, _>>()?;
            let total =
                pool.iter().try_fold(0, |total: usize, &(.., count)| total.checked_add(count)).ok_or(TooSlow)?;
            if total == 0 {
                break;
            }
            let mut drawn = draws.map(|_| self.chooser.pick(total));
            for (rule, first, count) in pool {
                let numbers = match &mut drawn {
                    None => 0..count,
                    Some(number) => std::mem::replace(number, number.wrapping_sub(count)).min(count)..count,
                };
                for number in numbers.take(if draws.is_some() { 1 } else { usize::MAX }) {
                    self.rewrite(rule, first, number)?;
                }
            }
        }
        Ok(())
    }

    fn spend(&mut self, steps: usize) -> Result<(), TooSlow> {
        self.steps += steps;
        if self.steps > MOST_STEPS { Err(TooSlow) } else { Ok(()) }
    }

    /// Records the matches of each bracket of a rule. Returns how many ways there are to take one match of each.
    fn find(&mut self, rule: &Rewrite) -> Result<usize, TooSlow> {
        let mut total = 1_usize;
        let (width, height) = self.size;
        for steps in &rule.brackets {
            self.spend(width * height)?;
            let start = self.found.len();
            for y in 0..height {
                for x in 0..width {
                    if self.fits(&steps[0], y * width + x) {
                        self.extend(steps, rule.forward, Pos::new(x, y))?;
                    }
                }
            }
            let count = (self.found.len() - start) / steps.len();
            self.brackets.push((start, count));
            total = total.checked_mul(count).ok_or(TooSlow)?;
        }
        Ok(total)
    }

    /// Records every match of `steps` that starts at `pos`, where the first step is known to fit.
    fn extend(&mut self, steps: &[Step], forward: Dir, mut pos: Pos) -> Result<(), TooSlow> {
        if steps[0].writes() && !self.editable[pos] {
            return Ok(());
        }
        let (width, height) = self.size;
        self.partial_match.push((pos.y * width + pos.x) as u32);
        match steps.get(1) {
            None => self.found.extend(&self.partial_match),
            Some(next) => loop {
                pos = pos.step(forward);
                if pos.x >= width || pos.y >= height {
                    break;
                }
                self.spend(steps.len())?;
                if self.fits(next, pos.y * width + pos.x) {
                    self.extend(&steps[1..], forward, pos)?;
                }
                if !next.follows_ellipsis {
                    break;
                }
            },
        }
        self.partial_match.pop();
        Ok(())
    }

    #[inline(always)]
    fn holds(&self, cell: usize, object: Object) -> bool {
        self.grid.get(cell, self.layers[object]) == Some(object)
    }

    #[inline(always)]
    fn fits(&self, step: &Step, cell: usize) -> bool {
        step.wanted.iter().all(|wanted| wanted.members.iter().any(|&object| self.holds(cell, object)))
            && !step.unwanted.iter().any(|&object| self.holds(cell, object))
    }

    /// Rewrites one match, unless an earlier rewrite has broken it or its rule's probability skips it.
    fn rewrite(&mut self, rule: &Rewrite, first_bracket: usize, mut number: usize) -> Result<(), TooSlow> {
        let mut places = Vec::new();
        for (steps, &(start, count)) in rule.brackets.iter().zip(&self.brackets[first_bracket..]) {
            places.extend(
                steps.iter().zip(self.found[start + number % count * steps.len()..].iter().map(|&cell| cell as usize)),
            );
            number /= count;
        }
        self.spend(4 * places.len())?;
        if !places.iter().all(|&(step, cell)| self.fits(step, cell)) || !self.chooser.happens(rule.probability) {
            return Ok(());
        }
        // Brackets can share a cell, so all objects are removed before any is placed.
        let mut bound = vec![0; rule.bindings];
        let mut taken = Vec::new();
        for &(step, cell) in &places {
            for wanted in &step.wanted {
                let Some(&object) = wanted.members.iter().find(|&&object| self.holds(cell, object)) else { continue };
                wanted.binding.into_iter().for_each(|binding| bound[binding] = object);
                taken.extend((!wanted.is_kept).then_some((cell, object)));
            }
            taken.extend(step.removed.iter().filter(|&&object| self.holds(cell, object)).map(|&object| (cell, object)));
        }
        taken.into_iter().for_each(|(cell, object)| self.grid.set(cell, self.layers[object], None));
        for (placed, cell) in
            places.iter().flat_map(|&(step, cell)| step.placed.iter().map(move |placed| (placed, cell)))
        {
            let object = match placed {
                Placement::Bound(binding) => bound[*binding],
                Placement::OneOf(members) => members[self.chooser.pick(members.len())],
            };
            self.grid.set(cell, self.layers[object], Some(object));
        }
        Ok(())
    }
}
