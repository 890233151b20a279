//! Tells a level's pieces from its walls and scenery, by how they play and never by their names.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::compile::Setup;
use super::plan::Plan;
use super::puzzle::ScriptPuzzle;
use crate::base::{Board, Grid, Object, Pos};
use crate::model::Contents;

/// Sorts the objects of one level.
pub struct Classifier<'a> {
    puzzle: &'a ScriptPuzzle,
    /// The plan in which decorations have no plane, and objects that play alike share one.
    plan: std::sync::Arc<Plan>,
    /// For each layer, whether every cell has an object of it, as it has of the background's.
    is_ground: Vec<bool>,
    wall: Option<Object>,
}

impl<'a> Classifier<'a> {
    pub fn new(puzzle: &'a ScriptPuzzle) -> Self {
        let ScriptPuzzle { game, board, .. } = puzzle;
        let plan = game.slice_plan_for([board].into_iter()).unwrap_or_else(|| game.plan_for(board));
        let layers = &game.program.setup.layers;
        let fills =
            |layer| board.contents().iter().all(|objects| objects.iter().any(|&object| layers[object] == layer));
        let is_ground = (0..=layers.iter().copied().max().unwrap_or(0)).map(fills).collect();
        let mut classifier = Self { puzzle, plan, is_ground, wall: None };
        classifier.wall = classifier.find_wall();
        classifier
    }

    /// The object that encloses the level. Failing that, it is the commonest that blocks the player and never changes.
    fn find_wall(&self) -> Option<Object> {
        let board = &self.puzzle.board;
        let (width, height) = board.size();
        let is_edge = |Pos { x, y }| x == 0 || y == 0 || x + 1 == width || y + 1 == height;
        let edge_cells = board.iter().filter(|&(pos, _)| is_edge(pos)).count();
        let mut counts = BTreeMap::<Object, [usize; 2]>::new();
        for (pos, objects) in board.iter() {
            for &object in objects.iter().filter(|&&object| self.matters(object) && !self.setup().is_player(object)) {
                let [on_edge, anywhere] = counts.entry(object).or_default();
                *on_edge += usize::from(is_edge(pos));
                *anywhere += 1;
            }
        }
        let is_wall = |&(&object, &[on_edge, _]): &(&Object, &[usize; 2])| {
            2 * on_edge > edge_cells || (self.setup().blocks_player(object) && self.is_fixed(object))
        };
        counts.iter().filter(is_wall).max_by_key(|&(&object, &counts)| (counts, Reverse(object))).map(|(&wall, _)| wall)
    }

    fn setup(&self) -> &Setup {
        &self.puzzle.game.program.setup
    }

    /// Whether an object can affect a win, but never changes.
    pub fn is_fixed(&self, object: Object) -> bool {
        self.plan.plane_of[object].is_some_and(|plane| plane >= self.plan.changing)
    }

    /// Whether an object can affect a win, and is not the ground.
    fn matters(&self, object: Object) -> bool {
        self.plan.plane_of[object].is_some() && !self.is_ground[self.setup().layers[object]]
    }

    /// Whether an object is the wall, or plays just like it.
    pub fn is_wall(&self, object: Object) -> bool {
        self.wall.is_some_and(|wall| self.plan.plane_of[wall] == self.plan.plane_of[object])
    }

    /// `is_reached` says of each cell whether something may enter or leave it.
    pub fn contents(&self, is_reached: &Grid<bool>) -> Contents {
        let mut contents = Contents::default();
        for (pos, objects) in self.puzzle.board.iter() {
            let is_piece =
                |&&object: &&Object| self.matters(object) && !self.setup().is_player(object) && !self.is_wall(object);
            contents.pieces.extend(objects.iter().filter(is_piece).map(|&object| (pos, object)));
            if !is_reached[pos]
                && !objects.iter().any(|&object| self.is_wall(object) || self.setup().blocks_player(object))
            {
                contents.unreachable.push(pos);
            } else if self.wall.is_some() && !objects.iter().any(|&object| self.matters(object)) {
                contents.floor.push(pos);
            }
        }
        contents
    }

    /// The level with a cell made like the plainest of those that hold its wall.
    pub fn with_wall(&self, at: Pos) -> Board {
        let board = &self.puzzle.board;
        let walls = board.contents().iter().filter(|objects| self.wall.is_some_and(|wall| objects.contains(&wall)));
        let wall = walls.min_by_key(|objects| objects.len()).map_or(board.at(at), Vec::as_slice);
        let (width, height) = board.size();
        Board::from_fn(width, height, |pos, objects| objects.extend(if pos == at { wall } else { board.at(pos) }))
    }
}
