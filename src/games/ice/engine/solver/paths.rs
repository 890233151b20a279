//! The shortest solutions of an ice level, with the slides that the design lints ask about.

use std::sync::Arc;

use crate::base::{Dir, Pos};
use crate::games::ice::engine::space::IceSpace;
use crate::games::ice::engine::{Ending, Engine, PreparedLevel, Slide};
use crate::games::ice::syntax::level::IceLevel;
use crate::games::ice::syntax::tile::Tile;
use crate::search::{Layers, Limits, PredecessorFilter, ShortestPaths, Stop};

/// The graph of all the shortest solutions of a level.
pub struct Paths<'a> {
    engine: &'a Engine,
    graph: ShortestPaths,
    /// The moves from each node of the graph.
    node_moves: Vec<NodeMoves>,
    pub length: usize,
}

/// What each of the four moves from a state does, including those that are on no shortest solution.
struct NodeMoves {
    from: u32,
    /// Each move's slide, and whether it leaves the shortest solutions.
    slides: [(Slide, bool); 4],
}

/// A move from a state on some shortest solution.
#[derive(Clone, Copy)]
pub struct Step {
    /// The number of the state that the move is made from.
    pub node: usize,
    pub dir: Dir,
    pub from: Pos,
    /// The last cell that the player slides into, before any warp takes effect.
    pub entry: Pos,
    pub end: Pos,
    pub ending: Ending,
    pub pushed: bool,
    /// Whether the move kills, or leads off every shortest solution.
    pub strays: bool,
}

impl Step {
    pub fn crosses(&self, pos: Pos) -> bool {
        pos != self.from && self.from.manhattan(pos) + pos.manhattan(self.entry) == self.from.manhattan(self.entry)
    }
}

impl<'a> Paths<'a> {
    /// Builds the graph after a search that won in `length` moves. `states_at` gives the states that it saw at a depth.
    pub fn trace<'s, States: Iterator<Item = &'s [u64]>>(
        prepared: &'a Arc<PreparedLevel>,
        states_at: impl Fn(usize) -> States,
        length: usize,
        limits: &Limits,
    ) -> Result<Self, Stop> {
        let engine = &prepared.engine;
        let mut next = engine.start().to_vec();
        let mut origins = OriginFilter::new(&prepared.level, engine);
        let mut space = IceSpace::new(prepared, next.clone());
        let graph = ShortestPaths::trace_through(&mut space, states_at, length, &mut origins, limits)?;
        let moves_of = |node| {
            let state = graph.state(node);
            let surroundings = engine.surroundings(state);
            let slides = Dir::ALL.map(|dir| {
                next.copy_from_slice(state);
                let slide = engine.slide(&mut next, &surroundings, dir);
                (slide, slide.ending != Ending::Wins && !(slide.ending == Ending::Stops && graph.contains(&next)))
            });
            NodeMoves { from: engine.player(state), slides }
        };
        let node_moves = graph.nodes().map(moves_of).collect();
        Ok(Self { engine, graph, node_moves, length })
    }

    /// Says of each node whether it is a fork, with two or more moves that are not blocked and do not lead to a state
    /// that can be reached sooner. The answer is `None` where `layers` are too shallow to tell.
    pub fn forks(&self, layers: &Layers) -> Vec<Option<bool>> {
        let mut next = self.engine.start().to_vec();
        let is_fork = |node| {
            let (state, depth) = (self.graph.state(node), self.graph.depth(node));
            let surroundings = self.engine.surroundings(state);
            let known_depth = depth.min(layers.deepest());
            let (mut choices, mut doubtful) = (self.graph.onward(node).count(), 0);
            for (dir, (slide, strays)) in Dir::ALL.into_iter().zip(self.node_moves[node].slides) {
                choices += usize::from(slide.ending == Ending::Dies);
                if slide.ending == Ending::Stops && strays {
                    next.copy_from_slice(state);
                    self.engine.slide(&mut next, &surroundings, dir);
                    match layers.find(&next) {
                        Some(found) if found < layers.layer(known_depth).end => {}
                        _ if known_depth == depth => choices += 1,
                        _ => doubtful += 1,
                    }
                }
            }
            (choices >= 2 || doubtful == 0).then_some(choices >= 2)
        };
        self.graph.nodes().map(is_fork).collect()
    }

    /// The first of the shortest solutions.
    pub fn canonical(&self) -> Vec<Step> {
        self.fewest(|_| false).1
    }

    pub fn count(&self) -> u64 {
        self.graph.count()
    }

    /// Every move from a state on some shortest solution, wrong ones too.
    pub fn steps(&self) -> impl Iterator<Item = Step> {
        let steps = self.graph.nodes().flat_map(|node| Dir::ALL.map(|dir| self.step(node, dir)));
        steps.filter(|step| step.ending != Ending::Blocked)
    }

    /// Finds the first shortest solution with the fewest steps for which `counts` is true. Returns how many such steps
    /// it has, and all its steps.
    pub fn fewest(&self, counts: impl Fn(&Step) -> bool) -> (usize, Vec<Step>) {
        let mut best: Vec<(usize, Dir, Option<usize>)> = Vec::with_capacity(self.node_moves.len());
        for node in self.graph.nodes() {
            let total = |(input, next): (u8, Option<usize>)| {
                let dir = Dir::ALL[usize::from(input)];
                (usize::from(counts(&self.step(node, dir))) + next.map_or(0, |next| best[next].0), dir, next)
            };
            best.push(self.graph.onward(node).map(total).min().expect("every node is on a solution"));
        }
        let start = self.node_moves.len() - 1;
        let route = std::iter::successors(Some(start), |&node| best[node].2);
        (best[start].0, route.map(|node| self.step(node, best[node].1)).collect())
    }

    /// The first shortest solution that has no step for which `is_avoided` is true.
    pub fn avoiding(&self, is_avoided: impl Fn(&Step) -> bool) -> Option<Vec<Step>> {
        let (count, route) = self.fewest(is_avoided);
        (count == 0).then_some(route)
    }

    fn step(&self, node: usize, dir: Dir) -> Step {
        let node_moves = &self.node_moves[node];
        let (Slide { ending, entry, end, pushed }, strays) = node_moves.slides[dir as usize];
        let [from, entry, end] = [node_moves.from, entry, end].map(|cell| self.engine.pos(cell));
        Step { node, dir, from, entry, end, ending, pushed, strays }
    }
}

/// A filter for the states from which one move could end on one of a few target cells. Most states are ruled out by the
/// player's cell alone.
struct OriginFilter<'a> {
    level: &'a IceLevel,
    engine: &'a Engine,
    /// For each cell, a bit for each direction that is worth trying.
    dirs: Vec<u8>,
    is_end: Vec<bool>,
    /// The cells that are set in either table.
    marked: Vec<usize>,
    next: Vec<u64>,
}

impl PredecessorFilter for OriginFilter<'_> {
    fn aim_at<'a>(&mut self, states: impl Iterator<Item = &'a [u64]>) {
        let engine = self.engine;
        self.mark(states.map(|state| engine.pos(engine.player(state))));
    }

    #[inline]
    fn may_precede(&mut self, state: &[u64]) -> bool {
        let dirs = self.dirs[self.engine.player(state) as usize];
        if dirs == 0 {
            return false;
        }
        let surroundings = self.engine.surroundings(state);
        Dir::ALL.into_iter().filter(|&dir| dirs >> dir as u8 & 1 != 0).any(|dir| {
            self.next.copy_from_slice(state);
            self.is_end[self.engine.slide(&mut self.next, &surroundings, dir).end as usize]
        })
    }
}

impl<'a> OriginFilter<'a> {
    /// Makes the filter with the goal as its target.
    fn new(level: &'a IceLevel, engine: &'a Engine) -> Self {
        let cells = engine.cell_count();
        let next = engine.start().to_vec();
        let mut origins =
            Self { level, engine, dirs: vec![0; cells], is_end: vec![false; cells], marked: Vec::new(), next };
        origins.mark([level.goal].into_iter());
        origins
    }

    fn mark(&mut self, ends: impl Iterator<Item = Pos>) {
        let level = self.level;
        for cell in self.marked.drain(..) {
            (self.dirs[cell], self.is_end[cell]) = (0, false);
        }
        for end in ends {
            let cell = self.engine.cell(end) as usize;
            if std::mem::replace(&mut self.is_end[cell], true) {
                continue;
            }
            self.marked.push(cell);
            let entry = if level.grid[end] == Tile::Warp { level.partner(end).unwrap_or(end) } else { end };
            for dir in Dir::ALL {
                let back =
                    |&pos: &Pos| level.grid.neighbour(pos, dir.opposite()).filter(|&pos| level.grid[pos] != Tile::Wall);
                for origin in std::iter::successors(back(&entry), back) {
                    let cell = self.engine.cell(origin) as usize;
                    self.dirs[cell] |= 1 << dir as u8;
                    self.marked.push(cell);
                }
            }
        }
    }
}
