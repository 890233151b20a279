//! Finds where a rule, as it is written, comes closest to matching a board.
//!
//! The engine only knows whether a compiled variant matches. This goes by the written terms, so that it can name the one
//! that fails.

use crate::base::{Dir, Grid, Object, Pos};
use crate::games::puzzlescript::engine::compile::turned;
use crate::games::puzzlescript::engine::trace::{Piece, Pieces, Step, Trace};
use crate::games::puzzlescript::syntax::pattern::{Cell, Modifier, Motion, Rewrite, Term};

/// How far from a match each fault puts a place. An object with the wrong movement is nearer than no object at all.
const COST_OF_A_MISSING_OBJECT: usize = 3;
const COST_OF_ANOTHER_FAULT: usize = 2;
/// A designer mostly asks about the place where something moved, so a miss elsewhere counts as this much further off.
const COST_OF_BEING_ELSEWHERE: usize = 2;

/// How many places of a bracket are looked at closely.
const MOST_STARTS: usize = 8;

/// One way to lay a rule's cells on a board.
#[derive(Clone)]
pub struct Placement<'a> {
    pub direction: Dir,
    pub cells: Vec<(Pos, &'a Cell)>,
    /// The last cell of a bracket that would go on beyond the board.
    pub edge: Option<Pos>,
    /// How far it is from a match, which has 0.
    pub cost: usize,
    /// How many cells it is from where something moved.
    pub distance: usize,
}

/// A term that does not hold in its cell.
#[derive(Clone, Copy)]
pub struct Fault<'a> {
    pub pos: Pos,
    pub term: &'a Term,
    pub kind: FaultKind,
}

#[derive(Clone, Copy)]
pub enum FaultKind {
    Missing,
    Unwanted(Object),
    WrongMovement(Piece),
}

impl<'a> Placement<'a> {
    pub fn positions(&self) -> Vec<Pos> {
        self.cells.iter().map(|&(pos, _)| pos).collect()
    }

    /// The terms that fail on a board, which need not be the one that the placement was found on.
    pub fn faults(&self, board: &Pieces) -> Vec<Fault<'a>> {
        let terms = self.cells.iter().flat_map(|&(pos, cell)| cell.terms.iter().map(move |term| (pos, term)));
        terms
            .filter_map(|(pos, term)| Some(Fault { pos, term, kind: fault(term, self.direction, &board[pos])? }))
            .collect()
    }

    /// Orders placements by how likely each is the one that a designer has in mind.
    pub fn rank(&self) -> usize {
        rank(self.cost, self.distance)
    }

    fn join(mut self, other: &Self) -> Self {
        self.cells.extend(&other.cells);
        Self { edge: self.edge.or(other.edge), cost: self.cost + other.cost, ..self }
    }
}

fn rank(cost: usize, distance: usize) -> usize {
    if cost > 0 && distance > 0 { cost + COST_OF_BEING_ELSEWHERE } else { cost }
}

/// Matches one rule against the boards of one move.
pub struct Matcher<'a> {
    pub rule: &'a Rewrite,
    /// How far each cell is from where something moved.
    distances: Grid<usize>,
}

impl<'a> Matcher<'a> {
    pub fn new(rule: &'a Rewrite, trace: &Trace) -> Self {
        let keyed =
            trace.steps.iter().filter(|step| step.is_start()).flat_map(|step| &step.changes).map(|change| change.pos);
        let moved = trace.steps.iter().flat_map(Step::movements).flat_map(|movement| [movement.from, movement.to()]);
        let distances = trace.start.map(|_| ()).distances(keyed.chain(moved), |()| true);
        Self { rule, distances: distances.map(|distance| distance.unwrap_or(0)) }
    }

    /// The best placement in some directions.
    pub fn best(&self, board: &Pieces, directions: &[Dir]) -> Option<Placement<'a>> {
        self.closest(board, directions, 1).pop()
    }

    /// Up to so many placements in some directions, the best first.
    pub fn closest(&self, board: &Pieces, directions: &[Dir], most: usize) -> Vec<Placement<'a>> {
        let mut placements = Vec::new();
        for &direction in directions {
            let brackets = self.rule.left.iter().map(|bracket| self.place_bracket(board, bracket, direction));
            let brackets: Vec<_> = brackets.collect();
            // The brackets match apart from each other, so only the places of the first that fails are of interest.
            let varied = brackets.iter().position(|places| places[0].cost > 0).unwrap_or(0);
            for choice in &brackets[varied] {
                let parts = brackets
                    .iter()
                    .enumerate()
                    .map(|(index, places)| if index == varied { choice } else { &places[0] });
                let empty = Placement { direction, cells: Vec::new(), edge: None, cost: 0, distance: choice.distance };
                placements.push(parts.fold(empty, Placement::join));
            }
        }
        placements.sort_by_key(|placement| (placement.rank(), placement.distance));
        placements.truncate(most);
        placements
    }

    /// The best few placements of one bracket. There is at least one.
    fn place_bracket(&self, board: &Pieces, bracket: &'a [Cell], direction: Dir) -> Vec<Placement<'a>> {
        let costs = Costs::new(board, bracket, direction);
        // A bracket may reach what moved from as many cells away as it is long.
        let key = |(pos, &cost)| (rank(cost, self.distances[pos] / bracket.len()), self.distances[pos], pos);
        let mut starts: Vec<_> = costs.rest[0].iter().map(key).collect();
        let last = MOST_STARTS.min(starts.len()) - 1;
        starts.select_nth_unstable(last);
        starts[..=last].sort_unstable();
        let place = |&(_, _, start)| {
            let placement = costs.placement(bracket, direction, start);
            let distance = placement.cells.iter().map(|&(pos, _)| self.distances[pos]).min().unwrap_or(0);
            Placement { distance, ..placement }
        };
        let mut placements: Vec<_> = starts[..=last].iter().map(place).collect();
        placements.sort_by_key(|placement| (placement.rank(), placement.distance));
        placements
    }
}

/// The least cost of laying the rest of a bracket on a board, from each of its cells and from each place on.
struct Costs {
    rest: Vec<Grid<usize>>,
}

impl Costs {
    fn new(board: &Pieces, bracket: &[Cell], direction: Dir) -> Self {
        let mut order: Vec<_> = board.iter().map(|(pos, _)| pos).collect();
        // The cost of a place draws on that of the next in the direction, which must come first.
        if matches!(direction, Dir::Down | Dir::Right) {
            order.reverse();
        }
        let mut rest = vec![board.map(|_| 0); bracket.len() + 1];
        let mut beyond_edge = 0;
        for (index, cell) in bracket.iter().enumerate().rev() {
            for &pos in &order {
                let next = board.neighbour(pos, direction);
                rest[index][pos] = if cell.is_ellipsis {
                    next.map_or(usize::MAX, |next| rest[index][next]).min(rest[index + 1][pos])
                } else {
                    cost(cell, direction, &board[pos]) + next.map_or(beyond_edge, |next| rest[index + 1][next])
                };
            }
            beyond_edge = beyond_edge.max(COST_OF_ANOTHER_FAULT) + cost(cell, direction, &[]);
        }
        Self { rest }
    }

    /// The placement that has the least cost from a place. Each ellipsis skips as few cells as it can.
    fn placement<'a>(&self, bracket: &'a [Cell], direction: Dir, start: Pos) -> Placement<'a> {
        let mut placement =
            Placement { direction, cells: Vec::new(), edge: None, cost: self.rest[0][start], distance: 0 };
        let mut pos = start;
        for (index, cell) in bracket.iter().enumerate() {
            if !self.rest[index].contains(pos) {
                return Placement { edge: Some(pos.step(direction.opposite())), ..placement };
            }
            if cell.is_ellipsis {
                while self.rest[index + 1][pos] > self.rest[index][pos] {
                    pos = pos.step(direction);
                }
            } else {
                placement.cells.push((pos, cell));
                pos = pos.step(direction);
            }
        }
        placement
    }
}

fn cost(cell: &Cell, direction: Dir, pieces: &[Piece]) -> usize {
    let cost = |term: &Term| match fault(term, direction, pieces) {
        None => 0,
        Some(FaultKind::Missing) if !allows(term.modifier, direction, None) => {
            COST_OF_A_MISSING_OBJECT + COST_OF_ANOTHER_FAULT
        }
        Some(FaultKind::Missing) => COST_OF_A_MISSING_OBJECT,
        Some(_) => COST_OF_ANOTHER_FAULT,
    };
    cell.terms.iter().map(cost).sum()
}

fn fault(term: &Term, direction: Dir, pieces: &[Piece]) -> Option<FaultKind> {
    let members = term.subject.members();
    let mut present = pieces.iter().copied().filter(|piece| members.contains(&piece.object));
    if term.modifier == Modifier::No {
        return present.next().map(|piece| FaultKind::Unwanted(piece.object));
    }
    let needed = if term.subject.is_aggregate() { members.len() } else { 1 };
    let fits = |piece: &Piece| allows(term.modifier, direction, piece.motion);
    if present.clone().count() < needed {
        return Some(FaultKind::Missing);
    }
    if present.clone().filter(fits).count() >= needed {
        return None;
    }
    present.find(|piece| !fits(piece)).map(FaultKind::WrongMovement)
}

/// Whether a term with some modifier, in a rule that is read in a direction, matches an object with some movement.
pub fn allows(modifier: Modifier, direction: Dir, motion: Option<Motion>) -> bool {
    match modifier {
        Modifier::None | Modifier::No | Modifier::Random => true,
        Modifier::Stationary => motion.is_none(),
        _ => motion.is_some_and(|motion| wanted_motions(modifier, direction).contains(&motion)),
    }
}

/// The movements that a modifier asks for, in a rule that is read in a direction.
pub fn wanted_motions(modifier: Modifier, direction: Dir) -> &'static [Motion] {
    const ALL: &[Motion] = &Motion::ALL;
    match modifier {
        Modifier::Going(motion) => &ALL[motion as usize..][..1],
        Modifier::Relative(arrow) => &ALL[turned(arrow, direction) as usize..][..1],
        _ => modifier.choices(direction),
    }
}
