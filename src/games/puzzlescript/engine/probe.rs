//! The experiments of design analysis. Each is a variant of the game or of the board, which the usual solver solves.
//!
//! A question about events is asked of a copy of the program that has a watch (`watch.rs`). The slice then keeps all
//! that decides the watched events, a walk may not contain one, and the relaxation leaves out forbidden rules.
//! `tests/design.rs` checks the results against the whole graph of generated games.

use std::cell::OnceCell;
use std::collections::HashSet;

use super::compile::Program;
use super::contents::Classifier;
use super::puzzle::{ScriptPuzzle, WORK_TO_FIT_A_CELL};
use super::reduced::Possibilities;
use super::watch::{Response, Watch};
use super::{CompiledGame, Ending};
use crate::base::{Board, Pos};
use crate::games::puzzlescript::syntax::pattern::Commands;
use crate::model::{Contents, Event, EventLog, Outcome, Probe, Puzzle, Request, WatchedSpace};
use crate::search::Limits;

pub struct ScriptProbe<'a> {
    puzzle: &'a ScriptPuzzle,
    /// The level in a game that records every event.
    recorded: OnceCell<ScriptPuzzle>,
    possibilities: OnceCell<Possibilities>,
    classifier: OnceCell<Classifier<'a>>,
    /// The numbers of the rules that may affect a win.
    active_rules: OnceCell<HashSet<usize>>,
}

impl<'a> ScriptProbe<'a> {
    pub fn new(puzzle: &'a ScriptPuzzle) -> Self {
        Self {
            puzzle,
            recorded: OnceCell::new(),
            possibilities: OnceCell::new(),
            classifier: OnceCell::new(),
            active_rules: OnceCell::new(),
        }
    }

    fn program(&self) -> &Program {
        &self.puzzle.game.program
    }

    fn in_game(&self, program: Program) -> ScriptPuzzle {
        ScriptPuzzle::new(CompiledGame::new(program), self.puzzle.board.clone())
    }

    fn on_board(&self, board: Board) -> Box<dyn Puzzle> {
        Box::new(ScriptPuzzle::new(self.puzzle.game.clone(), board))
    }

    fn watching(&self, events: impl IntoIterator<Item = Event>, response: Response) -> ScriptPuzzle {
        self.in_game(self.program().watching(Watch::new(events, response)))
    }

    fn recorded(&self) -> &ScriptPuzzle {
        self.recorded.get_or_init(|| {
            let objects = (0..self.program().setup.layers.len()).map(Event::Object);
            self.watching((0..self.rule_count()).map(Event::Rule).chain(objects), Response::Record)
        })
    }

    fn possibilities(&self) -> &Possibilities {
        self.possibilities.get_or_init(|| self.recorded().engine("").possibilities())
    }

    fn classifier(&self) -> &Classifier<'a> {
        self.classifier.get_or_init(|| Classifier::new(self.puzzle))
    }

    /// Whether it is proven that deleting some rules changes no verdict: they cannot fire here, or only decorate.
    fn are_inert(&self, rules: &[usize]) -> bool {
        let ScriptPuzzle { game, board, .. } = self.puzzle;
        let active = self.active_rules.get_or_init(|| {
            let whole = game.plan_for(board);
            // A decoration can decide how long `again` goes on, and then it has to be tried.
            let slice =
                if whole.commands.has(Commands::AGAIN) { None } else { game.slice_plan_for([board].into_iter()) };
            slice.unwrap_or(whole).rules().map(|rule| rule.source).collect()
        });
        !rules.iter().any(|&rule| active.contains(&rule) || game.program.leads_a_group(rule))
    }
}

impl Probe for ScriptProbe<'_> {
    fn rule_count(&self) -> usize {
        self.program().rule_count()
    }

    fn log_events(&self, moves: &[u8], limits: &Limits) -> EventLog {
        let preparation =
            if self.recorded.get().is_some() { 0 } else { self.program().cells as u64 * WORK_TO_FIT_A_CELL };
        let (mut engine, mut ending) = self.recorded().start("", limits);
        engine.forget_history();
        let mut log = EventLog::default();
        let mut moves = moves.iter();
        while ending != Ending::Runaway {
            log.events.extend(engine.events());
            let is_in_time = limits.check_time().and(limits.check_work(engine.work())).is_ok();
            if ending != Ending::Rests || !is_in_time {
                break;
            }
            let Some(&input) = moves.next() else { break };
            ending = engine.play(self.program().setup.inputs.all[usize::from(input)]);
        }
        log.is_sure_win = ending == Ending::Wins && moves.len() == 0 && engine.facts().random_rule.is_none();
        log.work = preparation + engine.work();
        log
    }

    fn is_impossible(&self, event: Event) -> bool {
        let Possibilities { rules, objects, cells } = self.possibilities();
        match event {
            Event::Rule(number) => !rules.contains(&number),
            Event::Object(object) => !objects.contains(&object),
            Event::Piece(pos, object) => !objects.contains(&object) || !cells[pos],
        }
    }

    fn solve_avoiding(&self, events: &[Event], request: &Request<'_>) -> Outcome {
        self.watching(events.iter().copied(), Response::Forbid).solve(request)
    }

    fn solve_seeking(&self, events: &[Event], request: &Request<'_>) -> Outcome {
        self.watching(events.iter().copied(), Response::Seek).solve(request)
    }

    fn without(&self, events: &[Event]) -> Option<Box<dyn Puzzle>> {
        let rule = |event: &Event| if let Event::Rule(number) = event { Some(*number) } else { None };
        if let Some(rules) = events.iter().map(rule).collect::<Option<Vec<_>>>() {
            return (!self.are_inert(&rules)).then(|| Box::new(self.in_game(self.program().without(&rules))) as _);
        }
        let board = &self.puzzle.board;
        let (width, height) = board.size();
        Some(self.on_board(Board::from_fn(width, height, |pos, objects| {
            let stays = |&&object: &&_| {
                !events.contains(&Event::Object(object)) && !events.contains(&Event::Piece(pos, object))
            };
            objects.extend(board.at(pos).iter().filter(stays));
        })))
    }

    fn with_wall(&self, pos: Pos) -> Box<dyn Puzzle> {
        self.on_board(self.classifier().with_wall(pos))
    }

    fn contents(&self) -> Contents {
        let ScriptPuzzle { game, board, .. } = self.puzzle;
        // In the slice, a cell that only a decoration enters is not reached.
        let engine = game.slice_at(board, None).unwrap_or_else(|| self.puzzle.engine(""));
        self.classifier().contents(&engine.possibilities().cells)
    }

    fn space(&self, watched: &[Event], limits: &Limits) -> Option<Box<dyn WatchedSpace>> {
        let watching = (!watched.is_empty()).then(|| self.watching(watched.iter().copied(), Response::Record));
        let ScriptPuzzle { game, board, .. } = watching.as_ref().unwrap_or(self.puzzle);
        let mut engine = game.slice_at(board, None).unwrap_or_else(|| game.engine(board, ""));
        engine.set_limits(limits);
        engine.forget_history();
        // Draws that end alike can still differ in their events.
        let is_uncertain = watching.is_some() && engine.facts().random_rule.is_some();
        if is_uncertain || engine.begin_with_every_draw() != Some(Ending::Rests) {
            return None;
        }
        engine.prepare_search();
        Some(engine.watched_space(limits.work / 4))
    }
}
