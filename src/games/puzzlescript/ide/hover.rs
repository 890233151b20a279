//! What a level's character, a name, a keyword or a rule means in this game.

use super::roles::{self, Subject};
use crate::base::words::{count, list, shortened};
use crate::base::{Markup, Object, Pos, TextRange, Token};
use crate::games::puzzlescript::engine::compile::{MOST_CELLS, Variant, expand};
use crate::games::puzzlescript::engine::solver::effort_of;
use crate::games::puzzlescript::syntax::file::ScriptFile;
use crate::games::puzzlescript::syntax::keywords::{self, Table};
use crate::games::puzzlescript::syntax::names::{Meaning, Name, Names};
use crate::games::puzzlescript::syntax::pattern::{Bracket, Term};
use crate::games::puzzlescript::syntax::{Section, WrittenRule};
use crate::model::Context;

/// The most lines in a hover's list. A longer one would fill the screen.
const MOST_LINES: usize = 12;

pub fn hover(file: &ScriptFile, offset: usize, context: &Context) -> Option<(TextRange, Markup)> {
    let syntax = &file.syntax;
    if let Some(page) = roles::hover_mechanic(file, offset, context) {
        return Some(page);
    }
    if let Some(level) = file.level_at(offset) {
        let (pos, cell) = file.level(level).cells().find(|(_, cell)| cell.range.contains(offset))?;
        let summary = context.outcome(level).and_then(|outcome| Some(outcome.solution()?.summary(effort_of(outcome))));
        let challenge = context.challenge(level).map(ToString::to_string);
        let markup = tile(file, level, pos, file.level(level).name_of(cell.value)?);
        return Some((cell.range, markup.text(summary.unwrap_or_default()).text(challenge.unwrap_or_default())));
    }
    let Some(number) = syntax.rules.iter().position(|rule| rule.range.touches(offset)) else {
        return word(file, offset);
    };
    // What the levels make of the rule is told anywhere on it, since most of a rule is names.
    if let Some((range, markup)) = word(file, offset) {
        return Some((range, roles::describe(markup, Subject::Rule(number), context)));
    }
    let rule = &syntax.rules[number];
    let (title, lines) = expansion(rule, &syntax.names)?;
    Some((rule.range, roles::describe(title, Subject::Rule(number), context).picture(lines)))
}

/// The hover of a name or a keyword.
fn word(file: &ScriptFile, offset: usize) -> Option<(TextRange, Markup)> {
    let syntax = &file.syntax;
    let definitions = syntax.names.all.iter().map(|name| (name.range, name));
    let mut places = definitions.chain(syntax.uses().map(|used| (used.range, &syntax.names.all[used.value])));
    if let Some((range, name)) = places.find(|(range, _)| range.contains(offset)) {
        return Some((range, describe(file, name)));
    }
    let token = syntax.tokens().find(|token| token.range.contains(offset) && token.value != Token::Text)?;
    Some((token.range, keyword(&file.source.text()[token.range], syntax.section_at(offset))?))
}

/// The tables of the words that mean something in a section.
pub fn vocabulary(section: Section) -> &'static [Table] {
    use keywords::*;
    match section {
        Section::Prelude => &[OPTIONS, FLAGS],
        Section::Legend => &[LEGEND_OPERATORS],
        Section::Sounds => &[SOUND_EVENTS, SOUND_VERBS, DIRECTIONS],
        Section::Rules => &[MODIFIERS, DIRECTIONS, RULE_PREFIXES, COMMANDS],
        Section::Conditions => &[QUANTIFIERS],
        Section::Levels => &[COMMANDS],
        Section::Objects | Section::Layers => &[],
    }
}

fn keyword(word: &str, section: Section) -> Option<Markup> {
    let effect =
        keywords::is_sound_effect(word).then_some("A sound that rules can play. `SOUNDS` gives it its number.");
    let meaning =
        vocabulary(section).iter().chain([&keywords::SECTIONS]).find_map(|table| keywords::meaning(table, word));
    Some(Markup::titled(word, "").prose(meaning.or(effect)?))
}

fn tile(file: &ScriptFile, level: usize, pos: Pos, name: &Name) -> Markup {
    let names = &file.syntax.names;
    let board = file.level(level).board();
    let mut objects = if pos.x < board.size().0 { board.at(pos) } else { name.meaning.members() }.to_vec();
    objects.sort_by_key(|&object| std::cmp::Reverse(names.layer(object)));
    let lines =
        objects.iter().map(|&object| format!("{}: layer {}", names.objects[object].name, names.layer(object) + 1));
    let markup =
        Markup::titled(&list(names.spell(name.meaning.members()), "and"), &format!("{pos} in level {}", level + 1));
    with_rules(markup.picture(lines), file, name.meaning.members())
}

/// A few words on what a name stands for, such as "object" or "Crate or Wall".
pub fn summary(names: &Names, name: &Name) -> String {
    let members = names.spell(name.meaning.members());
    shortened(&match name.meaning {
        Meaning::Object(object) if names.objects[object].name_range == name.range => "object".to_owned(),
        Meaning::Property(..) => list(members, "or"),
        _ => list(members, "and"),
    })
}

fn describe(file: &ScriptFile, name: &Name) -> Markup {
    let names = &file.syntax.names;
    let members = name.meaning.members();
    let mut markup = Markup::titled(&name.text, &summary(names, name));
    if let Some(layer) = names.common_layer(members) {
        let others: Vec<_> = (0..names.objects.len())
            .filter(|other| names.objects[*other].layer == Some(layer) && !members.contains(other))
            .collect();
        markup = markup.text(match others.as_slice() {
            [] => format!("It has layer {} to itself.", layer + 1),
            others => {
                format!("In layer {}, it collides with {}.", layer + 1, shortened(&list(names.spell(others), "and")))
            }
        });
    }
    with_rules(markup, file, members)
}

/// Adds a list of the rules that use any of `objects`, by whatever name.
fn with_rules(markup: Markup, file: &ScriptFile, objects: &[Object]) -> Markup {
    let uses_objects = |rule: &&WrittenRule| {
        rule.rewrite().terms().any(|term| term.subject.members().iter().any(|member| objects.contains(member)))
    };
    let line = |rule: &WrittenRule| {
        format!("{}: {}", file.source.line_of(rule.range.start) + 1, &file.source.text()[rule.range])
    };
    let lines: Vec<_> = file.syntax.rules.iter().filter(uses_objects).map(line).collect();
    match lines.len() {
        0 => markup.text("No rule mentions it."),
        total => markup.text(format!("Mentioned by {}:", count(total, "rule"))).picture(abridged(lines.into_iter())),
    }
}

fn abridged(lines: impl ExactSizeIterator<Item = String>) -> impl Iterator<Item = String> {
    let more = lines.len().checked_sub(MOST_LINES).filter(|&more| more > 0);
    lines.take(MOST_LINES).chain(more.map(|more| format!("… and {more} more")))
}

/// A title for a rule, and the lines of the plain rules that it expands to.
fn expansion(rule: &WrittenRule, names: &Names) -> Option<(Markup, Vec<String>)> {
    let variants: Vec<_> = expand(rule.rewrite(), names, &mut { MOST_CELLS }).ok()?.collect();
    let term = |Term { modifier, subject }: &Term| {
        let name = if let Meaning::Property(name, _) = subject {
            name
        } else {
            names.objects[subject.members()[0]].name.as_str()
        };
        format!("{} {name} ", modifier.word()).trim_start().to_owned()
    };
    let side = |brackets: &[Bracket]| -> String {
        let cells = |bracket: &Bracket| {
            let cell = bracket
                .iter()
                .map(|cell| if cell.is_ellipsis { "... ".to_owned() } else { cell.terms.iter().map(term).collect() });
            cell.collect::<Vec<_>>().join("| ")
        };
        brackets.iter().map(|bracket| format!("[ {}] ", cells(bracket))).collect()
    };
    let line = |Variant { forward, left, right, .. }: &Variant| {
        format!("{:<5} {}-> {}", forward.name(), side(left), side(right)).trim_end().to_owned()
    };
    let title = Markup::titled("rule", &format!("expands to {}", count(variants.len(), "rule")));
    Some((title, abridged(variants.iter().rev().map(line)).collect()))
}
