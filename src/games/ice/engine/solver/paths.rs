//! The graph of all shortest solutions. Questions about them are answered over the graph, never by listing them.

use std::collections::HashMap;

use crate::base::{Dir, Pos};
use crate::games::ice::engine::{Ending, Engine, Slide};
use crate::games::ice::syntax::level::IceLevel;
use crate::games::ice::syntax::tile::Tile;
use crate::model::Solution;
use crate::search::{Layers, Limits, Stop};

pub struct Paths<'a> {
    engine: &'a Engine,
    /// The states that some shortest solution passes. Each comes after those it leads to, so the start is last.
    nodes: Vec<Node>,
    pub length: usize,
}

struct Node {
    from: u32,
    exits: [(Slide, Target); 4],
    is_fork: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Target {
    /// The next node of a shortest solution.
    Onward(u32),
    /// A state on some shortest solution, but no further along.
    Back,
    Elsewhere,
}

/// A move from a state on some shortest solution.
#[derive(Clone, Copy)]
pub struct Step {
    pub dir: Dir,
    pub from: Pos,
    /// The last cell of the straight line.
    pub entry: Pos,
    pub end: Pos,
    pub ending: Ending,
    pub pushed: bool,
    /// The state offers two or more moves that are worth a thought.
    pub at_fork: bool,
    /// It kills, or leads off every shortest solution.
    pub strays: bool,
}

impl Step {
    pub fn crosses(&self, pos: Pos) -> bool {
        pos != self.from && self.from.manhattan(pos) + pos.manhattan(self.entry) == self.from.manhattan(self.entry)
    }
}

impl<'a> Paths<'a> {
    /// Sweeps the layers backward from the goal.
    pub fn trace(
        level: &IceLevel,
        engine: &'a Engine,
        layers: &Layers,
        length: usize,
        limits: &Limits,
    ) -> Result<Self, Stop> {
        let mut next = engine.start().to_vec();
        let mut nodes = Vec::new();
        // For each state on a path, its node. Each node keeps where its moves lead until all are known.
        let mut node_of = HashMap::new();
        let mut destinations = Vec::new();
        let mut origins = Origins::new(engine);
        let mut ends = vec![level.goal];
        for depth in (0..length).rev() {
            origins.aim_at(level, &ends);
            ends.clear();
            let layer = layers.layer(depth);
            for index in layer.clone() {
                if index % 1024 == 0 {
                    limits.check_time()?;
                }
                let state = layers.state(index);
                let player = engine.player(state);
                if origins.dirs[player as usize] == 0 {
                    continue;
                }
                let surroundings = engine.surroundings(state);
                let mut follow = |dir: Dir, is_wanted: &dyn Fn(&Slide) -> bool| {
                    next.copy_from_slice(state);
                    let slide = engine.slide(&mut next, &surroundings, dir);
                    (slide, (slide.ending == Ending::Stops && is_wanted(&slide)).then(|| layers.find(&next)).flatten())
                };
                let onward = |found: Option<usize>| {
                    found.filter(|&found| found >= layer.end).and_then(|found| node_of.get(&found))
                };
                let leads_on = Dir::ALL
                    .into_iter()
                    .filter(|&dir| origins.dirs[player as usize] >> dir as u8 & 1 != 0)
                    .any(|dir| {
                        let (slide, found) = follow(dir, &|slide| origins.is_end[slide.end as usize]);
                        slide.ending == Ending::Wins || onward(found).is_some()
                    });
                if !leads_on {
                    continue;
                }
                let moves = Dir::ALL.map(|dir| follow(dir, &|_| true));
                let is_choice = |(slide, found): &&(Slide, Option<usize>)| {
                    slide.ending != Ending::Blocked && found.is_none_or(|found| found >= layer.end)
                };
                let exits = moves.map(|(slide, found)| {
                    (slide, onward(found).map_or(Target::Elsewhere, |&node| Target::Onward(node)))
                });
                node_of.insert(index, nodes.len() as u32);
                nodes.push(Node { from: player, exits, is_fork: moves.iter().filter(is_choice).count() >= 2 });
                destinations.push(moves.map(|(_, found)| found));
                ends.push(engine.pos(player));
            }
        }
        for (node, destinations) in nodes.iter_mut().zip(destinations) {
            for ((_, target), found) in node.exits.iter_mut().zip(destinations) {
                if *target == Target::Elsewhere && found.is_some_and(|found| node_of.contains_key(&found)) {
                    *target = Target::Back;
                }
            }
        }
        Ok(Self { engine, nodes, length })
    }

    pub fn count(&self) -> u64 {
        let mut counts = Vec::with_capacity(self.nodes.len());
        for node in &self.nodes {
            let ways = node.onward().map(|(_, next)| next.map_or(1, |next| counts[next])).sum::<u64>();
            counts.push(ways.min(Solution::MOST_COUNTED));
        }
        counts[self.nodes.len() - 1]
    }

    /// Every move from a state on some shortest solution, wrong ones too.
    pub fn steps(&self) -> impl Iterator<Item = Step> {
        let steps = self.nodes.iter().flat_map(|node| Dir::ALL.map(|dir| self.step(node, dir)));
        steps.filter(|step| step.ending != Ending::Blocked)
    }

    /// The first shortest solution among those with the fewest steps that `counts`, and how many such steps it has.
    pub fn fewest(&self, counts: impl Fn(&Step) -> bool) -> (usize, Vec<Step>) {
        let mut best: Vec<(usize, Dir, Option<usize>)> = Vec::with_capacity(self.nodes.len());
        for node in &self.nodes {
            let total = |(dir, next): (Dir, Option<usize>)| {
                (usize::from(counts(&self.step(node, dir))) + next.map_or(0, |next| best[next].0), dir, next)
            };
            best.push(node.onward().map(total).min().expect("every node is on a solution"));
        }
        let start = self.nodes.len() - 1;
        let route = std::iter::successors(Some(start), |&node| best[node].2);
        (best[start].0, route.map(|node| self.step(&self.nodes[node], best[node].1)).collect())
    }

    /// The first shortest solution with no such step.
    pub fn avoiding(&self, is_avoided: impl Fn(&Step) -> bool) -> Option<Vec<Step>> {
        let (count, route) = self.fewest(is_avoided);
        (count == 0).then_some(route)
    }

    fn step(&self, node: &Node, dir: Dir) -> Step {
        let (Slide { ending, entry, end, pushed }, target) = node.exits[dir as usize];
        let [from, entry, end] = [node.from, entry, end].map(|cell| self.engine.pos(cell));
        let strays = ending != Ending::Wins && target == Target::Elsewhere;
        Step { dir, from, entry, end, ending, pushed, at_fork: node.is_fork, strays }
    }
}

impl Node {
    /// The moves that stay on a shortest solution, each with the next node unless it wins.
    fn onward(&self) -> impl Iterator<Item = (Dir, Option<usize>)> {
        Dir::ALL.into_iter().zip(self.exits).filter_map(|(dir, (slide, target))| match target {
            Target::Onward(next) => Some((dir, Some(next as usize))),
            _ => (slide.ending == Ending::Wins).then_some((dir, None)),
        })
    }
}

/// The cells from which a move could end on one of a few others. Most states are ruled out by their cell alone.
struct Origins<'a> {
    engine: &'a Engine,
    /// For each cell, a bit for each direction that is worth trying.
    dirs: Vec<u8>,
    is_end: Vec<bool>,
    marked: Vec<usize>,
}

impl<'a> Origins<'a> {
    fn new(engine: &'a Engine) -> Self {
        Self {
            engine,
            dirs: vec![0; engine.cell_count()],
            is_end: vec![false; engine.cell_count()],
            marked: Vec::new(),
        }
    }

    fn aim_at(&mut self, level: &IceLevel, ends: &[Pos]) {
        for cell in self.marked.drain(..) {
            (self.dirs[cell], self.is_end[cell]) = (0, false);
        }
        for &end in ends {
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
