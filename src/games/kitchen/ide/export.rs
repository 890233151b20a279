//! A kitchen for other programs: its values as JSON, and its map for Tiled.

use serde_json::{Map, Value, json};

use super::scene;
use crate::base::Pos;
use crate::games::kitchen::syntax::book::{Book, distinct};
use crate::games::kitchen::syntax::file::KitchenFile;
use crate::games::kitchen::syntax::floor::{Floor, Station};
use crate::games::kitchen::syntax::hazard::Point;
use crate::games::kitchen::syntax::schema::{BOOK_SCHEMA, LEVEL_SCHEMA};
use crate::model::{TileMap, entries};
use crate::tiled::{self, Layer, Object, Property, Tile, Tileset};
use crate::yaml;

/// The level's keys with their defaults filled in, its stations in place of its legend, and the recipes of its pool.
pub fn properties(file: &KitchenFile, book: Option<&Book>) -> Map<String, Value> {
    let mut values = yaml::check(&LEVEL_SCHEMA, &file.source, &file.tree, &mut Vec::new()).to_json();
    values.retain(|key, _| !["id", "name", "order", "grid", "tiles"].contains(&key.as_str()));
    let station = |station @ Station { id, kind, pos, .. }: &Station| {
        let mut values = entries(json!({"id": id, "kind": kind.name(), "x": pos.x, "y": pos.y}));
        values.extend(item(file, station).map(|item| ("item".to_owned(), item.into())));
        Value::from(values)
    };
    values.insert("stations".to_owned(), file.floor.iter().flat_map(|floor| &floor.stations).map(station).collect());
    let book = book.map(|book| yaml::check(&BOOK_SCHEMA, &book.source, &book.tree, &mut Vec::new()).to_json());
    let recipe = |id: &str| book.as_ref()?.get("recipes")?.get(id).cloned();
    values
        .insert("recipes".to_owned(), distinct(&file.orders.pool).iter().filter_map(|id| recipe(&id.value)).collect());
    values
}

fn item<'a>(file: &'a KitchenFile, station: &Station) -> Option<&'a str> {
    Some(&file.legend.tile(station.character)?.item.as_ref()?.value)
}

/// A layer of terrain and one of stations. Each station, spawn and hazard is also an object, with its values.
pub fn tile_map(file: &KitchenFile, book: Option<&Book>) -> Option<TileMap> {
    let floor = file.floor.as_ref()?;
    let board = scene::scene(file)?.board;
    let mut values = properties(file, book);
    let hazards = values.shift_remove("hazards")?;
    values.retain(|key, _| key != "stations" && key != "spawns");
    let name = file.tree.text_of("name");
    let head = entries(json!({"game": "kitchen", "id": file.position.id, "name": name, "order": file.position.order}));
    let layers = vec![
        Layer::of_tiles("terrain", &board.map(|objects| objects.first().copied())),
        Layer::of_tiles("stations", &board.map(|objects| objects.get(1).copied())),
        Layer::of_objects("objects", objects(file, floor, hazards.as_array()?)),
    ];
    let (tiles, art) = scene::sprites()
        .into_iter()
        .map(|sprite| (Tile { class: sprite.name, ..Tile::default() }, sprite.shapes))
        .unzip();
    let properties = as_properties(&head.into_iter().chain(values).collect());
    Some(TileMap {
        map: tiled::Map::new(board.size(), properties, Tileset::new("levelsmith-kitchen", tiles), layers),
        art,
    })
}

fn objects(file: &KitchenFile, floor: &Floor, hazard_values: &[Value]) -> Vec<Object> {
    let mut objects = Vec::new();
    for station in &floor.stations {
        let properties = Vec::from_iter(item(file, station).map(|item| Property::new("item", item)));
        objects.push(Object::on_cell(station.kind.name(), &station.id, station.pos, properties));
    }
    for (spawn, number) in file.spawns.iter().zip(1..) {
        objects.push(Object::on_cell("spawn", &format!("P{number}"), spawn.pos(), Vec::new()));
    }
    let inside = |point: &Point| Some(point.pos()).filter(|&pos| floor.terrain.contains(pos));
    for (hazard, values) in file.hazards.iter().zip(hazard_values.iter().filter_map(Value::as_object)) {
        let kind = hazard.kind.map_or("hazard", |kind| kind.name());
        let station = hazard.station.as_ref().and_then(|id| Some(floor.station(&id.value)?.pos));
        // A rush has no place, and so it stands in the corner, without a size.
        let cell = station.or(hazard.cell.as_ref().and_then(inside));
        let object = Object::on_cell(kind, kind, cell.unwrap_or(Pos::default()), as_properties(values));
        let path = Vec::from_iter(hazard.path.iter().filter_map(inside));
        objects.push(if cell.is_some() { object } else { object.along(&path) });
    }
    objects
}

/// Each value of a mapping becomes a property of its own, such as `orders.deadline`.
fn as_properties(values: &Map<String, Value>) -> Vec<Property> {
    let flatten = |(key, value): (&String, &Value)| match value {
        Value::Object(inner) => {
            Vec::from_iter(inner.iter().map(|(name, value)| Property::new(format!("{key}.{name}"), value.clone())))
        }
        _ => vec![Property::new(key, value.clone())],
    };
    values.iter().flat_map(flatten).collect()
}
