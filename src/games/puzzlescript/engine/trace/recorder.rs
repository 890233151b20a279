//! Builds a trace, step by step, by comparing the engine's planes with those of the last step.

use std::collections::HashMap;

use super::{Change, Piece, Step, StepKind, Trace};
use crate::base::Board;
use crate::games::puzzlescript::engine::Ending;
use crate::games::puzzlescript::engine::bitboard_engine::{BitboardEngine, copy};
use crate::games::puzzlescript::engine::bits::Bits;
use crate::games::puzzlescript::engine::boards::Bitboards;
use crate::games::puzzlescript::engine::plan::Plan;
use crate::games::puzzlescript::syntax::pattern::{Commands, Motion};

#[derive(Clone)]
pub struct Recorder<const N: usize> {
    start: Board,
    steps: Vec<Step>,
    room: usize,
    cut_at: Option<usize>,
    /// All the planes, as the last step left them.
    planes: Vec<Bits<N>>,
    turn: usize,
    /// How many times the rules have been run from the top.
    passes: usize,
    /// For each rule that has a step, the last pass in which it had one.
    last_passes: HashMap<usize, usize>,
}

impl<const N: usize> Recorder<N> {
    /// Whether a firing of a rule would get a step. Once the room is used up, only its first does.
    pub(super) fn wants(&self, rule: usize) -> bool {
        self.room > 0 || !self.last_passes.contains_key(&rule)
    }

    pub(super) fn has_fired_in_this_pass(&self, rule: usize) -> bool {
        self.last_passes.get(&rule) == Some(&self.passes)
    }

    /// Notes that a step is left out.
    pub(super) fn cut(&mut self) {
        self.cut_at.get_or_insert(self.steps.len());
    }
}

impl<const N: usize> Bitboards<N> {
    pub(super) fn recorder(&mut self) -> &mut Recorder<N> {
        self.recorder.as_mut().expect("a turn is only traced while there is a recorder")
    }

    /// Adds a step that leads to the present planes, if there is room for it.
    pub(super) fn record(&mut self, plan: &Plan, kind: StepKind) {
        let recorder = self.recorder();
        let is_wanted = match &kind {
            StepKind::Firing(firing) => recorder.wants(firing.rule),
            StepKind::Rest => true,
            _ => recorder.room > 0,
        };
        if !is_wanted {
            return recorder.cut();
        }
        let changes = self.take_changes(plan);
        let recorder = self.recorder();
        if let StepKind::Firing(firing) = &kind {
            recorder.last_passes.insert(firing.rule, recorder.passes);
        }
        let step = Step { kind, turn: recorder.turn, changes };
        recorder.room = recorder.room.saturating_sub(step.size());
        recorder.steps.push(step);
    }

    /// Lists the cells that have changed since the last step, and keeps the planes for the next.
    fn take_changes(&mut self, plan: &Plan) -> Vec<Change> {
        let mut earlier = std::mem::take(&mut self.recorder().planes);
        let change = |cell| Change {
            pos: self.pos(cell),
            before: pieces(plan, &earlier, cell),
            after: pieces(plan, &self.planes, cell),
        };
        let mut changes: Vec<_> = self.cells_unlike(&earlier).cells().map(change).collect();
        changes.retain(|change| change.before != change.after);
        changes.sort_unstable_by_key(|change| change.pos);
        copy(&mut earlier, &self.planes);
        self.recorder().planes = earlier;
        changes
    }

    /// The cells in which the planes differ from some others.
    pub(super) fn cells_unlike(&self, others: &[Bits<N>]) -> Bits<N> {
        let pairs = self.planes.iter().zip(others).filter(|(now, then)| now.differs(then));
        pairs.fold(Bits::EMPTY, |all, (&now, &then)| all | (now & !then) | (then & !now))
    }

    /// Records that the rules are about to run. `banned` has a bit for each rigid group that is left out.
    pub fn record_start(&mut self, plan: &Plan, banned: u32) {
        let recorder = self.recorder();
        recorder.turn += usize::from(banned == 0 && recorder.passes > 0);
        recorder.passes += 1;
        let groups = plan.phases[0].iter().filter(|group| banned >> group.rigid_number & 1 != 0);
        let mut rules: Vec<_> = groups.flat_map(|group| &group.rules).map(|rule| rule.source).collect();
        rules.dedup();
        self.record(plan, if banned == 0 { StepKind::Start } else { StepKind::Retry(rules) });
    }
}

impl<const N: usize> BitboardEngine<N> {
    /// Traces the inputs that follow, in about so many steps. `start` is the present board.
    pub fn start_trace(&mut self, start: Board, room: usize) {
        // A movement that a late rule has left behind is shown from the first step on.
        let mut planes = self.boards.planes.clone();
        planes[self.plan.objects.len()..].fill(Bits::EMPTY);
        let last_passes = HashMap::new();
        let recorder =
            Recorder { start, steps: Vec::new(), room, cut_at: None, planes, turn: 0, passes: 0, last_passes };
        self.boards.recorder = Some(Box::new(recorder));
    }

    /// Records the end of a turn whose rules have run and queued these commands, which are yet to be obeyed.
    pub fn record_end(&mut self, commands: Option<Commands>) {
        let planes = self.boards.planes.clone();
        if let Some(restored) = self.board_to_restore(commands.unwrap_or(Commands::CANCEL)).map(<[_]>::to_vec) {
            copy(&mut self.boards.planes, &restored);
            self.boards.planes[self.plan.objects.len()..].fill(Bits::EMPTY);
        }
        self.boards.record(&self.plan, StepKind::End(commands));
        self.boards.planes = planes;
    }

    /// Stops tracing. Absent if it had not started.
    pub fn finish_trace(&mut self, ending: Ending) -> Option<Trace> {
        let recorder = self.boards.recorder.as_ref()?;
        let has_news = !self.boards.cells_unlike(&recorder.planes).is_empty();
        if has_news || recorder.steps.is_empty() || recorder.cut_at.is_some() {
            self.boards.record(&self.plan, StepKind::Rest);
        }
        let Recorder { start, steps, cut_at, .. } = *self.boards.recorder.take()?;
        Some(Trace { start, steps, cut_at, ending })
    }
}

fn pieces<const N: usize>(plan: &Plan, planes: &[Bits<N>], cell: usize) -> Vec<Piece> {
    let piece = |plane: usize| {
        let layer = plan.moving_layers.iter().find(|moving| moving.layer == plan.layer_of[plane]);
        let is_pending =
            |&motion: &Motion| layer.is_some_and(|layer| planes[layer.motions + motion as usize].get(cell));
        Piece { object: plan.objects[plane], motion: Motion::ALL.into_iter().find(is_pending) }
    };
    let mut pieces: Vec<_> = (0..plan.objects.len()).filter(|&plane| planes[plane].get(cell)).map(piece).collect();
    pieces.sort_unstable_by_key(|piece| piece.object);
    pieces
}
