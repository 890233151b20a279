//! A level's board together with its compiled game.

use std::hash::Hash;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use xxhash_rust::xxh3::Xxh3Default;

use super::compile::Setup;
use super::play::ScriptPlay;
use super::probe::ScriptProbe;
use super::pushing::{SokobanLevel, Trial};
use super::solver::{Start, is_winnable, solve_from};
use super::{CompiledGame, Ending, Engine};
use crate::base::{Board, Object, Pos};
use crate::games::puzzlescript::syntax::names::Meaning;
use crate::games::puzzlescript::syntax::pattern::Motion;
use crate::model::{Frame, Outcome, Play, PlayOptions, Probe, Puzzle, Replay, ReplayEnd, Request};
use crate::search::{Limits, Searchable, Stop};

/// Fitting the rules to a level costs about this much work for each cell of the compiled rules.
pub(super) const WORK_TO_FIT_A_CELL: u64 = 2_000;

/// The most cells of all the boards that are kept of a route, which come to 16 MiB.
const MOST_CELLS_KEPT: usize = 1 << 22;

/// Where the player is at the start and after each move. A place is absent unless there is exactly one player.
pub type PlayerPath = Arc<[Option<Pos>]>;

pub struct ScriptPuzzle {
    pub game: Arc<CompiledGame>,
    pub board: Board,
    key: u128,
    /// A client asks for the board on every move of the cursor, so what that needs from the engine is kept.
    is_deterministic: OnceLock<bool>,
    opening: OnceLock<Option<Frame>>,
    last_path: Mutex<Option<(String, PlayerPath)>>,
}

impl ScriptPuzzle {
    pub fn new(game: Arc<CompiledGame>, board: Board) -> Self {
        let mut hasher = Xxh3Default::new();
        (game.program.key, &board).hash(&mut hasher);
        Self {
            key: hasher.digest128(),
            game,
            board,
            is_deterministic: OnceLock::new(),
            opening: OnceLock::new(),
            last_path: Mutex::default(),
        }
    }

    pub fn engine(&self, seed: &str) -> Box<dyn Engine> {
        self.game.engine(&self.board, seed)
    }

    /// An engine that has played the opening turn, and how that ended.
    pub fn start(&self, seed: &str, limits: &Limits) -> (Box<dyn Engine>, Ending) {
        let mut engine = self.engine(seed);
        engine.set_limits(limits);
        let ending = engine.begin();
        (engine, ending)
    }

    /// The level after its opening turn, if it has crates and plays as Sokoban does.
    pub fn as_sokoban(&self) -> Option<SokobanLevel> {
        let (mut whole, _) = self.start(PlayOptions::USUAL_SEED, &Limits::states(0));
        whole.forget_history();
        let mut engine = self.game.slice_of(&*whole).unwrap_or(whole);
        engine.prepare_search();
        engine.sokoban(Trial::Thorough).filter(|level| !level.sokoban.crates.is_empty())
    }

    /// Whether the rules show that the moves alone decide a win, with no part played by chance or the clock.
    pub fn is_deterministic(&self) -> bool {
        *self.is_deterministic.get_or_init(|| self.deterministic_engine().is_some())
    }

    /// An engine for the whole game, or for its slice if only that is free of chance and the clock.
    fn deterministic_engine(&self) -> Option<Box<dyn Engine>> {
        Some(self.engine("")).filter(|engine| !engine.may_have_doubts()).or_else(|| self.deterministic_slice())
    }

    fn deterministic_slice(&self) -> Option<Box<dyn Engine>> {
        self.game.slice_at(&self.board, None).filter(|engine| !engine.may_have_doubts())
    }

    /// Whether all that can affect a win is the same after the opening turn, whatever is drawn in it.
    fn has_sure_opening(&self, limits: &Limits) -> bool {
        let is_sure = |engine: &mut dyn Engine| {
            engine.set_limits(limits);
            engine.forget_history();
            engine.begin_with_every_draw().is_some_and(|ending| ending != Ending::Runaway)
        };
        let Some(mut slice) = self.game.slice_at(&self.board, None) else { return is_sure(&mut *self.engine("")) };
        // The opening turn cannot win, but one that `again` adds to it can, and a decoration may ask for that.
        is_sure(&mut *slice) && (!slice.facts().meets_conditions || is_sure(&mut *self.engine("")))
    }

    /// The board at the start and after each of some numbered moves, as far as the limits allow, and whether they win.
    pub fn boards_along(&self, moves: &[u8], limits: &Limits) -> (Vec<Board>, bool) {
        let (mut engine, mut ending) = self.start("", limits);
        engine.forget_history();
        let (width, height) = self.board.size();
        let mut boards = Vec::new();
        for &input in moves.iter().take(MOST_CELLS_KEPT / (width * height)) {
            if ending != Ending::Rests || limits.check_time().and(limits.check_work(engine.work())).is_err() {
                break;
            }
            boards.push(engine.current_board());
            ending = engine.play(self.game.program.setup.inputs.all[usize::from(input)]);
        }
        (boards, ending == Ending::Wins)
    }

    /// Follows the player through some moves that the solver found.
    pub fn player_path(&self, moves: &str) -> PlayerPath {
        let mut last = self.last_path.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((known, path)) = &*last
            && known == moves
        {
            return path.clone();
        }
        let player = self.game.program.setup.player.members();
        let place = |engine: &dyn Engine| {
            let board = engine.current_board();
            let mut places = board.iter().filter(|(_, objects)| objects.iter().any(|object| player.contains(object)));
            let (pos, _) = places.next()?;
            places.next().is_none().then_some(pos)
        };
        let mut engine = self.engine("");
        engine.begin();
        let mut path = vec![place(&*engine)];
        for letter in moves.chars() {
            engine.play(Motion::from_letter(letter));
            path.push(place(&*engine));
        }
        last.insert((moves.to_owned(), path.into())).1.clone()
    }
}

/// The first cell that holds what a name means, going down each column in turn. It needs no engine, which can take
/// seconds to build.
pub fn first_cell_with(board: &Board, meaning: &Meaning) -> Option<Pos> {
    let holds = |objects: &[Object]| {
        let mut members = meaning.members().iter().map(|member| objects.contains(member));
        if meaning.is_aggregate() { members.all(|is_here| is_here) } else { members.any(|is_here| is_here) }
    };
    board.iter().filter(|(_, objects)| holds(objects)).map(|(pos, _)| pos).min_by_key(|pos| (pos.x, pos.y))
}

impl Puzzle for ScriptPuzzle {
    fn key(&self) -> u128 {
        self.key
    }

    fn move_letters(&self) -> &'static [char] {
        self.game.program.setup.inputs.letters
    }

    fn opening(&self) -> Option<&Frame> {
        let opening = || {
            let Setup { runs_rules_at_start, player, .. } = &self.game.program.setup;
            if !runs_rules_at_start {
                return Some(Frame::still(self.board.clone(), first_cell_with(&self.board, player)));
            }
            let mut engine = self.engine(PlayOptions::USUAL_SEED);
            (engine.begin() != Ending::Runaway).then(|| Frame::still(engine.current_board(), engine.player()))
        };
        self.opening.get_or_init(opening).as_ref()
    }

    fn play(&self, options: PlayOptions<'_>) -> Box<dyn Play> {
        // A trace without room still has the first firing of each rule.
        Box::new(ScriptPlay::start(self, options, options.lists_rules.then_some(0)))
    }

    fn replay(&self, moves: &[u8], limits: &Limits) -> Result<Replay, Stop> {
        // Fitting the rules cannot be interrupted, so a caller in a hurry is turned away before it.
        limits.check_work(self.game.program.cells as u64 * WORK_TO_FIT_A_CELL)?;
        let (mut engine, mut ending) = self.start("", limits);
        engine.forget_history();
        let mut played = 0;
        while let (Ending::Rests, Some(&input)) = (ending, moves.get(played)) {
            limits.check_time().and(limits.check_work(engine.work()))?;
            ending = engine.play(self.game.program.setup.inputs.all[usize::from(input)]);
            played += 1;
        }
        let end = match ending {
            Ending::Wins => ReplayEnd::Won,
            Ending::Rests => ReplayEnd::Unfinished,
            Ending::Stuck => ReplayEnd::Failed,
            Ending::Runaway => return Err(engine.stop_reason()),
        };
        Ok(Replay { end, played })
    }

    fn space(&self, limits: &Limits) -> Option<Box<dyn Searchable>> {
        let mut engine = self.deterministic_engine()?;
        engine.set_limits(limits);
        let ending = engine.begin();
        let facts = engine.facts();
        if ending != Ending::Rests || !facts.has_player || facts.meets_conditions {
            return None;
        }
        engine.prepare_search();
        Some(engine)
    }

    fn is_winnable(&self, limits: &Limits) -> Option<bool> {
        let mut engine = self.deterministic_slice()?;
        engine.set_limits(limits);
        if engine.begin() != Ending::Rests || engine.facts().meets_conditions {
            return None;
        }
        is_winnable(engine, limits)
    }

    fn probe(&self) -> Box<dyn Probe + '_> {
        Box::new(ScriptProbe::new(self))
    }

    fn solve(&self, request: &Request<'_>) -> Outcome {
        let (engine, ending) = self.start("", &request.limits);
        let limits = Limits { work: request.limits.work.saturating_sub(engine.work()), ..request.limits.clone() };
        let is_sure =
            ending == Ending::Runaway || engine.facts().random_rule.is_none() || self.has_sure_opening(&limits);
        let start = Start { engine, ending: is_sure.then_some(ending), level: Some(self) };
        let preparation = request.limits.work - limits.work + self.game.program.cells as u64 * WORK_TO_FIT_A_CELL;
        solve_from(&self.game, start, &Request { limits, ..*request }).with_work(preparation)
    }
}
