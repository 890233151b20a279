//! A level being played by a person.

use std::sync::Arc;

use super::chance::Draws;
use super::puzzle::ScriptPuzzle;
use super::solver::{Start, solve_from};
use super::trace::Trace;
use super::{CompiledGame, Ending, Engine};
use crate::base::{Board, Pos, Refusal};
use crate::games::puzzlescript::syntax::pattern::Motion;
use crate::model::{Frame, Key, Outcome, Play, PlayOptions, Request, Status};
use crate::search::Limits;

pub struct ScriptPlay {
    game: Arc<CompiledGame>,
    engine: Box<dyn Engine>,
    ending: Ending,
    /// The boards that undo leads back through. The last is the present one.
    history: Vec<HistoryEntry>,
    /// Where the player was last seen before the last key. The screen stays there while there is no player.
    earlier_player: Option<Pos>,
    /// About how many steps the trace of a key may have. Absent if keys are not traced.
    pub trace_room: Option<usize>,
    /// The trace of the last key, or of the opening turn.
    pub trace: Option<Trace>,
}

/// A point of play, from which a turn can be tried under other rules.
pub struct Position {
    board: Board,
    draws: Draws,
}

impl Position {
    /// A level before its opening turn.
    pub fn start(puzzle: &ScriptPuzzle, seed: &str) -> Self {
        Self { board: puzzle.board.clone(), draws: Draws::seeded(seed) }
    }
}

struct HistoryEntry {
    board: Board,
    /// The index of the entry that a move led here from, and that move's letter.
    reached_by: Option<(usize, char)>,
}

impl ScriptPlay {
    /// Starts a level, and plays its opening turn.
    pub fn start(puzzle: &ScriptPuzzle, options: PlayOptions<'_>, trace_room: Option<usize>) -> Self {
        let start = Position::start(puzzle, options.seed);
        let mut play = Self::resume(&puzzle.game, &start, &without_work_limit(options.limits), trace_room);
        play.open();
        play
    }

    /// Goes on from a position, in a game that has the same objects. The limits are for all its turns together.
    pub fn resume(game: &Arc<CompiledGame>, position: &Position, limits: &Limits, trace_room: Option<usize>) -> Self {
        let mut engine = game.for_play().engine_with_draws(&position.board, || position.draws.clone());
        engine.set_limits(limits);
        let history = vec![HistoryEntry { board: position.board.clone(), reached_by: None }];
        Self {
            game: game.clone(),
            engine,
            ending: Ending::Rests,
            history,
            earlier_player: None,
            trace_room,
            trace: None,
        }
    }

    /// Plays the opening turn.
    pub fn open(&mut self) {
        self.record(|play| play.ending = play.engine.begin());
        self.history[0].board = self.board();
    }

    pub fn position(&self) -> Position {
        Position { board: self.board(), draws: self.engine.draws() }
    }

    /// Plays one input, and keeps its frames and its trace.
    fn record(&mut self, play: impl FnOnce(&mut Self)) {
        self.engine.record_turns();
        if let Some(room) = self.trace_room {
            self.engine.trace_turns(room);
        }
        play(self);
        self.trace = self.engine.take_trace(self.ending);
    }

    fn obey(&mut self, key: Key) {
        let setup = &self.game.program.setup;
        match key {
            Key::Undo if setup.allows_undo => self.undo(),
            Key::Restart if setup.allows_restart => self.restart(),
            _ if self.ending != Ending::Rests => {}
            Key::Go(dir) => self.turn(Some(Motion::ALL[dir as usize])),
            Key::Action if setup.inputs.has_action() => self.turn(Some(Motion::Action)),
            Key::Wait => self.turn(None),
            _ => {}
        }
    }

    fn turn(&mut self, input: Option<Motion>) {
        self.ending = self.engine.play(input);
        let board = self.engine.current_board();
        let from = self.history.len() - 1;
        if board != self.history[from].board || self.ending == Ending::Wins {
            self.history.push(HistoryEntry {
                board,
                reached_by: Some((from, input.map_or('.', |input| Motion::LETTERS[input as usize]))),
            });
        }
    }

    fn undo(&mut self) {
        self.engine.undo();
        let board = self.engine.current_board();
        if let Some(index) = self.history.iter().rposition(|entry| entry.board == board) {
            self.ending = if index + 1 == self.history.len() { self.ending } else { Ending::Rests };
            self.history.truncate(index + 1);
        }
    }

    fn restart(&mut self) {
        self.ending = self.engine.restart();
        // After a checkpoint, a restart does not go back to the start, so look up the moves that led to this board.
        let board = self.engine.current_board();
        let reached_by = self.history.iter().find(|entry| entry.board == board).and_then(|entry| entry.reached_by);
        self.history.push(HistoryEntry { board, reached_by });
    }
}

/// A person may play for as long as they like, so only cancelling stops a turn.
fn without_work_limit(limits: &Limits) -> Limits {
    Limits { work: u64::MAX, ..limits.clone() }
}

impl Play for ScriptPlay {
    fn press(&mut self, key: Key) -> Result<(), Refusal> {
        self.earlier_player = self.player();
        self.record(|play| play.obey(key));
        match self.ending {
            Ending::Runaway => Err("a turn does not come to rest; `validate` names the rule".into()),
            _ => Ok(()),
        }
    }

    fn status(&self) -> Status {
        match self.ending {
            Ending::Rests => Status::Playing,
            Ending::Wins => Status::Won,
            Ending::Stuck | Ending::Runaway => Status::Lost("a rule's `again` never stops; `validate` names it"),
        }
    }

    fn moves(&self) -> String {
        let last = self.history[self.history.len() - 1].reached_by;
        let backward: Vec<_> = std::iter::successors(last, |&(from, _)| self.history[from].reached_by).collect();
        backward.iter().rev().map(|&(_, letter)| letter).collect()
    }

    fn board(&self) -> Board {
        self.engine.current_board()
    }

    fn player(&self) -> Option<Pos> {
        self.engine.player().or_else(|| self.frames().last()?.player)
    }

    fn frames(&self) -> Vec<Frame> {
        let mut frames = self.engine.recorded_turns();
        // Undo plays no turn, and the end of a very long input is not recorded.
        let board = self.board();
        if frames.last().is_none_or(|last| last.board != board) {
            frames.push(Frame::still(board, self.engine.player()));
        }
        let mut last_seen = self.earlier_player;
        for frame in &mut frames {
            last_seen = frame.player.or(last_seen);
            frame.player = last_seen;
        }
        frames
    }

    fn fired_rules(&self) -> Vec<usize> {
        self.trace.iter().flat_map(Trace::firings).map(|(_, firing)| firing.rule).collect()
    }

    fn set_limits(&mut self, limits: &Limits) {
        self.engine.set_limits(&without_work_limit(limits));
    }

    fn solve(self: Box<Self>, request: &Request<'_>) -> Outcome {
        let start = Start { engine: self.engine, ending: Some(self.ending), level: None };
        solve_from(&self.game, start, request)
    }
}
