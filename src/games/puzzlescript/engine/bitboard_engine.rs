//! A level in play: turns, commands, undo and restart.

use std::sync::Arc;

use super::bits::Bits;
use super::boards::Bitboards;
use super::chance::Draws;
use super::inputs::Input;
use super::plan::{Condition, Plan, Summary};
use super::turns::Turn;
use super::{Doubts, Ending, Loop, LoopKind};
use crate::base::Board;
use crate::games::puzzlescript::syntax::Quantifier;
use crate::games::puzzlescript::syntax::pattern::Commands;

const MOST_AGAINS: usize = 10_000;

#[derive(Clone)]
pub struct BitboardEngine<const N: usize> {
    pub plan: Arc<Plan>,
    pub boards: Bitboards<N>,
    pub restart_point: Vec<Bits<N>>,
    /// The changing planes as they were when this turn began.
    pub before: Vec<Bits<N>>,
    /// The board that a search is expanding, and its restart point.
    pub base: Snapshot<N>,
    pub base_summary: Summary,
    pub scratch: super::space::Scratch,
    /// The boards that undo goes back to. It is `None` in a search, which never undoes.
    pub history: Option<Vec<Vec<Bits<N>>>>,
    /// The turns of the last input, if they are being recorded.
    pub turns: Option<Vec<Turn<N>>>,
    pub is_restarting: bool,
    /// The commands of a trial turn that is still on the board, because the real turn would be just the same.
    trial_commands: Option<Commands>,
    /// The state that a search starts from, and the numbers of the moves that it tries. Both are empty in play.
    pub start: Vec<u64>,
    pub input_numbers: Vec<u8>,
    pub doubts: Doubts,
}

/// The changing planes of a board, and those of its restart point.
pub type Snapshot<const N: usize> = [Vec<Bits<N>>; 2];

/// What a turn leads to.
#[derive(Clone, Copy, PartialEq, Eq)]
enum TurnResult {
    Rest,
    Again,
    Win,
}

impl<const N: usize> BitboardEngine<N> {
    pub fn new(plan: Arc<Plan>, board: &Board, draws: Draws) -> Self {
        let boards = Bitboards::new(&plan, board, draws);
        let start = boards.planes[..plan.changing].to_vec();
        Self {
            plan,
            base_summary: boards.summary,
            boards,
            before: start.clone(),
            base: [start.clone(), start.clone()],
            restart_point: start,
            scratch: Default::default(),
            history: Some(Vec::new()),
            turns: None,
            is_restarting: false,
            trial_commands: None,
            start: Vec::new(),
            input_numbers: Vec::new(),
            doubts: Doubts::default(),
        }
    }

    #[inline]
    pub fn changing(&self) -> &[Bits<N>] {
        &self.boards.planes[..self.plan.changing]
    }

    #[inline]
    pub fn differs_from(&self, other: &[Bits<N>]) -> bool {
        !is_same(self.changing(), other)
    }

    pub fn snapshot(&self) -> Snapshot<N> {
        [self.changing().to_vec(), self.restart_point.clone()]
    }

    pub fn is_at(&self, [board, restart_point]: &Snapshot<N>) -> bool {
        is_same(self.changing(), board) && is_same(&self.restart_point, restart_point)
    }

    fn roll_back(&mut self) {
        restore(&mut self.boards, &self.plan, &self.before);
    }

    /// Runs the rules and the movement of one turn. Returns the commands that the rules queued, or `None` if the game
    /// requires the player to move and it did not.
    #[inline]
    fn run_rules_and_move<const IS_TRACED: bool>(&mut self, input: Input) -> Option<Commands> {
        let plan = &*self.plan;
        let boards = &mut self.boards;
        boards.charge_planes(10 + 2 * plan.changing + plan.moving_layers.len());
        copy(&mut self.before, &boards.planes);
        let players = if input.is_some() { boards.passing(&plan.player, boards.whole) } else { Bits::EMPTY };
        let mut banned = 0;
        loop {
            boards.commands = Commands::NONE;
            if let Some(input) = input {
                boards.apply_input(plan, &players, input);
            }
            if IS_TRACED {
                boards.record_start(plan, banned);
            }
            boards.run::<IS_TRACED>(plan, &plan.phases[0], banned);
            let failed = if IS_TRACED {
                boards.resolve_traced(plan)
            } else if boards.recording.planes.is_empty() {
                boards.resolve(plan)
            } else {
                boards.resolve_watched(plan)
            };
            match failed & !banned {
                0 => break,
                failed => banned |= failed,
            }
            restore(boards, plan, &self.before);
        }
        boards.run::<IS_TRACED>(plan, &plan.phases[1], 0);
        let vacated = || plan.player_parts.iter().fold(players, |left, &(part, _)| left & !boards.planes[part]);
        (!plan.requires_movement || players.is_empty() || !vacated().is_empty()).then_some(boards.commands)
    }

    /// As [`Self::run_rules_and_move`], unless a trial turn has done that already.
    #[inline(always)]
    fn run_unless_tried(&mut self, input: Input) -> Option<Commands> {
        self.trial_commands.take().or_else(|| self.run_rules_and_move::<false>(input))
    }

    /// As [`Self::run_unless_tried`], for a person who watches the turns.
    #[cold]
    fn run_recorded(&mut self, input: Input) -> Option<Commands> {
        let commands =
            if self.boards.recorder.is_some() { self.run_traced(input) } else { self.run_unless_tried(input) };
        self.record_turn(commands.unwrap_or(Commands::CANCEL));
        commands
    }

    fn run_traced(&mut self, input: Input) -> Option<Commands> {
        // A trial turn is not traced, so it is played again. It has burnt its fuel already.
        let fuel = self.trial_commands.take().map(|_| {
            self.roll_back();
            self.boards.fuel.save_and_fill()
        });
        let commands = self.run_rules_and_move::<true>(input);
        if let Some(fuel) = fuel {
            self.boards.fuel.restore(fuel);
        }
        self.record_end(commands);
        commands
    }

    /// The changing planes that a turn's commands go back to, if they cancel it or restart the level.
    pub fn board_to_restore(&self, commands: Commands) -> Option<&[Bits<N>]> {
        if commands.has(Commands::CANCEL) {
            return Some(&self.before);
        }
        (commands.has(Commands::RESTART) && !self.is_restarting).then_some(&self.restart_point)
    }

    #[inline]
    fn turn(&mut self, input: Input, can_win: bool) -> TurnResult {
        let commands = if self.turns.is_some() { self.run_recorded(input) } else { self.run_unless_tried(input) };
        let Some(commands) = commands.filter(|commands| !commands.has(Commands::CANCEL)) else {
            self.roll_back();
            return TurnResult::Rest;
        };
        if !self.boards.recording.planes.is_empty() {
            self.boards.note_changes(&self.before);
        }
        if self.history.is_some()
            && (commands.has(Commands::RESTART) || (input.is_some() && self.differs_from(&self.before)))
        {
            self.history.iter_mut().for_each(|history| history.push(self.before.clone()));
        }
        if commands.has(Commands::RESTART) && !self.is_restarting {
            // The opening turn can add a board of its own to the history, so this turn's is added again after it.
            let before = self.history.as_ref().and(input).map(|_| self.before.clone());
            let result = self.restart_level();
            if let Some((before, history)) =
                before.filter(|before| self.differs_from(before)).zip(self.history.as_mut())
            {
                history.push(before);
            }
            return if can_win && self.conditions_hold() { TurnResult::Win } else { result };
        }
        if can_win && (commands.has(Commands::WIN) || self.conditions_hold()) {
            return TurnResult::Win;
        }
        self.keep_checkpoint(commands);
        if !commands.has(Commands::AGAIN) {
            return TurnResult::Rest;
        }
        if self.differs_from(&self.before) {
            return if self.next_turn_matters() { TurnResult::Again } else { TurnResult::Rest };
        }
        // `again` needs a turn that changed something, and a slice cannot tell whether what it left out did.
        if self.plan.hides_changes && (self.plan.remembers_checkpoint() || self.next_turn_matters()) {
            self.boards.fuel.give_up();
        }
        TurnResult::Rest
    }

    /// Plays a turn without input. Such turns are rare, so this keeps `turn` from being inlined at each caller.
    #[inline(never)]
    fn idle_turn(&mut self, can_win: bool) -> TurnResult {
        self.turn(None, can_win)
    }

    #[inline]
    fn keep_checkpoint(&mut self, commands: Commands) {
        if commands.has(Commands::CHECKPOINT) {
            copy(&mut self.restart_point, &self.boards.planes);
        }
    }

    /// Whether another turn would have an effect, which is found out by a trial turn.
    ///
    /// The trial is taken back, without rewinding the random numbers, unless it can stand for the turn that follows.
    #[inline(never)]
    fn next_turn_matters(&mut self) -> bool {
        let draws_before = self.boards.draws_so_far();
        let had_movements = self.boards.has_movements();
        let fired_before = self.boards.recording.fired.len();
        let commands = self.run_rules_and_move::<false>(None).unwrap_or_default();
        let matters = match commands.has(Commands::CANCEL) {
            true => commands != Commands::CANCEL,
            false => commands.has(Commands::WIN.with(Commands::RESTART)) || self.differs_from(&self.before),
        };
        if matters && !had_movements && draws_before.is_some() && draws_before == self.boards.draws_so_far() {
            self.trial_commands = Some(commands);
            return true;
        }
        self.roll_back();
        let recording = &mut self.boards.recording;
        let is_eventful = recording.fired.len() > fired_before || recording.has_moves();
        recording.fired.truncate(fired_before);
        if !matters {
            // The whole game may play this turn for the sake of a decoration, and then its events do happen.
            if is_eventful && self.plan.hides_changes && !self.plan.is_forbidding() {
                self.boards.fuel.give_up();
            }
            self.keep_checkpoint(commands);
        }
        matters
    }

    fn restart_level(&mut self) -> TurnResult {
        restore(&mut self.boards, &self.plan, &self.restart_point);
        self.is_restarting = true;
        let result = self.opening_turn();
        self.is_restarting = false;
        result
    }

    fn opening_turn(&mut self) -> TurnResult {
        if self.plan.runs_rules_at_start { self.idle_turn(false) } else { TurnResult::Rest }
    }

    /// Refills the fuel, and runs an input's first turn and then the turns that `again` asks for.
    #[inline]
    fn run_input(&mut self, first: impl FnOnce(&mut Self) -> TurnResult) -> Ending {
        self.boards.fuel.fill();
        self.trial_commands = None;
        let response = self.plan.watch.as_ref().map(|watch| watch.response);
        if response.is_some() {
            self.boards.recording.clear();
        }
        let ending = match first(self) {
            _ if self.boards.fuel.is_spent() => Ending::Runaway,
            TurnResult::Rest => Ending::Rests,
            TurnResult::Win => Ending::Wins,
            TurnResult::Again => self.run_again_turns(),
        };
        response.map_or(ending, |response| self.respond(response, ending))
    }

    /// Runs turns without input for as long as `again` asks for them.
    fn run_again_turns(&mut self) -> Ending {
        // A chain of turns that comes back to a board never ends. The board to compare with is saved at each power of
        // two, so a cycle of any length is found.
        let mut earlier_board: Option<Snapshot<N>> = None;
        let mut ending = Ending::Runaway;
        for count in 1..=MOST_AGAINS {
            match self.idle_turn(true) {
                _ if self.boards.fuel.is_spent() => break,
                TurnResult::Rest => return Ending::Rests,
                TurnResult::Win => return Ending::Wins,
                TurnResult::Again => {}
            }
            if count >= 4 && count.is_power_of_two() {
                let rules: usize = self.plan.phases.iter().flatten().map(|group| group.rules.len()).sum();
                self.boards.fuel.add_for_agains(count, rules * N);
            }
            // The planes may hold a trial of the next turn, so the board that this turn left is the one before that.
            let is_at = |[board, restart_point]: &Snapshot<N>| {
                is_same(&self.before, board) && is_same(&self.restart_point, restart_point)
            };
            if earlier_board.as_ref().is_some_and(is_at) && !self.boards.may_have_drawn() {
                ending = Ending::Stuck;
                break;
            }
            if count >= 32 && count.is_power_of_two() {
                earlier_board = Some([self.before.clone(), self.restart_point.clone()]);
            }
        }
        self.roll_back();
        self.boards.record_loop(Loop { rule: self.boards.again_source, kind: LoopKind::Again });
        ending
    }

    /// Does what happens before the first input.
    pub fn open(&mut self) -> Ending {
        self.run_input(Self::opening_turn)
    }

    pub fn press_undo(&mut self) {
        while let Some(earlier) = self.history.as_mut().and_then(Vec::pop) {
            if self.differs_from(&earlier) {
                return restore(&mut self.boards, &self.plan, &earlier);
            }
        }
    }

    pub fn press_restart(&mut self) -> Ending {
        let board = self.changing().to_vec();
        self.history.iter_mut().for_each(|history| history.push(board.clone()));
        self.run_input(Self::restart_level)
    }

    #[inline]
    pub fn press(&mut self, input: Input) -> Ending {
        self.run_input(|engine| engine.turn(input, true))
    }

    #[inline]
    pub fn conditions_hold(&self) -> bool {
        let boards = &self.boards;
        let holds = |Condition { quantifier, subject, on }: &Condition| {
            let subjects = boards.passing(subject, boards.whole);
            let placed = on.as_ref().map_or(subjects, |on| boards.passing(on, subjects));
            match quantifier {
                Quantifier::No => placed.is_empty(),
                Quantifier::Some => !placed.is_empty(),
                Quantifier::All => !placed.differs(&subjects),
            }
        };
        !self.plan.conditions.is_empty() && self.plan.conditions.iter().all(holds)
    }
}

#[inline]
fn is_same<const N: usize>(planes: &[Bits<N>], others: &[Bits<N>]) -> bool {
    !planes.iter().zip(others).any(|(plane, other)| plane.differs(other))
}

/// Copies as many planes as both slices have.
#[inline]
pub fn copy<const N: usize>(target: &mut [Bits<N>], source: &[Bits<N>]) {
    target.iter_mut().zip(source).for_each(|(target, source)| *target = *source);
}

#[inline]
fn restore<const N: usize>(boards: &mut Bitboards<N>, plan: &Plan, board: &[Bits<N>]) {
    copy(&mut boards.planes, board);
    boards.clear_movements(plan);
    boards.summarise(plan);
}
