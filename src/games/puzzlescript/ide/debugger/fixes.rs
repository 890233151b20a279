//! Changes to the rules that might make one of them fire. Each is tried on the move before it is offered.

use std::sync::Arc;

use super::{LastMove, ROOM_OF_A_MOVE, ScriptDebugger};
use crate::base::{Dir, Fix, Spanned, TextEdit, TextRange, apply_edits};
use crate::games::puzzlescript::engine::compile::{CompileOptions, Program};
use crate::games::puzzlescript::engine::play::ScriptPlay;
use crate::games::puzzlescript::engine::trace::Trace;
use crate::games::puzzlescript::engine::{CompiledGame, Ending};
use crate::games::puzzlescript::syntax::errors::blocks_play;
use crate::games::puzzlescript::syntax::file::ScriptFile;
use crate::games::puzzlescript::syntax::pattern::Modifier;
use crate::games::puzzlescript::syntax::rewrites::tokens;
use crate::model::{Key, Play};

/// A change to the rule that is being explained. A number in it is that of another rule.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Candidate {
    AddLate,
    RemoveLate,
    MoveAbove(usize),
    MoveBelow(usize),
    /// Makes it run in this direction alone, or else in all.
    Direct(Option<Dir>),
    /// Exchanges two movement words throughout it.
    Swap(Modifier, Modifier),
    /// Makes this rule ask for another turn.
    AddAgain(usize),
}

/// The fixes among some candidates that make a rule fire in the last move, played from the board before it.
pub fn verified(
    debugger: &ScriptDebugger<'_>,
    last: &LastMove<'_>,
    rule: usize,
    mut candidates: Vec<Candidate>,
) -> Vec<Fix> {
    candidates.dedup();
    let try_out = |candidate: Candidate| {
        let (fix, new_number) = candidate.fix(debugger, rule)?;
        let trace = trace_with(debugger, last, &fix.edits)?;
        let first_turn = usize::from(matches!(candidate, Candidate::AddAgain(_)));
        let mut firings = trace.firings().filter(|&(index, _)| trace.steps[index].turn >= first_turn);
        let ends_well = matches!(trace.ending, Ending::Rests | Ending::Wins);
        (ends_well && firings.any(|(_, firing)| firing.rule == new_number)).then_some(fix)
    };
    candidates.into_iter().filter_map(try_out).collect()
}

/// Traces the last move in the game as some edits leave it. Absent if that cannot be played.
fn trace_with(debugger: &ScriptDebugger<'_>, last: &LastMove<'_>, edits: &[TextEdit]) -> Option<Trace> {
    let ScriptDebugger { file, puzzle } = *debugger;
    let source = file.source.revised(apply_edits(file.source.text(), edits));
    let edited = ScriptFile::parse(Arc::new(source), Some(file));
    let options = CompileOptions { monitor: Some(&last.run.limits.monitor), ..CompileOptions::default() };
    let program = Program::compile(&edited.syntax, Some(&puzzle.game.program), &options);
    let mut findings = program.findings(&edited.syntax).chain(edited.syntax.findings.iter().cloned());
    let is_blocked = findings.any(|finding| finding.is_load_error() && blocks_play(finding.lint));
    drop(findings);
    if is_blocked || !program.is_complete || edited.syntax.rules.len() != file.syntax.rules.len() {
        return None;
    }
    let game = CompiledGame::new(program);
    let mut play = ScriptPlay::resume(&game, &last.before, &last.trial_limits(), Some(ROOM_OF_A_MOVE));
    match last.traced.key {
        None => play.open(),
        // A position does not tell where these lead.
        Some(Key::Undo | Key::Restart) => return None,
        Some(key) => play.press(key).ok()?,
    }
    play.trace
}

impl Candidate {
    /// Whether it makes the rule run at another time of the turn.
    pub fn changes_timing(self) -> bool {
        matches!(self, Self::AddLate | Self::RemoveLate | Self::MoveAbove(_) | Self::MoveBelow(_))
    }

    /// The edits, and the number that the rule has after them. Absent if the change cannot be written.
    fn fix(self, debugger: &ScriptDebugger<'_>, rule: usize) -> Option<(Fix, usize)> {
        let (file, wording) = (debugger.file, debugger.wording());
        let words = words_of(file, rule);
        let prefixes = || words.iter().take_while(|word| word.value != "[");
        let first_bracket = words.iter().find(|word| word.value == "[")?.range.start;
        // A word goes together with the space that follows it.
        let remove = |word: &Spanned<&str>| {
            let next = words
                .iter()
                .find(|next| next.range.start >= word.range.end)
                .map_or(word.range.end, |next| next.range.start);
            TextEdit::replace(TextRange::new(word.range.start, next), "")
        };
        let fix = match self {
            Self::AddLate => {
                let first = words.iter().find(|word| word.value != "+")?;
                Fix::new("Make the rule `late`", [TextEdit::insert(first.range.start, "late ")])
            }
            Self::RemoveLate => {
                Fix::new("Remove `late`", prefixes().filter(|word| word.value.eq_ignore_ascii_case("late")).map(remove))
            }
            Self::Direct(direction) => {
                let removals = prefixes().filter(|word| Dir::named(word.value).next().is_some()).map(remove);
                let insertion = direction.map(|dir| TextEdit::insert(first_bracket, format!("{} ", dir.name())));
                let title = direction.map_or("in every direction".to_owned(), |dir| format!("{} instead", dir.name()));
                Fix::new(format!("Run the rule {title}"), removals.chain(insertion))
            }
            Self::Swap(a, b) => {
                let swap = |word: &Spanned<&str>| {
                    let found = Modifier::from_word(word.value).filter(|found| [a, b].contains(found))?;
                    Some(TextEdit::replace(word.range, if found == a { b.word() } else { a.word() }))
                };
                let title = format!("Swap `{}` and `{}` in the rule", a.word(), b.word());
                Fix::new(title, words.iter().skip(prefixes().count()).filter_map(swap))
            }
            Self::AddAgain(other) => {
                let end = words_of(file, other).iter().rfind(|word| ["]", "->"].contains(&word.value))?.range.end;
                Fix::new(format!("Add `again` to line {}", wording.line(other)), [TextEdit::insert(end, " again")])
            }
            Self::MoveAbove(other) => return move_rule(debugger, rule, file.syntax.group_of(other).start),
            Self::MoveBelow(other) => return move_rule(debugger, rule, file.syntax.group_of(other).end - 1),
        };
        Some((fix, rule))
    }
}

/// Moves a rule's line past that of another, whose number it then has. A rule in a `+` group stays where it is.
fn move_rule(debugger: &ScriptDebugger<'_>, rule: usize, other: usize) -> Option<(Fix, usize)> {
    let (ScriptFile { source, syntax, .. }, wording) = (debugger.file, debugger.wording());
    if syntax.group_of(rule).len() > 1 {
        return None;
    }
    let lines = |rule: usize| {
        let line = wording.line(rule) - 1;
        TextRange::new(source.line_start(line), syntax.end_of_line(source, line))
    };
    let (own, newline) = (lines(rule), source.newline());
    let text = &source.text()[own];
    let (side, insertion) = match other < rule {
        true => ("above", TextEdit::insert(lines(other).start, format!("{text}{newline}"))),
        false => ("below", TextEdit::insert(lines(other).end, format!("{newline}{text}"))),
    };
    // There is always a line above, if only the header, and the rule goes with the line break after that.
    let end_above = source.line_range(wording.line(rule) - 2).end;
    let removal = TextEdit::replace(TextRange::new(end_above, own.end), "");
    Some((Fix::new(format!("Move the rule {side} line {}", wording.line(other)), [insertion, removal]), other))
}

/// The words of a rule, without the text of its message.
fn words_of(file: &ScriptFile, rule: usize) -> Vec<Spanned<&str>> {
    let range = file.syntax.rules[rule].range;
    let words = tokens(Spanned { value: &file.source.text()[range], range });
    words.take_while(|word| !word.value.eq_ignore_ascii_case("message")).collect()
}
