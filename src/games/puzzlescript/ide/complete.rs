//! What may be typed, by section.

use super::hover::{summary, vocabulary};
use crate::base::{Completion, CompletionKind, TextRange};
use crate::games::puzzlescript::syntax::file::ScriptFile;
use crate::games::puzzlescript::syntax::keywords::{self, Table};
use crate::games::puzzlescript::syntax::names::Name;
use crate::games::puzzlescript::syntax::palette::Palette;
use crate::games::puzzlescript::syntax::{Section, is_name_character};

const TEMPLATE: &str = include_str!("../template.puzzlescript");

pub fn complete(file: &ScriptFile, offset: usize) -> Vec<Completion> {
    let (syntax, text) = (&file.syntax, file.source.text());
    let line_start = file.source.line_start(file.source.line_of(offset));
    let range = file.source.word_at(offset);
    let before = text[line_start..range.start].trim_start_matches('\u{feff}').trim().to_lowercase();
    if syntax.comments.iter().any(|comment| comment.start < offset && offset < comment.end)
        || before.contains("message")
    {
        return Vec::new();
    }
    let offers = Offers { file, range };
    let (section, count) = (syntax.section_at(line_start), before.split_whitespace().count());
    let mut completions = match section {
        Section::Prelude => match before.as_str() {
            "" => [offers.template(), offers.tables(vocabulary(section))].concat(),
            "color_palette" => offers.values(Palette::names()),
            "background_color" | "text_color" => offers.values(Palette::colour_names()),
            _ => Vec::new(),
        },
        Section::Objects => {
            let below_name = |name: TextRange| file.source.line_of(name.start) + 1 == file.source.line_of(offset);
            let is_colour_line = syntax.names.objects.iter().any(|object| below_name(object.name_range));
            offers.values(Palette::colour_names().filter(|_| is_colour_line))
        }
        Section::Legend => match before.split_once('=').map(|(_, right)| right.split_whitespace().count() % 2) {
            Some(0) => offers.names(|name| name.range.start < line_start),
            Some(_) => offers.tables(vocabulary(section)),
            None => Vec::new(),
        },
        Section::Sounds => match count {
            0 => [
                offers.tables(&[keywords::SOUND_EVENTS]),
                offers.effects(),
                offers.names(|name| !name.meaning.is_aggregate()),
            ]
            .concat(),
            1 if syntax.names.get(&before).is_some() => offers.tables(&[keywords::SOUND_VERBS]),
            _ if before.contains("move") => offers.tables(&[keywords::DIRECTIONS]),
            _ => Vec::new(),
        },
        Section::Layers => offers.names(|name| !name.meaning.is_aggregate()),
        Section::Rules if before.rfind('[') > before.rfind(']') => {
            [offers.names(|_| true), offers.tables(&[keywords::MODIFIERS, keywords::DIRECTIONS])].concat()
        }
        Section::Rules if before.contains("->") => [offers.tables(&[keywords::COMMANDS]), offers.effects()].concat(),
        Section::Rules if !before.contains('[') => offers.tables(&[keywords::RULE_PREFIXES, keywords::DIRECTIONS]),
        Section::Rules => Vec::new(),
        Section::Conditions => match count {
            0 => offers.table(&keywords::QUANTIFIERS[..4]),
            2 => offers.table(&keywords::QUANTIFIERS[4..]),
            1 | 3 => offers.names(|_| true),
            _ => Vec::new(),
        },
        Section::Levels => {
            let tile = |(character, name)| {
                Completion::tile(character, &summary(&syntax.names, name), TextRange::empty(offset))
            };
            let message = offers.table(&keywords::COMMANDS[5..]).into_iter().filter(|_| before.is_empty());
            syntax.names.characters().map(tile).chain(message).collect()
        }
    };
    if before.is_empty() {
        let next = Section::HEADED.iter().position(|&next| next > section && syntax.header(next).is_none());
        completions.extend(next.into_iter().flat_map(|next| offers.table(&keywords::SECTIONS[next..=next])));
    }
    completions
}

struct Offers<'a> {
    file: &'a ScriptFile,
    range: TextRange,
}

impl Offers<'_> {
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

    /// Those that are words; the others are for levels.
    fn names(&self, fits: impl Fn(&Name) -> bool) -> Vec<Completion> {
        let names = &self.file.syntax.names;
        let offered = names.all.iter().filter(|name| name.text.starts_with(is_name_character) && fits(name));
        offered
            .map(|name| Completion::new(CompletionKind::Name, &name.text, self.range).detail(summary(names, name)))
            .collect()
    }

    /// A whole game, for a file that has nothing else.
    fn template(&self) -> Vec<Completion> {
        let source = &self.file.source;
        let is_empty = source.text().trim_start_matches('\u{feff}').trim().len() == self.range.len();
        let text = TEMPLATE.lines().flat_map(|line| [line, source.newline()]).collect();
        let game = Completion { text, ..Completion::new(CompletionKind::Template, "game", self.range) };
        Vec::from_iter(is_empty.then(|| game.detail("a small game in which crates are pushed")))
    }
}
