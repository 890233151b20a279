//! Shows in the text what the levels make of each rule and mechanic.

use crate::base::words::{count, list, shortened};
use crate::base::{Markup, TextRange};
use crate::games::puzzlescript::syntax::file::ScriptFile;
use crate::games::puzzlescript::syntax::intent::Named;
use crate::model::{Context, Role, Roles, Use, Verdict};

/// A mark at the end of the line of each rule, and of each comment that names a mechanic, for the level in view.
pub fn marks(file: &ScriptFile, context: &Context) -> Vec<(usize, String)> {
    let level = context.level_in_view;
    let Some(roles) = context.design(level).and_then(|design| design.roles.as_ref()) else { return Vec::new() };
    let rules = file.syntax.rules.iter().map(|rule| rule.range).zip(&roles.rules);
    let rule_lines: Vec<_> = file.syntax.rules.iter().map(|rule| file.source.line_of(rule.range.start)).collect();
    let headings = file.intent.definitions.iter();
    let headings = headings.filter(|name| rule_lines.binary_search(&file.source.line_of(name.range.start)).is_err());
    let mechanics = headings.filter_map(|name| Some((name.range, roles.mechanics.get(name.value)?)));
    let mark = |(range, role): (TextRange, &Role)| {
        (file.source.rest_of_line(range.end).end, format!("level {}: {}", level + 1, word(role, context, level)))
    };
    rules.chain(mechanics).map(mark).collect()
}

/// Where there is no win, every win fires every rule, and "needed" would mislead.
fn word(role: &Role, context: &Context, level: usize) -> &'static str {
    match (&role.usage, context.outcome(level)) {
        (Use::Needed, Some(outcome)) if outcome.verdict == Verdict::Unsolvable => "fires",
        (usage, _) => usage.name(),
    }
}

/// Adds what the levels make of the rule with some number.
pub fn describe_rule(markup: Markup, number: usize, context: &Context) -> Markup {
    describe(markup, "rule", context, |roles| roles.rules.get(number))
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
    Some((range, describe(markup, "mechanic", context, |roles| roles.mechanics.get(index))))
}

fn describe(markup: Markup, noun: &str, context: &Context, role_in: impl Fn(&Roles) -> Option<&Role>) -> Markup {
    let role_at = |level: usize| role_in(context.design(level)?.roles.as_ref()?);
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
    let change = match &role.without {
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
