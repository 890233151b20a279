//! The experiments of design analysis, in which a tile is used when a slide enters it.
//!
//! A rock is used when it is pushed, and a wall when it stops a slide.

use std::cell::OnceCell;
use std::sync::Arc;

use super::piece::Piece;
use super::solver::{IcePuzzle, Reach, STATES_FOR_A_HOVER};
use super::{Ending, PreparedLevel};
use crate::base::{Board, Dir, Grid, Object, Pos};
use crate::games::ice::syntax::level::IceLevel;
use crate::games::ice::syntax::moves::LETTERS;
use crate::games::ice::syntax::tile::Tile;
use crate::model::{Contents, Event, EventLog, Outcome, Probe, Puzzle, Request, WatchedSpace};
use crate::search::{Algorithm, Edge, Limits, Searchable, Space, Stop, Successors};

pub struct IceProbe {
    prepared: Arc<PreparedLevel>,
    reach: OnceCell<Reach>,
}

impl IceProbe {
    pub fn new(prepared: Arc<PreparedLevel>) -> Self {
        Self { prepared, reach: OnceCell::new() }
    }

    fn watching(&self, events: &[Event], response: Response) -> WatchedIce {
        WatchedIce { prepared: self.prepared.clone(), events: events.to_vec(), response, next: Vec::new() }
    }

    /// The level with some of its tiles replaced. A warp takes its partner along.
    fn changed(&self, new_tile: impl Fn(Pos, Tile) -> Tile) -> Box<dyn Puzzle> {
        let level = &*self.prepared.level;
        let mut grid = Grid::from_fn(level.grid.width(), level.grid.height(), |pos| new_tile(pos, level.grid[pos]));
        let (warps, broken): (Vec<_>, Vec<_>) =
            level.warps.iter().partition(|ends| ends.iter().all(|&end| grid[end] == Tile::Warp));
        broken.into_iter().flatten().for_each(|end: Pos| grid[end] = Tile::Ice);
        Box::new(IcePuzzle::new(IceLevel { grid, warps, ..*level }))
    }

    /// Whether the player or a rock may get to a cell. Where the search was cut short, they may get anywhere.
    fn is_reached(&self, pos: Pos) -> bool {
        let level = &self.prepared.level;
        let reach = self.reach.get_or_init(|| Reach::explore(&self.prepared, STATES_FOR_A_HOVER));
        let is_entered = |pos| reach.first_entry[pos].is_some() || reach.first_stop[pos].is_some();
        let may_take_rock = || level.grid[pos].is_plain() && level.has(Tile::Rock);
        reach.horizon.is_some() || is_entered(pos) || (level.grid.neighbours(pos).any(is_entered) && may_take_rock())
    }
}

impl Probe for IceProbe {
    fn log_events(&self, moves: &[u8], _: &Limits) -> EventLog {
        let mut log = EventLog::default();
        let mut state = self.prepared.engine.start().to_vec();
        for (index, &input) in moves.iter().enumerate() {
            match slide(&self.prepared, &mut state, input, |event| _ = log.events.insert(event)) {
                Ending::Blocked | Ending::Stops => {}
                ending => return EventLog { is_sure_win: ending == Ending::Wins && index + 1 == moves.len(), ..log },
            }
        }
        log
    }

    fn is_impossible(&self, event: Event) -> bool {
        match event {
            Event::Object(object) => {
                let tile = Tile::ALL[object];
                !tile.is_plain() && tile != Tile::Wall && !self.prepared.level.has(tile)
            }
            Event::Piece(_, object) => !is_usable_piece(Tile::ALL[object]),
            Event::Rule(_) => true,
        }
    }

    fn solve_avoiding(&self, events: &[Event], request: &Request<'_>) -> Outcome {
        Outcome::of_search(&self.watching(events, Response::Forbid).search(Algorithm::AStar, &request.limits), &LETTERS)
    }

    fn solve_seeking(&self, events: &[Event], request: &Request<'_>) -> Outcome {
        let mut space = self.watching(events, Response::Seek);
        Outcome::of_search(&space.search(Algorithm::BreadthFirst, &request.limits), &LETTERS)
    }

    fn without(&self, events: &[Event]) -> Option<Box<dyn Puzzle>> {
        let goes = |pos, object| events.contains(&Event::Object(object)) || events.contains(&Event::Piece(pos, object));
        Some(self.changed(|pos, tile| if goes(pos, tile as Object) { Tile::Ice } else { tile }))
    }

    fn with_wall(&self, at: Pos) -> Box<dyn Puzzle> {
        self.changed(|pos, tile| if pos == at { Tile::Wall } else { tile })
    }

    fn contents(&self) -> Contents {
        let grid = &self.prepared.level.grid;
        let mut contents = Contents::default();
        for (pos, &tile) in grid.iter() {
            let is_open = |pos| grid[pos] != Tile::Wall && self.is_reached(pos);
            let is_piece = match tile {
                Tile::Ice | Tile::Start | Tile::Goal => false,
                // The ring round the level is scenery, and so is a wall that nothing gets next to.
                Tile::Wall => grid.neighbours(pos).count() == 4 && grid.neighbours(pos).any(is_open),
                _ => true,
            };
            contents.pieces.extend(is_piece.then_some((pos, tile as Object)));
            match tile {
                Tile::Wall | Tile::Rock => {}
                _ if !self.is_reached(pos) => contents.unreachable.push(pos),
                Tile::Ice => contents.floor.push(pos),
                _ => {}
            }
        }
        contents
    }

    fn space(&self, watched: &[Event], _: &Limits) -> Option<Box<dyn WatchedSpace>> {
        Some(Box::new(self.watching(watched, Response::Record)))
    }
}

/// Whether a single tile of some kind counts as used. That a win misses one wall, or keeps out of lava, is no news.
fn is_usable_piece(tile: Tile) -> bool {
    !matches!(tile, Tile::Wall | Tile::Lava)
}

/// Makes a move in a state, and reports each of its events.
fn slide(prepared: &PreparedLevel, state: &mut [u64], input: u8, mut report: impl FnMut(Event)) -> Ending {
    let PreparedLevel { level, engine, .. } = prepared;
    let dir = Dir::ALL[usize::from(input)];
    let mut pos = engine.pos(engine.player(state));
    let slide = engine.slide(state, &engine.surroundings(state), dir);
    let mut used = |pos, tile: Tile| {
        report(Event::Object(tile as Object));
        if is_usable_piece(tile) {
            report(Event::Piece(pos, tile as Object));
        }
    };
    while pos != engine.pos(slide.entry) {
        pos = pos.step(dir);
        used(pos, if level.grid[pos] == Tile::Rock { Tile::Ice } else { level.grid[pos] });
    }
    if slide.pushed {
        used(pos, Tile::Rock);
    } else if slide.end != slide.entry {
        used(engine.pos(slide.end), Tile::Warp);
    } else if slide.ending == Ending::Stops && level.grid[pos].is_slippery() && level.is_wall(pos.step(dir)) {
        used(pos.step(dir), Tile::Wall);
    }
    slide.ending
}

/// What becomes of a move in which a watched event happens.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Response {
    Record,
    Forbid,
    Seek,
}

/// A level's states, for a search that looks out for some events.
#[derive(Clone)]
struct WatchedIce {
    prepared: Arc<PreparedLevel>,
    events: Vec<Event>,
    response: Response,
    /// The buffer that each successor is built in.
    next: Vec<u64>,
}

impl WatchedIce {
    /// Plays a move into [`Self::next`]. Returns how it ends, and whether a watched event happens in it.
    fn play(&mut self, state: &[u64], input: u8) -> (Ending, bool) {
        state.clone_into(&mut self.next);
        let mut is_watched = false;
        let ending = slide(&self.prepared, &mut self.next, input, |event| is_watched |= self.events.contains(&event));
        (ending, is_watched)
    }
}

impl Space for WatchedIce {
    fn width(&self) -> usize {
        self.prepared.engine.start().len()
    }

    fn start(&self) -> Vec<u64> {
        self.prepared.engine.start().to_vec()
    }

    fn expand(&mut self, state: &[u64], successors: &mut Successors) -> Result<(), Stop> {
        for input in 0..LETTERS.len() as u8 {
            match (self.response, self.play(state, input)) {
                (Response::Forbid, (_, true)) | (Response::Seek, (Ending::Wins, false)) => {}
                (Response::Seek, (_, true)) | (_, (Ending::Wins, _)) => successors.push_goal(Edge::of_move(input)),
                (_, (Ending::Stops, _)) => successors.push(Edge::of_move(input), &self.next),
                (_, (Ending::Blocked | Ending::Dies, _)) => {}
            }
        }
        Ok(())
    }

    fn is_dead(&mut self, state: &[u64]) -> bool {
        self.response == Response::Forbid && self.prepared.moves_left(state).is_none()
    }

    /// The lower bounds have all but solved a level without rocks, which is far more than a player sees at a glance.
    fn estimate(&mut self, state: &[u64]) -> u32 {
        let PreparedLevel { level, engine, .. } = &*self.prepared;
        match self.response {
            Response::Record => engine.pos(engine.player(state)).manhattan(level.goal) as u32,
            Response::Forbid => self.prepared.moves_left(state).unwrap_or(u32::MAX),
            Response::Seek => 1,
        }
    }

    fn estimate_is_lower_bound(&self) -> bool {
        self.response != Response::Record
    }

    fn board(&mut self, state: &[u64]) -> Board {
        self.prepared.engine.board(&self.prepared.level, state)
    }
}

impl WatchedSpace for WatchedIce {
    fn is_watched(&mut self, state: &[u64], input: u8) -> Result<bool, Stop> {
        Ok(self.play(state, input).1)
    }

    fn is_player(&self, object: Object) -> bool {
        object == Piece::Player.object()
    }
}
