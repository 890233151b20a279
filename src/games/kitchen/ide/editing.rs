//! Completion, colours, hints and highlights.

use std::collections::BTreeSet;

use super::hover;
use super::new_level::new_level;
use crate::base::{Completion, Markup, Spanned, TextRange, Token};
use crate::games::kitchen::syntax::book::Book;
use crate::games::kitchen::syntax::file::KitchenFile;
use crate::games::kitchen::syntax::kinds::{STATIONS, StationKind, TERRAINS, Terrain};
use crate::games::kitchen::syntax::legend::Tile;
use crate::games::kitchen::syntax::schema::{BOOK_SCHEMA, LEVEL_SCHEMA};
use crate::games::tile_styles;
use crate::model::{Context, NewLevelOptions, Reference, SymbolKind};
use crate::yaml::Slot;

const BOOK_TEMPLATE: &str = "recipes:
  salad:
    id: salad
    name: Tomato Salad
    base_score: 20
    ingredients: [{kind: tomato, form: raw}]
    steps:
      - {kind: chop, station: chop_board, seconds: 2}
";

pub fn complete(file: &KitchenFile, offset: usize, context: &Context) -> Vec<Completion> {
    if let Some(range) = file.rows.tile_slot(&file.source, offset) {
        return tiles(file, range);
    }
    let Some(slot) = LEVEL_SCHEMA.slot_at(&file.source, offset) else {
        return file.rows.new_rows(&file.source, offset);
    };
    let book = context.book::<Book>();
    let name = |name: &str| slot.name(&file.source, name);
    let names: Vec<_> = match (slot.value_of(), book, &file.floor) {
        (["orders", "pool"], Some(book), _) => {
            let recipes = book.entries.iter().map(|entry| {
                let doc = hover::recipe(book, &entry.key).map(|(_, doc)| doc).unwrap_or_default();
                name(&entry.key.value).detail(entry.recipe.as_ref().map_or("", |recipe| &recipe.name)).doc(doc)
            });
            recipes.collect()
        }
        (["hazards", "station"], _, Some(floor)) => floor
            .stations
            .iter()
            .map(|station| name(&station.id).detail(format!("{} at {}", station.kind.name(), station.pos)))
            .collect(),
        (["tiles", "item"], Some(book), _) => items(book, &slot, &file.source),
        (["id"], ..) => file.source.path.file_stem().and_then(|stem| stem.to_str()).map(name).into_iter().collect(),
        _ => Vec::from_iter(slot.template(&file.source, &file.tree, "level", || template(file, context))),
    };
    let is_tile = |character| file.legend.entries.contains_key(&character);
    [names, slot.legend_entries(&file.source, &file.rows, is_tile, ("{kind: ", "}")), slot.completions].concat()
}

/// The completions for a cell of the grid. A grid is usually typed before its legend, so while the legend is empty the
/// usual floor and wall are offered.
fn tiles(file: &KitchenFile, range: TextRange) -> Vec<Completion> {
    if file.legend.entries.is_empty() {
        let usual = |(character, terrain): (char, Terrain)| {
            Completion::tile(character, terrain.name(), range).detail("declare it under tiles")
        };
        return [('.', Terrain::Floor), ('#', Terrain::Wall)].map(usual).into();
    }
    file.legend.tiles().map(|(character, tile)| tile_completion(character, tile, range)).collect()
}

/// The text and title of the level that `levelsmith new` would write to follow the campaign's last.
fn template(file: &KitchenFile, context: &Context) -> Option<(String, String)> {
    let campaign = Vec::from_iter(context.last.clone());
    let order =
        context.last.as_ref().and_then(|last| last.campaign_position()?.order).map_or(1, |last| last.saturating_add(1));
    let options = NewLevelOptions {
        id: file.position.id.trim_start_matches('_').to_owned(),
        order,
        campaign: campaign.clone(),
        ..NewLevelOptions::default()
    };
    let level = new_level(&options, &Context { before: Some(campaign), ..context.clone() }).ok()?;
    Some((level.text, options.title()))
}

pub fn complete_in_book(book: &Book, offset: usize) -> Vec<Completion> {
    let Some(slot) = BOOK_SCHEMA.slot_at(&book.source, offset) else { return Vec::new() };
    let names = match slot.value_of() {
        ["ingredients"] | ["recipes", "ingredients", "kind"] => items(book, &slot, &book.source),
        ["recipes", "id"] => Vec::from_iter(
            book.entries
                .iter()
                .rfind(|entry| entry.key.range.start < offset)
                .map(|entry| slot.name(&book.source, &entry.key.value)),
        ),
        _ => Vec::from_iter(slot.template(&book.source, &book.tree, "book", || {
            Some((BOOK_TEMPLATE.to_owned(), "Tomato Salad".to_owned()))
        })),
    };
    [names, slot.completions].concat()
}

fn items(book: &Book, slot: &Slot, source: &crate::base::Source) -> Vec<Completion> {
    let is_being_typed = |item: &&Spanned<String>| std::ptr::eq(source, &*book.source) && item.range == slot.word;
    let known = book.catalogue.iter().chain(book.ingredient_kinds()).filter(|item| !is_being_typed(item));
    BTreeSet::from_iter(known.map(|item| &item.value)).into_iter().map(|item| slot.name(source, item)).collect()
}

fn tile_completion(character: char, tile: &Tile, range: TextRange) -> Completion {
    let choice = tile.station.map_or(&TERRAINS[tile.terrain as usize], |station| &STATIONS[station as usize]);
    let item = tile.item.as_ref().map_or("", |item| &item.value);
    Completion::tile(character, choice.name, range).detail(item).doc(Markup::default().prose(choice.doc))
}

pub fn tokens(file: &KitchenFile) -> Vec<Spanned<Token>> {
    let token = |tile: &Tile| match (tile.station, tile.terrain) {
        (Some(StationKind::Serve), _) => Token::Tile(&tile_styles::SERVE),
        (Some(StationKind::SpawnShelf), _) => Token::Tile(&tile_styles::SHELF),
        (Some(_), _) => Token::Tile(&tile_styles::STATION),
        (None, Terrain::Floor) => Token::Tile(&tile_styles::FLOOR),
        (None, Terrain::Counter) => Token::Tile(&tile_styles::COUNTER),
        (None, Terrain::Wall) => Token::Tile(&tile_styles::WALL),
        (None, Terrain::Void) => Token::Tile(&tile_styles::VOID),
    };
    let keys = file.legend.entries.iter().map(|(&character, entry)| (character, entry.key));
    let characters = file.rows.cells().map(|(_, cell)| (cell.character, cell.range)).chain(keys);
    characters.filter_map(|(character, range)| Some(token(file.legend.tile(character)?).at(range))).collect()
}

pub fn hints(file: &KitchenFile) -> Vec<(usize, String)> {
    let stations = file.floor.iter().flat_map(|floor| &floor.stations);
    file.rows.margin_notes(&file.source, stations.map(|station| (station.pos.y, station.id.clone())))
}

pub fn highlights(file: &KitchenFile, offset: usize) -> Vec<TextRange> {
    if let Some(point) = file.points().find(|point| point.range.touches(offset)) {
        return std::iter::once(point.range).chain(file.rows.cell(point.pos()).map(|cell| cell.range)).collect();
    }
    let Some((pos, cell)) = file.rows.cell_at(offset) else { return Reference::highlights(file, offset, |_| true) };
    // Other cells with the same character are not highlighted, since marking every wall or all the floor is no help.
    let mut ranges = Reference::highlights(file, offset, |symbol| symbol.kind != SymbolKind::Character);
    ranges.extend(file.points().filter(|point| point.pos() == pos).map(|point| point.range));
    ranges.extend(file.legend.entries.get(&cell.character).map(|entry| entry.key));
    ranges.push(cell.range);
    ranges
}
