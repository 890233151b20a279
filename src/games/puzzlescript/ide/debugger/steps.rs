//! Puts each step of a trace into words.

use super::TracedMove;
use super::wording::{Wording, move_name, sentence, some_of, steering};
use crate::base::Object;
use crate::base::words::{count, thousands};
use crate::games::puzzlescript::engine::Ending;
use crate::games::puzzlescript::engine::puzzle::first_cell_with;
use crate::games::puzzlescript::engine::trace::{Change, Effect, Firing, Movement, Step, StepKind, Trace};
use crate::games::puzzlescript::syntax::pattern::Commands;
use crate::model::{AttemptedMove, ChangedCell, Clue, Key, MoveTrace, TraceStep, TraceStepKind};

/// The most movements of one step that get a sentence each.
const MOST_DETAILS: usize = 20;

pub fn describe(wording: Wording<'_>, traced: TracedMove) -> MoveTrace {
    let step = |(index, step): (usize, &Step)| TraceStep {
        kind: kind(wording, step),
        turn: step.turn,
        text: text(wording, &traced, index),
        details: details(wording, step),
        changes: step.changes.iter().map(changed_cell).collect(),
    };
    let steps = traced.trace.steps.iter().enumerate().map(step).collect();
    let TracedMove { number, key, trace } = traced;
    let player = wording.file.syntax.names.get("player");
    MoveTrace {
        key,
        title: key.map_or("The opening turn".to_owned(), |key| format!("Move {number}: {}", key.name())),
        player: player.and_then(|player| first_cell_with(&trace.start, &player.meaning)),
        start: trace.start,
        steps,
        is_cut: trace.cut_at.is_some(),
    }
}

fn kind(wording: Wording<'_>, step: &Step) -> TraceStepKind {
    let attempt =
        |&Movement { from, direction, blocker, .. }| AttemptedMove { from, direction, is_blocked: blocker.is_some() };
    match &step.kind {
        StepKind::Start => TraceStepKind::Start,
        StepKind::Firing(Firing { rule, direction, cells, .. }) => {
            TraceStepKind::Rule { line: wording.line(*rule), direction: *direction, cells: cells.clone() }
        }
        StepKind::Movement(movements) => TraceStepKind::Movement(movements.iter().map(attempt).collect()),
        StepKind::Retry(_) => TraceStepKind::Retry,
        StepKind::End(_) | StepKind::Rest => TraceStepKind::End,
    }
}

fn changed_cell(change: &Change) -> ChangedCell {
    let mut movements: Vec<_> = change.after.iter().filter_map(|piece| Some(piece.motion?.name())).collect();
    movements.sort_unstable();
    movements.dedup();
    ChangedCell { pos: change.pos, objects: change.after.iter().map(|piece| piece.object).collect(), movements }
}

/// A clue that says what the step with some index does.
pub fn clue(wording: Wording<'_>, traced: &TracedMove, index: usize) -> Clue {
    Clue { text: text(wording, traced, index), step: Some(index), ..Clue::default() }
}

/// What the step with some index does, in a sentence or two.
fn text(wording: Wording<'_>, traced: &TracedMove, index: usize) -> String {
    let trace = &traced.trace;
    let step = &trace.steps[index];
    let clause = match &step.kind {
        StepKind::Start => start(wording, traced, index),
        StepKind::Firing(firing) => {
            // The changes of a step after the cut are not all its own.
            let is_whole = index < trace.whole_steps().len() && !firing.is_bulk;
            self::firing(wording, firing, is_whole.then(|| deeds(wording, step)))
        }
        StepKind::Movement(movements) => movement(wording, step, movements),
        StepKind::Retry(rules) => format!(
            "a rigid movement was blocked, so the turn starts again without line{} {}",
            if rules.len() > 1 { "s" } else { "" },
            some_of(rules.iter().map(|&rule| wording.line(rule).to_string()))
        ),
        StepKind::End(commands) => end(wording, trace, index, *commands),
        StepKind::Rest => rest(traced),
    };
    let outcome = match trace.ending {
        _ if index + 1 < trace.steps.len() => "",
        Ending::Rests => "",
        Ending::Wins => " The level is won.",
        Ending::Stuck => " `again` never stops, so no more keys are taken.",
        Ending::Runaway => " The move does not come to rest.",
    };
    sentence(&clause) + outcome
}

fn start(wording: Wording<'_>, traced: &TracedMove, index: usize) -> String {
    let steps = &traced.trace.steps;
    let has_restarted =
        |step: &Step| matches!(step.kind, StepKind::End(Some(commands)) if commands.has(Commands::RESTART));
    match (traced.key, steps[..index].last()) {
        (_, Some(before)) if !has_restarted(before) => "another turn starts, without a key".to_owned(),
        (None | Some(Key::Restart), _) | (_, Some(_)) => "the level starts, and the rules run without a key".to_owned(),
        (Some(Key::Wait), _) => "a turn starts without a key".to_owned(),
        _ if steps[index].changes.is_empty() => "there is no player to take the key".to_owned(),
        _ => format!("the key {}", some_of(deeds(wording, &steps[index]).into_iter())),
    }
}

/// `deeds` are absent if they are not known, or are those of many matches.
fn firing(wording: Wording<'_>, firing: &Firing, deeds: Option<Vec<String>>) -> String {
    let rule = wording.rule(firing.rule);
    let place = firing.cells.first().map(|first| format!(" at {first}")).unwrap_or_default();
    let verb = if deeds.is_some() { "matches" } else { "fires" };
    let mut deeds = deeds.unwrap_or_default();
    if firing.is_bulk {
        deeds.push(format!("has too many matches to list, and changes {}", count(firing.cells.len(), "cell")));
    } else if deeds.is_empty() {
        deeds.push(format!("{verb}{place}"));
    }
    let has = |command| rule.commands.has(command);
    let words =
        Commands::WORDS.iter().filter(|&&(_, command)| has(command)).map(|(word, _)| format!("asks for `{word}`"));
    let output = [(Commands::SOUND, "plays a sound"), (Commands::MESSAGE, "shows a message")];
    let output = output.iter().filter(|&&(command, _)| has(command)).map(|(_, deed)| (*deed).to_owned());
    let commands: String = words.chain(output).map(|deed| format!(", and {deed}")).collect();
    let notes = [rule.is_late.then_some("late"), rule.is_directional().then(|| firing.direction.name())];
    let notes = Vec::from_iter(notes.into_iter().flatten()).join(", ");
    let notes = if notes.is_empty() { notes } else { format!(" ({notes})") };
    format!("line {}{notes} {}{commands}", wording.line(firing.rule), some_of(deeds.into_iter()))
}

/// What a step does to the board, each part as a verb and its object.
fn deeds(wording: Wording<'_>, step: &Step) -> Vec<String> {
    if let [(a, object, first), (b, same, second)] = step.effects().collect::<Vec<_>>()[..]
        && object == same
        && let (Effect::Removed, Effect::Placed, from, to) | (Effect::Placed, Effect::Removed, to, from) =
            (first, second, a, b)
    {
        return vec![format!("moves the {} from {from} to {to}", wording.object(object))];
    }
    step.changes.iter().flat_map(|change| deeds_in_cell(wording, change)).collect()
}

fn deeds_in_cell(wording: Wording<'_>, change: &Change) -> Vec<String> {
    let (pos, effects) = (change.pos, change.effects());
    let objects_with = |wanted| effects.iter().filter(move |&&(_, effect)| effect == wanted).map(|&(object, _)| object);
    let in_layer_of =
        |object, effect| objects_with(effect).find(|&other| wording.layer(other) == wording.layer(object));
    let removed = objects_with(Effect::Removed).filter(|&object| in_layer_of(object, Effect::Placed).is_none());
    let removed = some_of(removed.map(|object| format!("the {}", wording.object(object))));
    let deed = |&(object, effect): &(Object, Effect)| match effect {
        Effect::Placed => Some(match in_layer_of(object, Effect::Removed) {
            Some(old) => format!("replaces {} with {}", wording.object_at(old, pos), wording.object(object)),
            None => format!("puts {} at {pos}", wording.object(object)),
        }),
        Effect::Steered(motion) if effects.contains(&(object, Effect::Placed)) => Some(steering("it", motion, false)),
        Effect::Steered(motion) => Some(steering(&wording.object_at(object, pos), motion, false)),
        _ => None,
    };
    let removal = (!removed.is_empty()).then(|| format!("removes {removed} at {pos}"));
    removal.into_iter().chain(effects.iter().filter_map(deed)).collect()
}

fn movement(wording: Wording<'_>, step: &Step, movements: &[Movement]) -> String {
    let blocked = movements.iter().filter(|movement| movement.blocker.is_some()).count();
    match (movements, movements.len() - blocked) {
        ([], _) => "nothing moves".to_owned(),
        ([only], _) => one_movement(wording, step, only),
        (_, 0) => format!("{} are blocked", count(blocked, "object")),
        (_, moved) if blocked == 0 => format!("{} move", count(moved, "object")),
        _ => format!("of {}, {} cannot move", count(movements.len(), "object"), thousands(blocked as u64)),
    }
}

pub fn one_movement(wording: Wording<'_>, step: &Step, movement: &Movement) -> String {
    wording.movement(movement, step.change_at(movement.to()).map_or(&[], |change| &change.after))
}

/// A sentence for each of several movements, the blocked ones first.
fn details(wording: Wording<'_>, step: &Step) -> Vec<String> {
    let mut movements: Vec<_> = if step.movements().len() > 1 { step.movements().iter().collect() } else { Vec::new() };
    movements.sort_by_key(|movement| movement.blocker.is_none());
    let more = movements.len().saturating_sub(MOST_DETAILS);
    let listed = movements.iter().take(MOST_DETAILS).map(|movement| sentence(&one_movement(wording, step, movement)));
    listed.chain((more > 0).then(|| format!("And {} more.", thousands(more as u64)))).collect()
}

fn end(wording: Wording<'_>, trace: &Trace, index: usize, commands: Option<Commands>) -> String {
    let Some(commands) = commands else {
        return "the player did not move, so `require_player_movement` takes the turn back".to_owned();
    };
    let asker = |command| {
        let rule = commander(wording, trace, index, command);
        rule.map_or("a rule".to_owned(), |rule| format!("line {}", wording.line(rule)))
    };
    if commands.has(Commands::CANCEL) {
        return format!("{} cancels the turn, so all that it did is taken back", asker(Commands::CANCEL));
    }
    if commands.has(Commands::RESTART) {
        return format!("{} restarts the level", asker(Commands::RESTART));
    }
    let ends = if commands.has(Commands::CHECKPOINT) { "the turn ends at a checkpoint" } else { "the turn ends" };
    let is_last = index + 1 == trace.steps.len();
    match commands.has(Commands::AGAIN) {
        true if !is_last => format!("{ends}, and {} has asked for another", asker(Commands::AGAIN)),
        true if trace.ending == Ending::Rests => {
            format!("{ends}, since `again` goes on only while one turn and the next both change the board")
        }
        _ => ends.to_owned(),
    }
}

/// The first rule to ask for a command in the turn that the step with some index ends.
pub fn commander(wording: Wording<'_>, trace: &Trace, index: usize, command: Commands) -> Option<usize> {
    let turn = trace.steps[..index].iter().rev().take_while(|step| !step.is_start());
    turn.filter_map(|step| Some(step.firing()?.rule)).filter(|&rule| wording.rule(rule).commands.has(command)).last()
}

fn rest(traced: &TracedMove) -> String {
    let trace = &traced.trace;
    if let Some(whole) = trace.cut_at {
        let (name, steps) = (move_name(traced.number), count(whole, "step"));
        return format!("{name} ends here. The trace is cut: after {steps}, it has only the first firing of each rule");
    }
    let has_changed = trace.steps.last().is_some_and(|step| !step.changes.is_empty());
    match traced.key {
        _ if trace.steps.len() > 1 => "the move ends",
        None => "no rule runs before the first key, since the prelude lacks `run_rules_on_level_start`",
        Some(Key::Undo) if has_changed => "undo takes the board back, and no rule runs",
        Some(Key::Restart) if has_changed => "the level restarts, and no rule runs",
        Some(_) => "the key does nothing, and no rule runs",
    }
    .to_owned()
}
