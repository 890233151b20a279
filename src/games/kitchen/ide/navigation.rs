//! Recipe ids, legend characters and station ids: where they are, and how they are renamed.

use crate::base::words::quoted;
use crate::base::{Refusal, Source, TextEdit, TextRange};
use crate::games::kitchen::syntax::file::KitchenFile;
use crate::model::{Document, Reference, Symbol, SymbolKind};
use crate::yaml::{Node, Style, edit};

pub fn references(file: &KitchenFile) -> Vec<Reference> {
    let keys = file
        .legend
        .entries
        .iter()
        .map(|(character, entry)| Reference::new(SymbolKind::Character, character, entry.key).defining());
    let cells = file.rows.cells().map(|(_, cell)| Reference::new(SymbolKind::Character, cell.character, cell.range));
    let stations = file.floor.iter().flat_map(|floor| &floor.stations);
    let stations = stations
        .map(|station| Reference::new(SymbolKind::Local, &station.id, file.rows.range_of(station.pos)).defining());
    let hazards = file.hazards.iter().flat_map(|hazard| &hazard.station).map(|id| Reference::of(SymbolKind::Local, id));
    let pool = file.orders.pool.iter().map(|id| Reference::of(SymbolKind::Shared, id));
    keys.chain(cells).chain(stations).chain(hazards).chain(pool).collect()
}

pub fn rename(file: &KitchenFile, symbol: &Symbol, name: &str) -> Result<Vec<TextEdit>, Refusal> {
    match symbol.kind {
        SymbolKind::Shared => rename_references(file, symbol, name),
        SymbolKind::Character => rename_character(file, &symbol.name, name),
        SymbolKind::Local => rename_station(file, &symbol.name, name),
        SymbolKind::Mechanic => Ok(Vec::new()),
    }
}

/// The edits that write a new name at each reference to a symbol.
pub fn rename_references(document: &dyn Document, symbol: &Symbol, name: &str) -> Result<Vec<TextEdit>, Refusal> {
    check_name(name)?;
    // An alias needs no edit, since it takes its value from its anchor.
    let is_written = |reference: &Reference| {
        reference.symbol == *symbol && !document.source().text()[reference.range].starts_with('*')
    };
    let references = document.references().into_iter().filter(is_written);
    Ok(references.map(|reference| write_name(document.source(), reference.range, name)).collect())
}

/// Replaces a name, whose range lies inside any quotes. It adds quotes if the new name needs them.
fn write_name(source: &Source, range: TextRange, name: &str) -> TextEdit {
    let is_quoted = source.text()[..range.start].ends_with(['"', '\'']);
    TextEdit::replace(range, if is_quoted { name.to_owned() } else { edit::scalar(name, Style::Plain) })
}

/// Refuses a name that has punctuation, or a space at an end. Any other name fits inside either kind of quotes.
fn check_name(name: &str) -> Result<(), Refusal> {
    if edit::has_plain_characters(name) {
        return Ok(());
    }
    Err(format!("YAML would not read {} as plain text; choose a name such as `onion_soup`", quoted(name)).into())
}

fn legend_entry<'a>(file: &'a KitchenFile, character: &str) -> Result<&'a crate::yaml::Entry, Refusal> {
    let tiles = file.tree.entry("tiles").map_or(&[][..], |tiles| tiles.value.entries());
    tiles
        .iter()
        .find(|entry| entry.name() == character)
        .ok_or_else(|| format!("{} is not in the legend", quoted(character)).into())
}

fn rename_character(file: &KitchenFile, old: &str, new: &str) -> Result<Vec<TextEdit>, Refusal> {
    let character = new
        .parse::<char>()
        .ok()
        .filter(|character| !character.is_control())
        .ok_or("a tile is named by a single character")?;
    if new != old
        && (file.legend.entries.contains_key(&character)
            || file.rows.cells().any(|(_, cell)| cell.character == character))
    {
        return Err(format!("{} is in use already", quoted(new)).into());
    }
    let cells = file.rows.cells().filter(|(_, cell)| old.chars().eq([cell.character])).map(|(pos, _)| (pos, character));
    let mut edits = file.rows.paint(&file.source, cells);
    edits.extend(edit::set_text(&file.source, &legend_entry(file, old)?.key, new));
    Ok(edits)
}

/// Renames a station. An id is a prefix and a number, so this sets `id_prefix`, which renames every station of that
/// character.
fn rename_station(file: &KitchenFile, old: &str, new: &str) -> Result<Vec<TextEdit>, Refusal> {
    let floor = file.floor.as_ref().ok_or("stations have no ids until the grid loads")?;
    let station = floor.station(old).ok_or_else(|| format!("there is no station {}", quoted(old)))?;
    let prefix = match new.rsplit_once('_').and_then(|(prefix, number)| Some((prefix, number.parse::<usize>().ok()?))) {
        Some((prefix, number)) if number == station.number => prefix,
        Some(_) => {
            return Err(format!(
                "the number comes from the station's place in the grid, so it stays {}",
                station.number
            )
            .into());
        }
        None => new,
    };
    check_name(prefix)?;
    let written = edit::scalar(prefix, Style::Plain);
    let tile: &Node = &legend_entry(file, &station.character.to_string())?.value;
    let declare = match tile.entries().iter().find(|entry| entry.name() == "id_prefix" && !entry.is_merged) {
        _ if tile.is_alias => return Err("this tile is an alias of another; write it out first".into()),
        Some(entry) if entry.value.range.is_empty() => {
            Some(TextEdit::replace(entry.value.range, format!(" {written}")))
        }
        Some(entry) => edit::set_text(&file.source, &entry.value, prefix),
        None => edit::add_entry(&file.source, tile, "id_prefix", &written),
    };
    let mut edits = Vec::from_iter(declare);
    for alike in floor.stations.iter().filter(|alike| alike.character == station.character) {
        let id = format!("{prefix}_{}", alike.number);
        if floor.station(&id).is_some_and(|other| other.character != station.character) {
            return Err(format!("there is a station {} already", quoted(&id)).into());
        }
        let references =
            file.hazards.iter().flat_map(|hazard| &hazard.station).filter(|reference| reference.value == alike.id);
        edits.extend(references.map(|reference| write_name(&file.source, reference.range, &id)));
    }
    Ok(edits)
}
