//! The maps of the Tiled editor (mapeditor.org), in its XML and its JSON. This knows no tile of any game.
//!
//! The types have the shape of Tiled's JSON. They hold what a level needs, and reading passes over the rest.

mod cells;
mod read_xml;
mod write_xml;

use serde::{Deserialize, Serialize};
use serde_json::Value;

pub use self::cells::Placed;
use crate::base::words::{no_break_space_note, quoted};
use crate::base::{Grid, Pos, Refusal};

/// The side of a tile in the maps that we write, in pixels.
pub const TILE_SIDE: usize = 40;
const MOST_TILESETS: usize = 256;
const TILESET_COLUMNS: usize = 8;
/// The version of Tiled's format that we write.
const VERSION: &str = "1.8";

#[derive(Default, Deserialize, Serialize)]
pub struct Map {
    #[serde(rename = "type", skip_deserializing)]
    kind: &'static str,
    #[serde(skip_deserializing)]
    version: &'static str,
    #[serde(default)]
    pub orientation: String,
    #[serde(skip_deserializing)]
    renderorder: &'static str,
    #[serde(default)]
    infinite: bool,
    pub width: usize,
    pub height: usize,
    tilewidth: usize,
    tileheight: usize,
    #[serde(skip_deserializing)]
    nextlayerid: usize,
    #[serde(skip_deserializing)]
    nextobjectid: usize,
    #[serde(default)]
    pub properties: Vec<Property>,
    #[serde(default)]
    pub tilesets: Vec<Tileset>,
    pub layers: Vec<Layer>,
}

#[derive(Clone, Default, Deserialize, Serialize)]
pub struct Property {
    pub name: String,
    #[serde(rename = "type", default)]
    kind: String,
    #[serde(default)]
    value: Value,
}

#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Tileset {
    /// The number that the map's layers give its first tile.
    pub firstgid: u32,
    /// The file that holds it, if the map does not.
    #[serde(skip_serializing)]
    source: Option<String>,
    pub name: String,
    tilewidth: usize,
    tileheight: usize,
    tilecount: usize,
    columns: usize,
    margin: usize,
    spacing: usize,
    pub image: String,
    imagewidth: usize,
    imageheight: usize,
    pub tiles: Vec<Tile>,
}

#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Tile {
    pub id: u32,
    /// Tiled calls this the type or the class, depending on its version.
    #[serde(rename = "type", alias = "class")]
    pub class: String,
    /// Its own picture, in a tileset that is a collection of them.
    #[serde(skip_serializing)]
    pub image: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub properties: Vec<Property>,
}

#[derive(Clone, Copy, Default, Deserialize, Serialize, PartialEq, Eq)]
#[serde(rename_all = "lowercase")]
enum LayerKind {
    #[default]
    TileLayer,
    ObjectGroup,
    ImageLayer,
    Group,
}

#[derive(Deserialize, Serialize)]
#[serde(default)]
pub struct Layer {
    id: usize,
    pub name: String,
    #[serde(rename = "type")]
    kind: LayerKind,
    visible: bool,
    opacity: f64,
    /// The cells of a map of fixed size.
    #[serde(flatten)]
    whole: Chunk,
    /// The cells of an infinite map.
    #[serde(skip_serializing)]
    chunks: Vec<Chunk>,
    #[serde(skip_serializing)]
    encoding: String,
    #[serde(skip_serializing)]
    compression: String,
    #[serde(skip_serializing)]
    offsetx: f64,
    #[serde(skip_serializing)]
    offsety: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    objects: Option<Vec<Object>>,
    #[serde(skip_serializing)]
    layers: Vec<Layer>,
}

/// A rectangle of a tile layer.
#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
struct Chunk {
    x: i32,
    y: i32,
    width: usize,
    height: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    data: Option<Data>,
}

#[derive(Deserialize, Serialize)]
#[serde(untagged, expecting = "a layer's `data` must be a list of tile numbers, or base64 text")]
enum Data {
    Numbers(Vec<u32>),
    Encoded(String),
}

#[derive(Deserialize, Serialize)]
#[serde(default)]
pub struct Object {
    pub id: usize,
    pub name: String,
    #[serde(rename = "type", alias = "class")]
    pub class: String,
    /// The number of its tile, if it is drawn as one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub gid: Option<u32>,
    x: f64,
    y: f64,
    width: f64,
    height: f64,
    rotation: f64,
    visible: bool,
    /// The points of a line, from the object's own place.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    polyline: Vec<Point>,
    #[serde(skip_serializing)]
    polygon: Vec<Point>,
    #[serde(skip_serializing)]
    template: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub properties: Vec<Property>,
}

#[derive(Deserialize, Serialize)]
struct Point {
    x: f64,
    y: f64,
}

impl Map {
    /// Whether a text is meant to be a map, even if it is damaged.
    pub fn is_meant(text: &str) -> bool {
        let has = |key| text.contains(key);
        match text.trim_start_matches(is_padding).chars().next() {
            Some('<') => has("<map ") || has("<map>"),
            Some('{') => has("\"tiledversion\"") || has("\"layers\"") && (has("\"tilewidth\"") || has("\"tilesets\"")),
            _ => false,
        }
    }

    /// Reads a map in either notation. `read_beside` gives the text of a tileset that has a file of its own.
    pub fn read(text: &str, read_beside: &dyn Fn(&str) -> Result<String, Refusal>) -> Result<Self, Refusal> {
        let mut map: Self = parse(text, read_xml::map)?;
        if map.tilesets.len() > MOST_TILESETS {
            return Err(format!("the map passes the limit of {MOST_TILESETS} tilesets").into());
        }
        for tileset in &mut map.tilesets {
            if let Some(source) = tileset.source.take() {
                let read = read_beside(&source).and_then(|text| parse(&text, read_xml::tileset));
                let read = read.map_err(|problem| format!("its tileset {}: {problem}", quoted(&source)))?;
                *tileset = Tileset { firstgid: tileset.firstgid, ..read };
            }
            tileset.tiles.sort_by_key(|tile| tile.id);
        }
        Ok(map)
    }

    /// Makes a map to write, and numbers its layers and objects.
    pub fn new(size: (usize, usize), properties: Vec<Property>, tileset: Tileset, mut layers: Vec<Layer>) -> Self {
        layers.iter_mut().zip(1..).for_each(|(layer, id)| layer.id = id);
        let objects = layers.iter_mut().flat_map(|layer| layer.objects.iter_mut().flatten());
        let object_count = objects.zip(1..).map(|(object, id)| object.id = id).count();
        Self {
            kind: "map",
            version: VERSION,
            orientation: "orthogonal".to_owned(),
            renderorder: "right-down",
            infinite: false,
            width: size.0,
            height: size.1,
            tilewidth: TILE_SIDE,
            tileheight: TILE_SIDE,
            nextlayerid: layers.len() + 1,
            nextobjectid: object_count + 1,
            properties,
            tilesets: vec![tileset],
            layers,
        }
    }

    /// The tileset that has a tile of this number, and the tile's id there.
    pub fn tileset_of(&self, number: u32) -> Option<(&Tileset, u32)> {
        let earlier = self.tilesets.iter().filter(|tileset| tileset.firstgid <= number);
        earlier.max_by_key(|tileset| tileset.firstgid).map(|tileset| (tileset, number - tileset.firstgid))
    }
}

fn is_padding(character: char) -> bool {
    character.is_whitespace() || character == '\u{feff}'
}

fn parse<T: serde::de::DeserializeOwned>(
    text: &str,
    from_xml: fn(roxmltree::Node<'_, '_>) -> Result<T, Refusal>,
) -> Result<T, Refusal> {
    let text = text.trim_start_matches('\u{feff}');
    let note = |line: usize| no_break_space_note(text.lines().nth(line.saturating_sub(1)).unwrap_or_default());
    if !text.trim_start().starts_with('<') {
        return serde_json::from_str(text)
            .map_err(|error| format!("this is not Tiled's JSON: {error}{}", note(error.line())).into());
    }
    // Old versions of Tiled write a DOCTYPE, but never entities, which can expand without end.
    let options = roxmltree::ParsingOptions { allow_dtd: !text.contains("<!ENTITY"), ..Default::default() };
    let document = roxmltree::Document::parse_with_options(text, options)
        .map_err(|error| format!("this is not XML: {error}{}", note(error.pos().row as usize)))?;
    from_xml(document.root_element())
}

impl Property {
    /// A list or a mapping becomes JSON in a text, since Tiled has no such values.
    pub fn new(name: impl Into<String>, value: impl Into<Value>) -> Self {
        let (kind, value) = match value.into() {
            value @ Value::Bool(_) => ("bool", value),
            // Tiled's integers have 32 bits.
            value if value.as_i64().is_some_and(|integer| i32::try_from(integer).is_ok()) => ("int", value),
            value if value.is_f64() => ("float", value),
            value @ Value::String(_) => ("string", value),
            value => ("string", value.to_string().into()),
        };
        Self { name: name.into(), kind: kind.to_owned(), value }
    }

    pub fn text(&self) -> String {
        self.value.as_str().map_or_else(|| self.value.to_string(), str::to_owned)
    }

    /// The value of a property, by its name in any letter case.
    pub fn find(properties: &[Self], name: &str) -> Option<String> {
        properties.iter().find(|property| property.name.eq_ignore_ascii_case(name)).map(Self::text)
    }
}

impl Tileset {
    /// Makes a tileset whose picture is `NAME.png`, and numbers its tiles.
    pub fn new(name: &str, mut tiles: Vec<Tile>) -> Self {
        tiles.iter_mut().zip(0..).for_each(|(tile, id)| tile.id = id);
        let (columns, rows) = Self::layout(tiles.len());
        Self {
            firstgid: 1,
            name: name.to_owned(),
            tilewidth: TILE_SIDE,
            tileheight: TILE_SIDE,
            tilecount: columns * rows,
            columns,
            image: format!("{name}.png"),
            imagewidth: columns * TILE_SIDE,
            imageheight: rows * TILE_SIDE,
            tiles,
            ..Self::default()
        }
    }

    /// Absent for a tile that the tileset says nothing about.
    pub fn tile(&self, id: u32) -> Option<&Tile> {
        Some(&self.tiles[self.tiles.binary_search_by_key(&id, |tile| tile.id).ok()?])
    }

    /// The columns and rows of the picture of so many tiles.
    pub fn layout(tiles: usize) -> (usize, usize) {
        (TILESET_COLUMNS, tiles.div_ceil(TILESET_COLUMNS))
    }
}

impl Default for Layer {
    fn default() -> Self {
        Self {
            id: 0,
            name: String::new(),
            kind: LayerKind::default(),
            visible: true,
            opacity: 1.0,
            whole: Chunk::default(),
            chunks: Vec::new(),
            encoding: String::new(),
            compression: String::new(),
            offsetx: 0.0,
            offsety: 0.0,
            objects: None,
            layers: Vec::new(),
        }
    }
}

impl Layer {
    /// A layer of tiles, each given by its index in the tileset.
    pub fn of_tiles(name: &str, tiles: &Grid<Option<usize>>) -> Self {
        let numbers = tiles.cells().iter().map(|tile| tile.map_or(0, |index| index as u32 + 1));
        let data = Some(Data::Numbers(numbers.collect()));
        let whole = Chunk { width: tiles.width(), height: tiles.height(), data, ..Chunk::default() };
        Self { name: name.to_owned(), whole, ..Self::default() }
    }

    pub fn of_objects(name: &str, objects: Vec<Object>) -> Self {
        Self { name: name.to_owned(), kind: LayerKind::ObjectGroup, objects: Some(objects), ..Self::default() }
    }
}

impl Default for Object {
    fn default() -> Self {
        Self {
            id: 0,
            name: String::new(),
            class: String::new(),
            gid: None,
            x: 0.0,
            y: 0.0,
            width: 0.0,
            height: 0.0,
            rotation: 0.0,
            visible: true,
            polyline: Vec::new(),
            polygon: Vec::new(),
            template: None,
            properties: Vec::new(),
        }
    }
}

impl Object {
    /// A square that covers a cell.
    pub fn on_cell(class: &str, name: &str, cell: Pos, properties: Vec<Property>) -> Self {
        let side = TILE_SIDE as f64;
        Self {
            name: name.to_owned(),
            class: class.to_owned(),
            x: cell.x as f64 * side,
            y: cell.y as f64 * side,
            width: side,
            height: side,
            properties,
            ..Self::default()
        }
    }

    /// Makes it a line through the centres of some cells.
    pub fn along(self, cells: &[Pos]) -> Self {
        let centre = |at: usize| (at as f64 + 0.5) * TILE_SIDE as f64;
        let (x, y) = cells.first().map_or((self.x, self.y), |first| (centre(first.x), centre(first.y)));
        let polyline = cells.iter().map(|cell| Point { x: centre(cell.x) - x, y: centre(cell.y) - y }).collect();
        Self { x, y, width: 0.0, height: 0.0, polyline, ..self }
    }
}
