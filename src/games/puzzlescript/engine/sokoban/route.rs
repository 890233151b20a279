//! Finds some solution, by searching forwards and backwards until the two searches meet.
//!
//! A search that follows a bad plan rarely recovers, so both start again from time to time, with other plans and more
//! work. They keep what they have learned about deadlocks.

use super::board::{Board, Way};
use super::deadlocks::Deadlocks;
use super::matching::Matching;
use super::plan::{Plan, Recipe};
use super::shorten::shorten;
use super::tree::Tree;
use crate::search::{End, Stop};

/// The work for the first attempt, which settles tiny levels without the cost of a plan.
const UNPLANNED_WORK: u64 = 3_000_000;
/// The work for the first attempt with a plan. Each later attempt gets half as much again.
const FIRST_PLANNED_WORK: u64 = 1_200_000_000;
/// Each way spends about one part in this many of the work on proving deadlocks.
const PARTS_OF_WORK: u64 = 7;

const RECIPES: [Recipe; 4] = [
    Recipe { most_positions: 1500, percent_of_sources: 50, parks_near: false },
    Recipe { most_positions: 5000, percent_of_sources: 0, parks_near: false },
    Recipe { most_positions: 10_000, percent_of_sources: 80, parks_near: true },
    Recipe { most_positions: 20_000, percent_of_sources: 25, parks_near: true },
];

pub fn find<const W: usize>(board: &Board<W>) -> Result<End, Stop> {
    let mut pushes = Knowledge::new(board, Way::Push)?;
    if pushes.matching.pushes_left(board.crates).is_none() {
        return Ok(End::Exhausted);
    }
    let mut pulls = Knowledge::new(board, Way::Pull)?;
    let mut recipe = None;
    let mut work = UNPLANNED_WORK;
    let mut attempts = 0;
    loop {
        if let Some(end) = attempt(board, pushes.tree(recipe)?, pulls.tree(recipe)?, work)? {
            return Ok(end);
        }
        recipe = Some(RECIPES[attempts % RECIPES.len()]);
        work = FIRST_PLANNED_WORK.max(work + work / 2);
        attempts += 1;
    }
}

/// What the searches of one way keep from one attempt to the next.
struct Knowledge<'a, const W: usize> {
    board: &'a Board<'a, W>,
    way: Way,
    matching: Matching<'a, W>,
    deadlocks: Deadlocks<'a, W>,
}

impl<'a, const W: usize> Knowledge<'a, W> {
    fn new(board: &'a Board<'a, W>, way: Way) -> Result<Self, Stop> {
        let matching = Matching::new(board, way)?;
        Ok(Self { board, way, deadlocks: Deadlocks::new(board, way, matching.live, PARTS_OF_WORK), matching })
    }

    fn tree(&mut self, recipe: Option<Recipe>) -> Result<Tree<'a, '_, W>, Stop> {
        let plan = match recipe {
            Some(recipe) => Plan::new(self.board, self.way, recipe)?,
            None => Plan::unordered(self.board.goals(self.way)),
        };
        Tree::new(self.board, self.way, plan, &mut self.matching, &mut self.deadlocks)
    }
}

/// Shares some work between two searches. Returns `None` if it is not enough to settle the level.
fn attempt<'a, 'b, const W: usize>(
    board: &Board<W>,
    forward: Tree<'a, 'b, W>,
    backward: Tree<'a, 'b, W>,
    work: u64,
) -> Result<Option<End>, Stop> {
    let mut trees = [forward, backward];
    let mut spent = [0; 2];
    while spent[0] + spent[1] < work {
        let turn = usize::from(spent[0] > spent[1]);
        let before = board.meter.work();
        if !trees[turn].next_turn() {
            return Ok(Some(End::Exhausted));
        }
        if let Some(position) = trees[turn].grow()?
            && trees[1 - turn].contains(position)
        {
            let trips = trees.each_mut().map(|tree| tree.trips(position)).concat();
            return Ok(Some(End::Won { moves: shorten(board, &trips)?, is_shortest: false }));
        }
        spent[turn] += board.meter.work() - before;
    }
    Ok(None)
}
