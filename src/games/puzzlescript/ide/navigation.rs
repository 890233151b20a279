//! Names and their uses, and the outline.

use crate::base::words::{quoted, shortened};
use crate::base::{Refusal, Spanned, TextEdit, TextRange};
use crate::games::puzzlescript::syntax::file::ScriptFile;
use crate::games::puzzlescript::syntax::intent::{Named, is_mechanic_name};
use crate::games::puzzlescript::syntax::names::only_character;
use crate::games::puzzlescript::syntax::{Section, is_name_character, keywords};
use crate::model::{OutlineItem, OutlineKind, Reference, Symbol, SymbolKind};

/// The uses of names in levels.
fn cells(file: &ScriptFile) -> impl Iterator<Item = Spanned<usize>> {
    let cells = file.all_levels().flat_map(|level| level.cells());
    cells.filter_map(|(_, cell)| {
        Some(Spanned { value: file.syntax.names.index_of_character(cell.value)?, range: cell.range })
    })
}

pub fn references(file: &ScriptFile) -> Vec<Reference> {
    let names = &file.syntax.names.all;
    let definitions = names.iter().map(|name| Reference::new(SymbolKind::Local, &name.text, name.range).defining());
    let mut uses: Vec<_> = file.syntax.uses().collect();
    uses.sort_by_key(|used| used.range.start);
    let uses = uses.into_iter().chain(cells(file));
    let uses = uses.map(|used| Reference::new(SymbolKind::Local, &names[used.value].text, used.range));
    definitions.chain(uses).chain(in_comments(file)).collect()
}

/// The names in the comments that state intent.
fn in_comments(file: &ScriptFile) -> impl Iterator<Item = Reference> {
    let mechanic =
        |index: usize, range| Reference::new(SymbolKind::Mechanic, &file.intent.mechanics[index].name, range);
    let definitions = file.intent.definitions.iter().map(move |name| mechanic(name.value, name.range).defining());
    definitions.chain(file.intent.lists.iter().flat_map(|list| &list.names).filter_map(move |name| match name.value? {
        Named::Mechanic(index) => Some(mechanic(index, name.range)),
        Named::Objects(index) => {
            Some(Reference::new(SymbolKind::Local, &file.syntax.names.all[index].text, name.range))
        }
    }))
}

fn replace_all(file: &ScriptFile, symbol: &Symbol, new: &str) -> Vec<TextEdit> {
    let places = references(file).into_iter().filter(|reference| reference.symbol == *symbol);
    places.map(|reference| TextEdit::replace(reference.range, new)).collect()
}

fn rename_mechanic(file: &ScriptFile, symbol: &Symbol, new: &str) -> Result<Vec<TextEdit>, Refusal> {
    let own = file.intent.resolve(&file.syntax, &symbol.name);
    if !is_mechanic_name(new) {
        Err("a mechanic's name cannot be empty, start or end with a space, or hold a comma or a round bracket".into())
    } else if file.intent.resolve(&file.syntax, new).is_some_and(|other| Some(other) != own) {
        Err(format!("{} is defined already", quoted(new)).into())
    } else {
        Ok(replace_all(file, symbol, new))
    }
}

pub fn rename(file: &ScriptFile, symbol: &Symbol, new: &str) -> Result<Vec<TextEdit>, Refusal> {
    if symbol.kind == SymbolKind::Mechanic {
        return rename_mechanic(file, symbol, new);
    }
    let syntax = &file.syntax;
    let shown = quoted(new);
    let Some(index) = syntax.names.index_of(&symbol.name) else { return Ok(Vec::new()) };
    let is_object = syntax.names.objects.iter().any(|object| object.name_range == syntax.names.all[index].range);
    let is_claimed = in_comments(file).any(|reference| reference.symbol == *symbol);
    let needs_word = is_object || is_claimed || syntax.uses().any(|used| used.value == index);
    if ["player", "background"]
        .iter()
        .any(|fixed| fixed.eq_ignore_ascii_case(&symbol.name) && !fixed.eq_ignore_ascii_case(new))
    {
        Err(format!("every game needs something called {}", symbol.name).into())
    } else if syntax.names.index_of(new).is_some_and(|other| other != index)
        || (is_claimed && file.intent.mechanic_named(new).is_some())
    {
        Err(format!("{shown} is defined already").into())
    } else if keywords::is_reserved(new) || ["and", "or", "on"].iter().any(|word| word.eq_ignore_ascii_case(new)) {
        Err(format!("{shown} is a keyword").into())
    } else if new.is_empty() || new.contains(|character: char| character.is_whitespace() || "()=".contains(character)) {
        Err("a name cannot be empty, or hold a space, a round bracket or `=`".into())
    } else if needs_word && !new.chars().all(is_name_character) {
        Err("this name can have only letters, digits and `_`".into())
    } else if only_character(new).is_none() && cells(file).any(|cell| cell.value == index) {
        Err("levels use this name, so it must be one character".into())
    } else {
        Ok(replace_all(file, symbol, new))
    }
}

pub fn outline(file: &ScriptFile) -> Vec<OutlineItem> {
    let text = file.source.text();
    let headers = &file.syntax.sections;
    let ends = headers.iter().skip(1).map(|next| next.range.start).chain([text.len()]);
    let section = |(header, end): (&Spanned<Section>, usize)| {
        let end = text[..end].trim_end_matches(|character: char| character.is_whitespace() || character == '=').len();
        let range = TextRange::new(header.range.start, end);
        let mut children = entries(file, header.value);
        children.retain(|child| range.contains(child.selection.start));
        children.sort_by_key(|child| child.range);
        let range = children.iter().fold(range, |range, child| range.cover(child.range));
        OutlineItem { children, ..outline_item(OutlineKind::Part, header.value.name(), "", range, header.range) }
    };
    headers.iter().zip(ends).map(section).collect()
}

fn outline_item(kind: OutlineKind, name: &str, detail: &str, range: TextRange, selection: TextRange) -> OutlineItem {
    OutlineItem { name: shortened(name), detail: shortened(detail), kind, range, selection, children: Vec::new() }
}

fn entries(file: &ScriptFile, section: Section) -> Vec<OutlineItem> {
    let syntax = &file.syntax;
    let text = file.source.text();
    match section {
        Section::Objects => {
            let objects = syntax.names.objects.iter();
            objects
                .map(|object| outline_item(OutlineKind::Definition, &object.name, "", object.range, object.name_range))
                .collect()
        }
        Section::Legend => {
            let entries = syntax.names.all.iter().map(|name| (name, file.source.rest_of_line(name.range.start)));
            let entry = |(name, line): (&crate::games::puzzlescript::syntax::names::Name, TextRange)| {
                outline_item(
                    OutlineKind::Definition,
                    &name.text,
                    text[name.range.end..line.end].trim(),
                    line,
                    name.range,
                )
            };
            entries.map(entry).collect()
        }
        Section::Levels => {
            let maps = file.all_levels().enumerate().map(|(index, level)| {
                let (width, height) = level.size();
                let first = level.map.rows[0];
                let range = TextRange::new(first.start, level.map.range.end);
                outline_item(
                    OutlineKind::Level,
                    &format!("level {}", index + 1),
                    &format!("{width}×{height}"),
                    range,
                    first,
                )
            });
            let messages = syntax.messages.iter().map(|message| {
                outline_item(OutlineKind::Part, "message", &message.value, message.range, message.range)
            });
            maps.chain(messages).collect()
        }
        _ => Vec::new(),
    }
}
