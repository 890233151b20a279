//! A level's states and moves, stored whole, for the questions that look backwards from a win as well as forwards.

use std::collections::VecDeque;
use std::ops::Range;

use crate::search::{Limits, Space, Stop, Store, Successors, hash};

/// A state's number. States are numbered in order of their distance from the start, which is 0.
pub type Node = usize;

/// The distance of a state that no search has reached.
const FAR: u32 = u32::MAX;

/// A move from a state.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Link {
    to: u32,
    pub input: u8,
}

impl Link {
    const WIN: u32 = u32::MAX;

    /// The state that it leads to. Absent if it wins.
    pub fn to(self) -> Option<Node> {
        (self.to != Self::WIN).then_some(self.to as Node)
    }
}

/// How a state was first reached.
#[derive(Clone, Copy)]
struct Arrival {
    parent: u32,
    depth: u32,
    input: u8,
    /// Whether the game's own quick test says that it is dead. Its moves are then left out.
    is_plainly_dead: bool,
}

pub struct Graph {
    states: Store,
    arrivals: Vec<Arrival>,
    links: Vec<Link>,
    /// For each state that has been expanded, where its links start, and then where the last one's end.
    link_starts: Vec<u32>,
    /// For each state, the fewest moves that win within the graph.
    to_win: Vec<u32>,
    /// For each state, whether it is proven that no moves win.
    is_dead: Vec<bool>,
    /// Why some states were not expanded. Absent if the graph is whole.
    pub stop: Option<Stop>,
    pub work: u64,
}

impl Graph {
    /// Searches breadth first, past any win, for as long as the limits allow.
    pub fn explore(space: &mut dyn Space, limits: &Limits) -> Self {
        let start = space.start();
        let mut graph = Self {
            states: Store::new(start.len()),
            arrivals: vec![Arrival { parent: 0, depth: 0, input: 0, is_plainly_dead: false }],
            links: Vec::new(),
            link_starts: vec![0],
            to_win: Vec::new(),
            is_dead: Vec::new(),
            stop: None,
            work: 0,
        };
        graph.states.insert(&start, hash(&start));
        graph.stop = graph.expand_all(space, limits).err();
        graph.look_back();
        graph
    }

    fn expand_all(&mut self, space: &mut dyn Space, limits: &Limits) -> Result<(), Stop> {
        // Beside the state itself, each has its arrival, its distances, and a few links in each direction.
        const BYTES_A_STATE: usize = 80;
        let width = space.width();
        let mut successors = Successors::default();
        while let Some(&Arrival { depth, is_plainly_dead, .. }) = self.arrivals.get(self.expanded().end) {
            let parent = self.expanded().end;
            successors.clear();
            if depth as usize >= limits.moves {
                return Err(Stop::Moves);
            }
            if !is_plainly_dead {
                space.expand(self.states.get(parent), &mut successors)?;
                self.work += successors.work();
                limits.check_work(self.work).and(limits.check_states(self.len()))?;
                limits.check(self.len(), self.states.bytes_with(1) + self.len() * BYTES_A_STATE)?;
            }
            self.links.extend(successors.goals().iter().map(|edge| Link { to: Link::WIN, input: edge.input }));
            self.states.reserve(successors.states(width).len(), width);
            for (edge, state) in successors.states(width) {
                let (node, is_new) = self.states.insert(state, hash(state));
                self.links.push(Link { to: node as u32, input: edge.input });
                if is_new {
                    let is_plainly_dead = space.is_dead(state);
                    self.arrivals.push(Arrival {
                        parent: parent as u32,
                        depth: depth + 1,
                        input: edge.input,
                        is_plainly_dead,
                    });
                }
            }
            self.link_starts.push(self.links.len() as u32);
        }
        Ok(())
    }

    /// Works out which states lead to a win, and which are proven not to.
    fn look_back(&mut self) {
        let mut backward: Vec<_> = self
            .expanded()
            .flat_map(|from| self.links(from).filter_map(move |link| Some((link.to()? as u32, from as u32))))
            .collect();
        backward.sort_unstable();
        let mut starts = vec![0_u32; self.len() + 1];
        backward.iter().for_each(|&(to, _)| starts[to as usize + 1] += 1);
        (0..self.len()).for_each(|node| starts[node + 1] += starts[node]);
        let distances_to = |ends: Vec<Node>| {
            let mut distances = vec![FAR; self.len()];
            ends.iter().for_each(|&end| distances[end] = 1);
            let mut queue = VecDeque::from(ends);
            while let Some(node) = queue.pop_front() {
                for &(_, from) in &backward[starts[node] as usize..starts[node + 1] as usize] {
                    if distances[from as usize] == FAR {
                        distances[from as usize] = distances[node] + 1;
                        queue.push_back(from as Node);
                    }
                }
            }
            distances
        };
        let to_win =
            distances_to(self.expanded().filter(|&node| self.links(node).any(|link| link.to().is_none())).collect());
        let to_unknown =
            distances_to((self.expanded().end..self.len()).filter(|&node| !self.is_plainly_dead(node)).collect());
        self.is_dead = to_win.iter().zip(to_unknown).map(|(&win, unknown)| win == FAR && unknown == FAR).collect();
        self.to_win = to_win;
    }

    pub fn len(&self) -> usize {
        self.arrivals.len()
    }

    /// The states whose moves are all known.
    pub fn expanded(&self) -> Range<Node> {
        0..self.link_starts.len() - 1
    }

    pub fn state(&self, node: Node) -> &[u64] {
        self.states.get(node)
    }

    /// The moves from a state. There are none from one that was not expanded.
    pub fn links(&self, node: Node) -> impl Iterator<Item = Link> {
        let links = self.link_starts.get(node..node + 2).map_or(0..0, |ends| ends[0] as usize..ends[1] as usize);
        self.links[links].iter().copied()
    }

    /// The fewest moves that lead from the start to a state.
    pub fn depth(&self, node: Node) -> usize {
        self.arrivals[node].depth as usize
    }

    /// The fewest moves that win from a state, as far as the graph shows.
    pub fn moves_to_win(&self, node: Node) -> Option<usize> {
        (self.to_win[node] != FAR).then_some(self.to_win[node] as usize)
    }

    /// Whether it is proven that no win can be reached from a state.
    pub fn is_dead(&self, node: Node) -> bool {
        self.is_dead[node]
    }

    /// Whether the game can tell at a glance that a state is dead, as a player can of a crate in a corner.
    pub fn is_plainly_dead(&self, node: Node) -> bool {
        self.arrivals[node].is_plainly_dead
    }

    /// The moves from a state that bring it one move nearer to a win.
    pub fn links_toward_win(&self, node: Node) -> impl Iterator<Item = Link> {
        let is_nearer =
            move |link: &Link| link.to().is_none_or(|to| self.to_win[to].checked_add(1) == Some(self.to_win[node]));
        self.links(node).filter(move |link| self.to_win[node] != FAR && is_nearer(link))
    }

    /// Whether some shortest solution passes a state.
    pub fn is_on_shortest(&self, node: Node) -> bool {
        self.moves_to_win(node).is_some_and(|left| Some(self.depth(node) + left) == self.moves_to_win(0))
    }

    /// Every move of every shortest solution, with the state that it is made in.
    pub fn shortest_links(&self) -> impl Iterator<Item = (Node, Link)> {
        let nodes = self.expanded().filter(|&node| self.is_on_shortest(node));
        nodes.flat_map(|node| self.links_toward_win(node).map(move |link| (node, link)))
    }

    /// The fewest moves from the start to a state.
    pub fn route_to(&self, node: Node) -> Vec<u8> {
        let nodes = std::iter::successors(Some(node), |&node| Some(self.arrivals[node].parent as Node));
        let mut moves: Vec<_> = nodes.take(self.depth(node)).map(|node| self.arrivals[node].input).collect();
        moves.reverse();
        moves
    }

    /// The shortest solution that makes a move in a state. The move must lead toward a win.
    pub fn route_through(&self, from: Node, link: Link) -> Vec<u8> {
        let onward = std::iter::successors(Some(link), |link| self.links_toward_win(link.to()?).next());
        self.route_to(from).into_iter().chain(onward.map(|link| link.input)).collect()
    }

    /// For each state, the lowest state of its region. A region is all that moves which can be taken straight back lead
    /// to: in most games, one board with the player anywhere that it can walk.
    pub fn regions(&self) -> Vec<Node> {
        let mut regions = vec![Node::MAX; self.len()];
        let mut stack = Vec::new();
        for first in 0..self.len() {
            if regions[first] == Node::MAX {
                regions[first] = first;
                stack.push(first);
            }
            while let Some(node) = stack.pop() {
                for next in self.links(node).filter_map(Link::to) {
                    if regions[next] == Node::MAX && self.links(next).any(|back| back.to() == Some(node)) {
                        regions[next] = first;
                        stack.push(next);
                    }
                }
            }
        }
        regions
    }
}
