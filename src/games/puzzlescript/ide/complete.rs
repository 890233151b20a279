//! Completion, which depends on the section that the cursor is in.

use super::hover::{summary, vocabulary};
use crate::base::{Completion, CompletionKind, TextRange};
use crate::games::puzzlescript::syntax::file::ScriptFile;
use crate::games::puzzlescript::syntax::intent::MECHANIC_KEY;
use crate::games::puzzlescript::syntax::keywords::{self, Table};
use crate::games::puzzlescript::syntax::names::Name;
use crate::games::puzzlescript::syntax::palette::Palette;
use crate::games::puzzlescript::syntax::{Section, is_name_character};
use crate::model::ClaimKind;

const TEMPLATE: &str = include_str!("../template.puzzlescript");

pub fn complete(file: &ScriptFile, offset: usize) -> Vec<Completion> {
    let syntax = &file.syntax;
    let text = file.source.text();
    let line_start = file.source.line_start(file.source.line_of(offset));
    let range = file.source.word_at(offset);
    let before = text[line_start..range.start].trim_start_matches('\u{feff}').trim().to_lowercase();
    let completer = Completer { file, range };
    let section = syntax.section_at(line_start);
    if let Some(completions) = completer.intent(section, &before) {
        return completions;
    }
    if syntax.comments.iter().any(|comment| comment.start < offset && offset < comment.end)
        || before.contains("message")
    {
        return Vec::new();
    }
    let count = before.split_whitespace().count();
    let mut completions = match section {
        Section::Prelude => match before.as_str() {
            "" => [completer.template(), completer.tables(vocabulary(section))].concat(),
            "color_palette" => completer.values(Palette::names()),
            "background_color" | "text_color" => completer.values(Palette::colour_names()),
            _ => Vec::new(),
        },
        Section::Objects => {
            let below_name = |name: TextRange| file.source.line_of(name.start) + 1 == file.source.line_of(offset);
            let is_colour_line = syntax.names.objects.iter().any(|object| below_name(object.name_range));
            if is_colour_line { completer.values(Palette::colour_names()) } else { Vec::new() }
        }
        Section::Legend => match before.split_once('=').map(|(_, right)| right.split_whitespace().count() % 2) {
            Some(0) => completer.names(|name| name.range.start < line_start),
            Some(_) => completer.tables(vocabulary(section)),
            None => Vec::new(),
        },
        Section::Sounds => match count {
            0 => [
                completer.tables(&[keywords::SOUND_EVENTS]),
                completer.effects(),
                completer.names(|name| !name.meaning.is_aggregate()),
            ]
            .concat(),
            1 if syntax.names.get(&before).is_some() => completer.tables(&[keywords::SOUND_VERBS]),
            _ if before.contains("move") => completer.tables(&[keywords::DIRECTIONS]),
            _ => Vec::new(),
        },
        Section::Layers => completer.names(|name| !name.meaning.is_aggregate()),
        Section::Rules if before.rfind('[') > before.rfind(']') => {
            [completer.names(|_| true), completer.tables(&[keywords::MODIFIERS, keywords::DIRECTIONS])].concat()
        }
        Section::Rules if before.contains("->") => {
            [completer.tables(&[keywords::COMMANDS]), completer.effects()].concat()
        }
        Section::Rules if !before.contains('[') => completer.tables(&[keywords::RULE_PREFIXES, keywords::DIRECTIONS]),
        Section::Rules => Vec::new(),
        Section::Conditions => match count {
            0 => completer.table(&keywords::QUANTIFIERS[..4]),
            2 => completer.table(&keywords::QUANTIFIERS[4..]),
            1 | 3 => completer.names(|_| true),
            _ => Vec::new(),
        },
        Section::Levels => {
            let tile = |(character, name)| {
                Completion::tile(character, &summary(&syntax.names, name), TextRange::empty(offset))
            };
            let message = if before.is_empty() { completer.table(&keywords::COMMANDS[5..]) } else { Vec::new() };
            syntax.names.characters().map(tile).chain(message).collect()
        }
    };
    if before.is_empty() {
        let next = Section::HEADED.iter().position(|&next| next > section && syntax.header(next).is_none());
        completions.extend(next.into_iter().flat_map(|next| completer.table(&keywords::SECTIONS[next..=next])));
    }
    completions
}

/// Builds completions that all replace the word at the cursor.
struct Completer<'a> {
    file: &'a ScriptFile,
    range: TextRange,
}

impl Completer<'_> {
    fn table(&self, table: Table) -> Vec<Completion> {
        table.iter().map(|(word, meaning)| Completion::keyword(word, meaning, self.range)).collect()
    }

    fn tables(&self, tables: &[Table]) -> Vec<Completion> {
        tables.iter().flat_map(|table| self.table(table)).collect()
    }

    fn values(&self, values: impl Iterator<Item = &'static str>) -> Vec<Completion> {
        values.map(|value| Completion::new(CompletionKind::Value, value, self.range)).collect()
    }

    fn effects(&self) -> Vec<Completion> {
        (0..=10).map(|number| Completion::new(CompletionKind::Keyword, &format!("sfx{number}"), self.range)).collect()
    }

    /// Completions for the names that fit and are words. Names such as `#` are only for levels.
    fn names(&self, fits: impl Fn(&Name) -> bool) -> Vec<Completion> {
        let names = &self.file.syntax.names;
        let offered = names.all.iter().filter(|name| name.text.starts_with(is_name_character) && fits(name));
        offered
            .map(|name| Completion::new(CompletionKind::Name, &name.text, self.range).detail(summary(names, name)))
            .collect()
    }

    /// The completions in a comment that states intent, or may be about to. `before` is the line up to the word.
    fn intent(&self, section: Section, before: &str) -> Option<Vec<Completion>> {
        let comment = before.strip_prefix('(').filter(|comment| !comment.contains([')', '(']))?.trim_start();
        let key = |key: &str, doc| Completion { text: format!("{key}: "), ..Completion::keyword(key, doc, self.range) };
        match (section, comment.split_once(':')) {
            (Section::Rules, None) if comment.is_empty() => {
                Some(vec![key(MECHANIC_KEY, "Names the rules below it, up to the next blank line.")])
            }
            (Section::Levels, None) if comment.is_empty() => Some(vec![
                key(ClaimKind::Needs.key(), "Mechanics and objects that every win must use."),
                key(ClaimKind::Avoids.key(), "Mechanics and objects that no shortest solution may use."),
            ]),
            (Section::Levels, Some((key, names))) if ClaimKind::ALL.iter().any(|kind| kind.key() == key.trim()) => {
                let value = |completion| Completion { kind: CompletionKind::Value, ..completion };
                let mechanics = self.file.intent.mechanics.iter().map(|mechanic| {
                    Completion::new(CompletionKind::Value, &mechanic.name, self.range).detail("mechanic")
                });
                let objects = self.names(|name| name.text.chars().count() > 1).into_iter().map(value);
                let is_new = |label: &str| names.split(',').all(|name| name.trim() != label.to_lowercase());
                Some(mechanics.chain(objects).filter(|completion| is_new(&completion.label)).collect())
            }
            _ => None,
        }
    }

    /// The completion that writes a whole game, offered only in an otherwise empty file.
    fn template(&self) -> Vec<Completion> {
        let source = &self.file.source;
        let is_empty = source.text().trim_start_matches('\u{feff}').trim().len() == self.range.len();
        let text = TEMPLATE.lines().flat_map(|line| [line, source.newline()]).collect();
        let game = Completion { text, ..Completion::new(CompletionKind::Template, "game", self.range) };
        Vec::from_iter(is_empty.then(|| game.detail("a small game in which crates are pushed")))
    }
}
