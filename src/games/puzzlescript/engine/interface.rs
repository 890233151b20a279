//! Puts an engine for one size of board behind the interface that all sizes share.

use super::bitboard_engine::{BitboardEngine, copy};
use super::bits::Bits;
use super::boards::planes_of;
use super::chance::Draws;
use super::inputs::Input;
use super::pushing::{SokobanLevel, Trial};
use super::reduced::{Marked, Possibilities, Reduced, ReducedSpace};
use super::space::{Effect, pack_planes};
use super::trace::Trace;
use super::turns::Turn;
use super::{Doubts, Ending, Engine, LevelFacts};
use crate::base::{Board, Pos};
use crate::games::puzzlescript::syntax::pattern::{Commands, Motion};
use crate::model::{Event, Frame, WatchedSpace};
use crate::search::{Limits, Stop};

impl<const N: usize> BitboardEngine<N> {
    /// The board that has these changing planes.
    fn board_with(&self, changing: &[Bits<N>]) -> Board {
        let height = self.boards.height;
        Board::from_fn(self.boards.cells / height, height, |pos, objects| {
            let planes = changing.iter().chain(&self.boards.planes[changing.len()..]);
            let planes = self.plan.objects.iter().zip(planes);
            objects.extend(planes.filter(|(_, plane)| plane.get(pos.x * height + pos.y)).map(|(&object, _)| object));
        })
    }

    /// The first cell that holds the player on the board that has these changing planes.
    fn player_with(&self, changing: &[Bits<N>]) -> Option<Pos> {
        let plane = |plane: usize| *changing.get(plane).unwrap_or(&self.boards.planes[plane]);
        let first = self.plan.player.passing_by(self.boards.whole, plane, plane).cells().next()?;
        Some(self.boards.pos(first))
    }
}

impl<const N: usize> Engine for BitboardEngine<N> {
    fn set_limits(&mut self, limits: &Limits) {
        self.boards.fuel.limits = Some(limits.clone());
    }

    fn begin(&mut self) -> Ending {
        self.open()
    }

    fn begin_with_every_draw(&mut self) -> Option<Ending> {
        self.play_with_every_draw(&Self::open)
    }

    fn play(&mut self, input: Input) -> Ending {
        self.press(input)
    }

    fn undo(&mut self) {
        self.press_undo();
    }

    fn restart(&mut self) -> Ending {
        self.press_restart()
    }

    fn current_board(&self) -> Board {
        self.board_with(self.changing())
    }

    fn record_turns(&mut self) {
        self.turns = Some(Vec::new());
    }

    fn recorded_turns(&self) -> Vec<Frame> {
        let frame = |&Turn { ref planes, is_again, message_rule, is_checkpoint }| Frame {
            board: self.board_with(planes),
            player: self.player_with(planes),
            is_again,
            message_rule,
            is_checkpoint,
        };
        self.turns.iter().flatten().map(frame).collect()
    }

    fn trace_turns(&mut self, room: usize) {
        self.start_trace(self.current_board(), room);
    }

    fn take_trace(&mut self, ending: Ending) -> Option<Trace> {
        self.finish_trace(ending)
    }

    fn draws(&self) -> Draws {
        self.boards.draws.clone()
    }

    fn player(&self) -> Option<Pos> {
        self.player_with(self.changing())
    }

    fn restart_board(&self) -> Option<Board> {
        self.plan.commands.has(Commands::RESTART).then(|| self.board_with(&self.restart_point))
    }

    fn set_restart_board(&mut self, board: &Board) {
        copy(&mut self.restart_point, &planes_of(&self.plan, board));
    }

    fn pack_board(&self, board: &Board) -> Vec<u64> {
        let mut state = Vec::new();
        pack_planes(&self.plan, &planes_of::<N>(&self.plan, board), self.words(), &mut state);
        state
    }

    fn duplicate(&self) -> Box<dyn Engine> {
        Box::new(self.clone())
    }

    fn facts(&self) -> LevelFacts {
        LevelFacts {
            has_player: !self.boards.passing(&self.plan.player, self.boards.whole).is_empty(),
            meets_conditions: self.conditions_hold(),
            can_be_won: self.plan.can_be_won(),
            random_rule: self.plan.random_rule,
            first_loop: self.boards.first_loop,
        }
    }

    fn stop_reason(&self) -> Stop {
        self.boards.fuel.interruption.unwrap_or(Stop::Runaway)
    }

    fn work(&self) -> u64 {
        self.boards.fuel.work()
    }

    fn forget_history(&mut self) {
        self.history = None;
        self.turns = None;
    }

    fn prepare_search(&mut self) {
        self.forget_history();
        // Where the conditions hold already, even a turn that changes nothing wins.
        let is_won = self.conditions_hold();
        let may_matter = |input: Input| match input {
            Some(Motion::Action) => self.plan.has_idle_rules || is_won,
            Some(_) => true,
            None => self.plan.runs_by_itself || is_won,
        };
        let inputs = (0..).zip(self.plan.inputs.all);
        self.input_numbers = inputs.filter(|&(_, &input)| may_matter(input)).map(|(number, _)| number).collect();
        self.boards.draws = Draws::default();
        self.pack();
        self.start = self.scratch.state.clone();
        self.set_base();
        self.boards.fuel.take_work();
    }

    fn may_have_doubts(&self) -> bool {
        self.plan.is_random() || (self.plan.inputs.has_clock() && self.plan.runs_by_itself)
    }

    fn doubts(&self) -> Doubts {
        self.doubts
    }

    fn is_won_by(&mut self, moves: &[u8]) -> bool {
        self.load(&self.start.clone());
        for (index, &input) in moves.iter().enumerate() {
            match self.try_input(input) {
                Ok(Some(Effect::Changes)) => self.set_base(),
                effect => return effect == Ok(Some(Effect::Wins)) && index + 1 == moves.len(),
            }
        }
        false
    }

    fn sokoban(&mut self, trial: Trial) -> Option<SokobanLevel> {
        if self.may_have_doubts() || self.plan.watch.is_some() { None } else { self.recognise_sokoban(trial) }
    }

    fn reduced(&self, is_opening: bool, most_work: u64) -> Box<dyn ReducedSpace> {
        // A restart leads out of a dead state. It can be ignored only where it leads to the start of the search.
        let restarts_at_start = is_opening && !self.plan.remembers_checkpoint() && !self.conditions_hold();
        let may_prune = (restarts_at_start || !self.plan.commands.has(Commands::RESTART)) && !self.plan.is_seeking();
        Box::new(Reduced::new(self.clone(), may_prune, most_work))
    }

    fn watched_space(&self, most_work: u64) -> Box<dyn WatchedSpace> {
        Box::new(Marked::new(self.clone(), most_work))
    }

    fn events(&self) -> Vec<Event> {
        self.recorded_events()
    }

    fn possibilities(&self) -> Possibilities {
        Possibilities::of(self)
    }
}
