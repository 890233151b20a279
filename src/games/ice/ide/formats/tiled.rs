//! Ice levels as maps of the Tiled editor.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::builder::{Cell, GridBuilder, check_ends, warp_characters};
use crate::base::words::{list, quoted};
use crate::base::{Colour, Refusal};
use crate::games::ice::ide::art;
use crate::games::ice::syntax::file::IceFile;
use crate::games::ice::syntax::moves::letters;
use crate::games::ice::syntax::schema::{LARGEST_SIDE, SCHEMA};
use crate::games::ice::syntax::tile::{Legend, Tile};
use crate::model::{ClaimKind, Converted, ImportRequest, Importer, Input, Likeness, SQUARE, Shape, TileMap};
use crate::tiled::{self, Layer, Map, Object, Placed, Property, Tileset};
use crate::yaml::Style;
use crate::yaml::edit::scalar;
use crate::yaml::schema::Type;

pub const IMPORTER: Importer = Importer { name: "a Tiled map (.tmx, .tmj)", recognise, read };

/// The property of a warp's tile or object that its partner shares.
const PAIR: &str = "pair";
/// What maps from elsewhere call our tiles.
const SYNONYMS: [(&str, Tile); 9] = [
    ("floor", Tile::Ice),
    ("ground", Tile::Ice),
    ("background", Tile::Ice),
    ("player", Tile::Start),
    ("spawn", Tile::Start),
    ("exit", Tile::Goal),
    ("hot_coals", Tile::Coals),
    ("portal", Tile::Warp),
    ("pressure_plate", Tile::Plate),
];
/// Our ice is translucent, and a tile has to cover what is below it.
const UNDERLAY: Colour = Colour::rgba(0xeaf5fbff);

/// The tileset: one tile of each kind, but a warp for each of the usual pairs. Its order must stay, since maps of
/// different versions share its picture.
fn tileset() -> Vec<(Tile, Option<char>)> {
    let others = Tile::ALL.into_iter().filter(|&tile| tile != Tile::Warp).map(|tile| (tile, None));
    others.chain(Legend::default().characters(Tile::Warp).map(|pair| (Tile::Warp, Some(pair)))).collect()
}

pub fn tile_map(file: &IceFile) -> Option<TileMap> {
    let level = file.level()?;
    let kinds = tileset();
    let index_of = |wanted| kinds.iter().position(|&kind| kind == wanted);
    let mut cells = level.grid.map(|&tile| index_of((tile, None)));
    let mut objects = Vec::new();
    for &pos in level.warps.iter().flatten() {
        let pair = file.rows.cell(pos)?.character;
        let own_tile = index_of((Tile::Warp, Some(pair)));
        cells[pos] = own_tile.or(index_of((Tile::Ice, None)));
        if own_tile.is_none() {
            objects.push(Object::on_cell(
                "warp",
                &format!("warp {pair}"),
                pos,
                vec![Property::new(PAIR, pair.to_string())],
            ));
        }
    }
    let mut layers = vec![Layer::of_tiles("tiles", &cells)];
    layers.extend((!objects.is_empty()).then(|| Layer::of_objects("warps", objects)));
    let tiles = kinds.iter().map(|&(tile, pair)| tiled::Tile {
        class: tile.name().to_owned(),
        properties: Vec::from_iter(pair.map(|pair| Property::new(PAIR, pair.to_string()))),
        ..tiled::Tile::default()
    });
    let map = Map::new(cells.size(), map_properties(file), Tileset::new("levelsmith-ice", tiles.collect()), layers);
    Some(TileMap { map, art: kinds.into_iter().map(tile_art).collect() })
}

fn map_properties(file: &IceFile) -> Vec<Property> {
    let mut properties = vec![Property::new("game", "ice")];
    let texts =
        ["id", "name", "author", "notes", "transform"].map(|key| Some(Property::new(key, file.tree.text_of(key)?)));
    properties.extend(texts.into_iter().flatten());
    properties.extend(file.position.order.map(|order| Property::new("order", order)));
    properties.extend(file.difficulty.map(|difficulty| Property::new("difficulty", difficulty.name())));
    properties.extend(file.par.map(|par| Property::new("par", par)));
    for kind in ClaimKind::ALL {
        let names =
            Vec::from_iter(file.claims.iter().filter(|claim| claim.kind == kind).map(|claim| &*claim.name.value));
        properties.extend((!names.is_empty()).then(|| Property::new(kind.key(), names.join(", "))));
    }
    properties.extend(file.tree.entry("health").map(|_| Property::new("health", file.health)));
    let moves = file.solution.as_ref().map(|moves| letters(moves.iter().map(|written| written.dir)));
    properties.extend(moves.map(|moves| Property::new("solution", moves)));
    properties
}

/// A warp gets as many dots as the number of its pair.
fn tile_art((tile, pair): (Tile, Option<char>)) -> Vec<Shape> {
    let mut sprites = art::sprites();
    let mut shapes = vec![Shape::filled(SQUARE, UNDERLAY)];
    shapes.extend(art::objects(tile).flat_map(|object| std::mem::take(&mut sprites[object].shapes)));
    let dots = pair.and_then(|pair| pair.to_digit(10)).unwrap_or(0);
    let dot =
        |index: u32| format!("M{} {}h2.5v2.5h-2.5z", 1.0 + f64::from(index % 5) * 3.9, [0.5, 17.0][index as usize / 5]);
    shapes.extend((0..dots).map(|index| Shape::filled(dot(index), Colour::rgba(0x24304aff))));
    shapes
}

fn recognise(input: &Input) -> Likeness {
    if Map::is_meant(input.source.text()) { Likeness::Certain } else { Likeness::Unlike }
}

fn read(request: &ImportRequest<'_>) -> Result<Converted, Refusal> {
    let map = Map::read(request.input.source.text(), request.read_beside)?;
    if let Some(game) = Property::find(&map.properties, "game").filter(|game| !game.eq_ignore_ascii_case("ice")) {
        return Err(
            format!("the map is for the game {}, and only an ice level can be made of one", quoted(game)).into()
        );
    }
    let contents = map.contents()?;
    let (width, height) = contents.size;
    if width.min(height) == 0 || width.max(height) > LARGEST_SIDE {
        return Err(format!("the map is {width}×{height}, but a side must be from 1 to {LARGEST_SIDE}").into());
    }
    let mut warnings = Vec::from_iter(contents.hidden.iter().map(|part| format!("the hidden {part} is left out")));
    let mut grid = GridBuilder::new(width, height);
    let mut warps: BTreeMap<String, Vec<Cell>> = BTreeMap::new();
    let mut by_layer = BTreeSet::new();
    let mut meanings = BTreeMap::new();
    for placed in &contents.placed {
        let key = (std::ptr::from_ref(placed.layer), placed.object.map(std::ptr::from_ref), placed.number);
        let &mut Meaning { tile, ref pair, is_by_layer } = match meanings.entry(key) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert(meaning(&map, placed)?),
        };
        by_layer.extend(is_by_layer.then_some((&placed.layer.name, tile)));
        let cell = (placed.pos, format!("the {} of the layer {}", tile.words(), quoted(&placed.layer.name)));
        match tile {
            Tile::Ice => {}
            Tile::Warp => warps.entry(pair.clone()).or_default().push(cell),
            _ => grid.put(cell, tile)?,
        }
    }
    let guess = |(layer, tile): (_, Tile)| {
        format!("what has no class in the layer {} is read as {}", quoted(layer), tile.words())
    };
    warnings.extend(by_layer.into_iter().map(guess));
    // A pair that is named by a warp's character keeps it.
    let own =
        |pair: &str| pair.parse().ok().filter(|&character| warp_characters().take(36).any(|known| known == character));
    let taken = BTreeSet::from_iter(warps.keys().filter_map(|pair| own(pair)));
    let mut free = warp_characters().filter(|character| !taken.contains(character));
    for (pair, ends) in warps {
        grid.put_warp(&pair, ends, own(&pair).or_else(|| free.next()).ok_or("the map has too many warps")?)?;
    }
    check_ends(grid.cells(), &Legend::default(), |pos| pos.to_string())?;
    Ok(Converted { text: level_text(&map.properties, grid.finish(), &mut warnings)?, warnings })
}

/// The level's keys in their usual order, from the map's properties of the same names.
fn level_text(properties: &[Property], mut grid: String, warnings: &mut Vec<String>) -> Result<String, Refusal> {
    let unknown = properties
        .iter()
        .filter(|one| SCHEMA.root.field(&one.name).is_none_or(|field| matches!(field.key, "grid" | "tiles")));
    warnings.extend(unknown.map(|one| format!("the property {} is unknown, and was not imported", quoted(&one.name))));
    let mut text = String::new();
    for field in SCHEMA.root.fields.iter().filter(|field| !matches!(field.key, "game" | "tiles")) {
        let value = match (&field.ty, Property::find(properties, field.key).filter(|value| !value.is_empty())) {
            (Type::Rows, _) => {
                text += &std::mem::take(&mut grid);
                continue;
            }
            (_, None) => continue,
            (&Type::Integer { min, .. }, Some(value)) => match value.trim().parse::<i64>() {
                Ok(number) if number >= min => number.to_string(),
                _ => {
                    let wanted = field.ty.describe();
                    return Err(format!("the property `{}` must be {wanted}, not {}", field.key, quoted(value)).into());
                }
            },
            (Type::List { .. }, Some(value)) => {
                format!(
                    "[{}]",
                    Vec::from_iter(value.split(',').map(|name| scalar(name.trim(), Style::Plain))).join(", ")
                )
            }
            (_, Some(value)) => scalar(&value, Style::Plain),
        };
        text += &format!("{}: {value}\n", field.key);
    }
    Ok(text)
}

struct Meaning {
    tile: Tile,
    /// What a warp has in common with its partner.
    pair: String,
    /// Whether only the layer's name tells what it is.
    is_by_layer: bool,
}

/// Finds the first name of a tile among an object's class and name, its tile's class and picture, and its layer's name.
fn meaning(map: &Map, &Placed { pos, layer, number, object }: &Placed<'_>) -> Result<Meaning, Refusal> {
    let place = || format!("at {pos} in the layer {}", quoted(&layer.name));
    let set =
        number.map(|number| map.tileset_of(number).ok_or_else(|| format!("the tile {} is in no tileset", place())));
    let set = set.transpose()?;
    let tile = set.and_then(|(set, id)| set.tile(id));
    let property = |name| {
        let of_object = object.and_then(|object| Property::find(&object.properties, name));
        of_object.or_else(|| Property::find(&tile?.properties, name))
    };
    let classes = [object.map(|object| object.class.clone()), tile.map(|tile| tile.class.clone())];
    let class = classes.into_iter().chain(["tile", "type"].map(property)).flatten().find(|class| !class.is_empty());
    let picture = tile.and_then(|tile| Path::new(tile.image.as_ref()?).file_stem()?.to_str());
    let by_own_name = || object.map(|object| &*object.name).into_iter().chain(picture).find_map(tile_named);
    let own = if let Some(class) = &class { tile_named(class) } else { by_own_name() };
    let by_layer = || tile_named(&layer.name).filter(|_| class.is_none());
    let Some(found) = own.or_else(by_layer) else {
        let subject = match (object, set) {
            (Some(object), _) => format!("object {}", object.id),
            (None, set) => set.map(|(set, id)| format!("tile {id} of {}", quoted(&set.name))).unwrap_or_default(),
        };
        let fault = class.map_or("has no class".to_owned(), |class| format!("has the unknown class {}", quoted(class)));
        let known = list(Tile::ALL.map(Tile::name), "or");
        return Err(format!("{subject}, {}, {fault}; in Tiled, set its class (or type) to {known}", place()).into());
    };
    let name = object.map(|object| object.name.clone()).filter(|name| !name.is_empty());
    let pair = property(PAIR).or(name).or(number.map(|number| format!("tile {number}"))).unwrap_or_default();
    Ok(Meaning { tile: found, pair, is_by_layer: own.is_none() })
}

/// The tile that a word names, in any letter case and in the plural too.
fn tile_named(word: &str) -> Option<Tile> {
    let plain = |word: &str| String::from_iter(word.chars().filter(char::is_ascii_alphanumeric)).to_lowercase();
    let word = plain(word);
    let mut known = Tile::ALL.map(|tile| (tile.name(), tile)).into_iter().chain(SYNONYMS);
    known.find(|(name, _)| [Some(&*word), word.strip_suffix('s')].contains(&Some(&plain(name)))).map(|(_, tile)| tile)
}
