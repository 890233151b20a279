//! The rule debugger, which reads the engine's traces and puts them into words.

mod fired;
mod fixes;
mod history;
mod matching;
mod near_miss;
mod steps;
#[cfg(test)]
mod tests;
mod timing;
mod unfired;
mod wording;

use self::history::History;
use self::wording::{Wording, move_name};
use crate::base::{Pos, Refusal};
use crate::games::puzzlescript::engine::Ending;
use crate::games::puzzlescript::engine::play::{Position, ScriptPlay};
use crate::games::puzzlescript::engine::puzzle::ScriptPuzzle;
use crate::games::puzzlescript::engine::trace::{StepKind, Trace};
use crate::games::puzzlescript::syntax::file::ScriptFile;
use crate::games::puzzlescript::syntax::pattern::Commands;
use crate::model::{Clue, Debugger, Explanation, Key, LastChange, MoveTrace, Play, PlayOptions, Run};
use crate::search::Limits;

/// About how many steps the trace of one move may have, and those of all the moves of a run together.
const ROOM_OF_A_MOVE: usize = 10_000;
const ROOM_OF_A_RUN: usize = 200_000;

/// The most work of a move that is only tried, which comes to some tenths of a second. A rule that is given `again` may
/// well never stop.
const WORK_OF_A_TRIAL: u64 = 400_000_000;

pub struct ScriptDebugger<'a> {
    pub file: &'a ScriptFile,
    pub puzzle: &'a ScriptPuzzle,
}

/// A move that has been played and traced.
struct TracedMove {
    /// Its place among the keys, from 1. It is 0 for the opening turn.
    number: usize,
    key: Option<Key>,
    trace: Trace,
}

/// The last move of a run, with the points of play before and after it.
struct LastMove<'a> {
    run: Run<'a>,
    traced: TracedMove,
    before: Position,
    after: Position,
}

impl ScriptDebugger<'_> {
    fn wording(&self) -> Wording<'_> {
        Wording { file: self.file }
    }

    fn start(&self, run: Run<'_>, room: Option<usize>) -> ScriptPlay {
        ScriptPlay::start(self.puzzle, play_options(run), room)
    }

    /// Plays a run and traces every move. `visit` is given each, and returns the room for the next.
    fn replay(&self, run: Run<'_>, mut visit: impl FnMut(TracedMove, &ScriptPlay) -> usize) -> Result<(), Refusal> {
        let mut play = self.start(run, Some(ROOM_OF_A_MOVE));
        for number in 0..=run.keys.len() {
            press(&mut play, run, number)?;
            play.trace_room = Some(visit(TracedMove::take(&mut play, run, number), &play));
        }
        Ok(())
    }

    /// Plays a run, and traces only its last move.
    fn last_move<'r>(&self, run: Run<'r>) -> Result<LastMove<'r>, Refusal> {
        let last = run.keys.len();
        let mut play = self.start(run, (last == 0).then_some(ROOM_OF_A_MOVE));
        (0..last).try_for_each(|number| press(&mut play, run, number))?;
        let before = if last == 0 { Position::start(self.puzzle, run.seed) } else { play.position() };
        play.trace_room = Some(ROOM_OF_A_MOVE);
        press(&mut play, run, last)?;
        Ok(LastMove { run, traced: TracedMove::take(&mut play, run, last), before, after: play.position() })
    }

    /// What has happened to some cells in a run, up to so many steps of its last move.
    fn history(&self, run: Run<'_>, cells: Vec<Pos>, steps: usize) -> Result<History, Refusal> {
        let mut history = History::new(cells);
        self.replay(run, |traced, play| {
            history.add(&traced, if traced.number == run.keys.len() { steps } else { usize::MAX }, &play.board());
            ROOM_OF_A_MOVE
        })?;
        Ok(history)
    }

    /// A clue if a rule would fire in a further turn that changes the board, and no rule has asked for one.
    fn missing_again(&self, last: &LastMove<'_>, rule: usize) -> Option<Clue> {
        let (game, trace) = (&self.puzzle.game, &last.traced.trace);
        let StepKind::End(Some(commands)) = trace.steps.last()?.kind else { return None };
        let goes_on = commands.has(Commands::AGAIN) || game.program.setup.inputs.has_clock();
        if goes_on || trace.ending != Ending::Rests || commands.has(Commands::CANCEL) {
            return None;
        }
        let mut play = ScriptPlay::resume(game, &last.after, &last.trial_limits(), Some(0));
        play.press(Key::Wait).ok()?;
        let next = play.trace.as_ref().filter(|next| next.start != play.board())?;
        let (_, firing) = next.firings().find(|(_, firing)| firing.rule == rule)?;
        Some(Clue {
            text: format!(
                "In another turn it would fire at {}, even without a key, but no rule asked for one with `again`.",
                firing.cells.first()?
            ),
            step: Some(trace.steps.len() - 1),
            cells: firing.cells.clone(),
            ..Clue::default()
        })
    }
}

fn play_options(run: Run<'_>) -> PlayOptions<'_> {
    PlayOptions { seed: run.seed, par: None, limits: run.limits, lists_rules: false }
}

/// Plays the move of a run that has some number. The opening turn has been played already.
fn press(play: &mut ScriptPlay, run: Run<'_>, number: usize) -> Result<(), Refusal> {
    let pressed = number.checked_sub(1).map_or(Ok(()), |index| play.press(run.keys[index]));
    if run.limits.monitor.is_cancelled() {
        return Err("the work was cancelled".into());
    }
    // A last move that does not come to rest is well worth a look.
    if number == run.keys.len() { Ok(()) } else { pressed }
}

impl LastMove<'_> {
    fn trial_limits(&self) -> Limits {
        Limits { work: WORK_OF_A_TRIAL, ..self.run.limits.clone() }
    }
}

impl TracedMove {
    fn take(play: &mut ScriptPlay, run: Run<'_>, number: usize) -> Self {
        let trace = play.trace.take().expect("the move was traced");
        Self { number, key: number.checked_sub(1).map(|index| run.keys[index]), trace }
    }
}

impl Debugger for ScriptDebugger<'_> {
    fn trace(&self, run: Run<'_>) -> Result<MoveTrace, Refusal> {
        Ok(steps::describe(self.wording(), self.last_move(run)?.traced))
    }

    fn trace_all(&self, run: Run<'_>) -> Result<Vec<MoveTrace>, Refusal> {
        let mut traces = Vec::new();
        let mut room = ROOM_OF_A_RUN;
        self.replay(run, |traced, _| {
            room = room.saturating_sub(traced.trace.size());
            traces.push(steps::describe(self.wording(), traced));
            room.min(ROOM_OF_A_MOVE)
        })?;
        Ok(traces)
    }

    fn explain(&self, run: Run<'_>, rule: usize) -> Result<Explanation, Refusal> {
        let last = self.last_move(run)?;
        let has_fired = last.traced.trace.firings().any(|(_, firing)| firing.rule == rule);
        let (clues, candidates) =
            if has_fired { fired::explain(self, &last, rule) } else { unfired::explain(self, &last, rule)? };
        let (line, name) = (self.wording().line(rule), move_name(last.traced.number));
        Ok(Explanation {
            has_fired,
            summary: format!("Line {line} {} in {name}.", if has_fired { "fired" } else { "did not fire" }),
            clues,
            fixes: fixes::verified(self, &last, rule, candidates),
        })
    }

    fn last_change(&self, run: Run<'_>, cell: Pos, step: Option<usize>) -> Result<LastChange, Refusal> {
        let (width, height) = self.puzzle.board.size();
        if cell.x >= width || cell.y >= height {
            return Err(format!("{cell} is not on the board").into());
        }
        let history = self.history(run, vec![cell], step.map_or(usize::MAX, |step| step.saturating_add(1)))?;
        Ok(history.last_change(self.wording(), cell))
    }
}
