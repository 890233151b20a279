//! Shows in the text what the levels make of each rule and mechanic.

use crate::base::words::{count, list, shortened};
use crate::base::{Markup, TextRange};
use crate::games::puzzlescript::syntax::file::ScriptFile;
use crate::games::puzzlescript::syntax::intent::Named;
use crate::model::{Context, InlayHint, Role, Use, Verdict};

/// A rule by its number, or a mechanic by its index.
#[derive(Clone, Copy)]
pub enum Subject {
    Rule(usize),
    Mechanic(usize),
}

impl Subject {
    /// What a level makes of it, once that is known.
    fn role(self, context: &Context, level: usize) -> Option<&Role> {
        let roles = context.design(level)?.roles.as_ref()?;
        match self {
            Self::Rule(number) => roles.rules.get(number),
            Self::Mechanic(index) => roles.mechanics.get(index),
        }
    }
}

/// A mark at the end of the line of each rule, and of each comment that names a mechanic, for the level in view.
pub fn marks(file: &ScriptFile, context: &Context) -> Vec<InlayHint> {
    let level = context.level_in_view;
    let rules = file.syntax.rules.iter().enumerate().map(|(number, rule)| (rule.range, Subject::Rule(number)));
    let rule_lines: Vec<_> = file.syntax.rules.iter().map(|rule| file.source.line_of(rule.range.start)).collect();
    let headings = file.intent.definitions.iter();
    let headings = headings.filter(|name| rule_lines.binary_search(&file.source.line_of(name.range.start)).is_err());
    let mark = |(range, subject): (TextRange, Subject)| {
        Some(InlayHint {
            offset: file.source.rest_of_line(range.end).end,
            label: format!("level {}: {}", level + 1, word(subject.role(context, level)?, context, level)),
            tooltip: Some(describe(Markup::default(), subject, context)),
        })
    };
    rules.chain(headings.map(|name| (name.range, Subject::Mechanic(name.value)))).filter_map(mark).collect()
}

/// Where there is no win, every win fires every rule, and "needed" would mislead.
fn word(role: &Role, context: &Context, level: usize) -> &'static str {
    match (&role.usage, context.outcome(level)) {
        (Use::Needed, Some(outcome)) if outcome.verdict == Verdict::Unsolvable => "fires",
        (usage, _) => usage.name(),
    }
}

/// The hover of a mechanic's name, wherever it is written.
pub fn hover_mechanic(file: &ScriptFile, offset: usize, context: &Context) -> Option<(TextRange, Markup)> {
    let definitions = file.intent.definitions.iter().map(|name| (name.range, name.value));
    let uses = file.intent.lists.iter().flat_map(|list| &list.names).filter_map(|name| match name.value {
        Some(Named::Mechanic(index)) => Some((name.range, index)),
        _ => None,
    });
    let (range, index) = definitions.chain(uses).find(|(range, _)| range.contains(offset))?;
    let mechanic = &file.intent.mechanics[index];
    let markup = Markup::titled(&mechanic.name, &format!("a mechanic of {}", count(mechanic.events.len(), "rule")));
    Some((range, describe(markup, Subject::Mechanic(index), context)))
}

/// Adds what all the levels make of a rule or a mechanic, and how the one in view goes without it.
pub fn describe(markup: Markup, subject: Subject, context: &Context) -> Markup {
    let role_at = |level: usize| subject.role(context, level);
    let noun = if let Subject::Rule(_) = subject { "rule" } else { "mechanic" };
    let levels = 0..context.designs.len();
    if levels.clone().all(|level| role_at(level).is_none()) {
        return markup;
    }
    let words = [
        (Some("needed"), "needed in"),
        (Some("optional"), "optional in"),
        (Some("fires"), "fires in the unsolvable"),
        (Some("never"), "never fires in"),
        (Some("unknown"), "not known in"),
        (None, "not yet analysed in"),
    ];
    let clause = |(wanted, opening): (Option<&str>, &str)| {
        let has_it = |&level: &usize| role_at(level).map(|role| word(role, context, level)) == wanted;
        Some(format!("{opening} {}", name_levels(&Vec::from_iter(levels.clone().filter(has_it)))?))
    };
    let markup =
        markup.text(format!("This {noun}: {}.", Vec::from_iter(words.into_iter().filter_map(clause)).join("; ")));
    let level = context.level_in_view;
    let Some((role, outcome)) = role_at(level).zip(context.outcome(level)) else { return markup };
    let skipped = role.usage.witness().map(|moves| format!("Level {} can be won without it: {moves}", level + 1));
    let change = match &*role.without {
        without if without.is_like(&outcome.verdict) => format!("stays {}", without.in_brief()),
        Verdict::Solved(solution) => {
            format!(
                "goes from {} to {}: {}",
                outcome.verdict.in_brief(),
                role.without.in_brief(),
                shortened(&solution.moves)
            )
        }
        without => format!("goes from {} to {}", outcome.verdict.in_brief(), without.in_brief()),
    };
    markup.text(skipped.unwrap_or_default()).text(format!("If it is deleted, level {} {change}", level + 1))
}

/// Words such as "levels 1–3 and 7" for some ascending indices. Absent if there are none.
fn name_levels(levels: &[usize]) -> Option<String> {
    let runs = levels.chunk_by(|a, b| a + 1 == *b).map(|run| match run {
        [first, .., last] => format!("{}–{}", first + 1, last + 1),
        _ => (run[0] + 1).to_string(),
    });
    levels.first().map(|_| format!("level{} {}", if levels.len() > 1 { "s" } else { "" }, list(runs, "and")))
}
