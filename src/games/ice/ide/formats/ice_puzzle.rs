//! The JSON of Ice Puzzle's own tools.

use std::collections::BTreeMap;

use serde_json::{Map, Value, json};

use super::builder::{GridBuilder, warp_characters};
use super::playable;
use crate::base::json::tidy_json;
use crate::base::words::{no_break_space_note, quoted};
use crate::base::{Pos, Refusal};
use crate::games::ice::syntax::level::IceLevel;
use crate::games::ice::syntax::schema::LARGEST_SIDE;
use crate::games::ice::syntax::tile::Tile;
use crate::model::{Converted, EXPORT_MARK, ExportedLevel, ImportRequest, Importer, Input, Likeness};
use crate::yaml::Style;
use crate::yaml::edit::scalar;

pub const IMPORTER: Importer = Importer { name: "Ice Puzzle's JSON", recognise, read };

/// The keys of the tiles that have a list of their own.
const LISTS: [(&str, Tile); 2] = [("thinIceTiles", Tile::ThinIce), ("pushableRocks", Tile::Rock)];
/// The keys of the tiles that a level has one of, each with its synonym.
const SINGLES: [([&str; 2], Tile); 4] = [
    (["startPosition", "start"], Tile::Start),
    (["goalPosition", "goal"], Tile::Goal),
    (["pressurePlate"; 2], Tile::Plate),
    (["barrier"; 2], Tile::Barrier),
];
/// The types of `obstacles`. The first of a tile is the one that is written.
const OBSTACLES: [(&str, Tile); 7] = [
    ("rock", Tile::Wall),
    ("wall", Tile::Wall),
    ("lava", Tile::Lava),
    ("hot_coals", Tile::Coals),
    ("spike", Tile::Coals),
    ("dirt", Tile::Dirt),
    ("barrier", Tile::Barrier),
];
/// The game has no other.
const HEALTH: u64 = 20;

fn recognise(input: &Input) -> Likeness {
    let text = input.source.text().trim_start_matches('\u{feff}').trim_start();
    let has_key = |key: &str| text.contains(&format!("\"{key}\""));
    match text.chars().next() {
        Some('{') if ["gridWidth", "startPosition", "start", "goal"].into_iter().any(has_key) => Likeness::Certain,
        Some('{' | '[') if !text[1..].starts_with(char::is_alphabetic) => Likeness::Possible,
        _ => Likeness::Unlike,
    }
}

fn read(request: &ImportRequest<'_>) -> Result<Converted, Refusal> {
    let text = request.input.source.text().trim_start_matches('\u{feff}');
    let json = serde_json::from_str(text).map_err(|error| {
        format!(
            "this is not JSON: {error}{}",
            no_break_space_note(text.lines().nth(error.line().saturating_sub(1)).unwrap_or_default())
        )
    })?;
    let mut skipped = Vec::new();
    let mut level = JsonObject::new(json, String::new())?;
    level.entries.retain(|_, value| !value.as_str().is_some_and(|text| text.starts_with(EXPORT_MARK)));
    let mut map = GridBuilder::with_ring(level.side(["gridWidth", "width"])?, level.side(["gridHeight", "height"])?);
    for mut obstacle in level.list("obstacles")? {
        let name = obstacle.take(["type"]).unwrap_or_default().as_str().unwrap_or_default().to_lowercase();
        let &(_, tile) = OBSTACLES
            .iter()
            .find(|(known, _)| *known == name)
            .ok_or_else(|| format!("{} has the unknown type {}", obstacle.place, quoted(&name)))?;
        map.put(obstacle.cell(&mut skipped)?, tile)?;
    }
    for (key, tile) in LISTS {
        level.list(key)?.into_iter().try_for_each(|cell| map.put(cell.cell(&mut skipped)?, tile))?;
    }
    for (keys, tile) in SINGLES {
        match level.take(keys) {
            Some(cell) => map.put(JsonObject::new(cell, keys[0].to_owned())?.cell(&mut skipped)?, tile)?,
            None if matches!(tile, Tile::Start | Tile::Goal) => return Err(format!("there is no `{}`", keys[0]).into()),
            None => {}
        }
    }
    let mut warps: BTreeMap<String, Vec<JsonObject>> = BTreeMap::new();
    for mut warp in level.list("warps")? {
        warps.entry(warp.id()?).or_default().push(warp);
    }
    for mut pair in level.list("warpPairs")? {
        warps.entry(pair.id()?).or_default().extend(pair.list("positions")?);
        pair.finish(&mut skipped);
    }
    for ((id, ends), character) in warps.into_iter().zip(warp_characters()) {
        let ends = ends.into_iter().map(|end| end.cell(&mut skipped)).collect::<Result<_, _>>()?;
        map.put_warp(&id, ends, character)?;
    }
    let mut text = String::new();
    match level.take(["name"]) {
        Some(Value::String(name)) => text += &format!("name: {}\n", scalar(&name, Style::Plain)),
        Some(other) => return Err(format!("`name` must be text, but it is {}", quoted(other)).into()),
        None => {}
    }
    text.extend(level.number(["par"])?.filter(|&par| par > 0).map(|par| format!("par: {par}\n")));
    level.finish(&mut skipped);
    let warnings = skipped.iter().map(|key| format!("the key {} is unknown, and was not imported", quoted(key)));
    Ok(Converted { text: text + &map.finish(), warnings: warnings.collect() })
}

pub fn write(exported: &ExportedLevel<'_>) -> Result<Converted, Refusal> {
    let (file, level @ IceLevel { grid, .. }) = playable(exported)?;
    let mut warnings = Vec::new();
    let has_ring = grid.iter().all(|(pos, &tile)| tile == Tile::Wall || !grid.is_on_edge(pos));
    let margin = usize::from(!has_ring);
    let (width, height) = (grid.width() + 2 * margin, grid.height() + 2 * margin);
    if width.max(height) > LARGEST_SIDE {
        return Err(format!("with the ring of wall that the format implies, a side is over {LARGEST_SIDE}").into());
    }
    if !has_ring {
        warnings.push(format!("the format implies a ring of wall, so the grid grows to {width}×{height}"));
    }
    if level.has(Tile::Coals) && level.health != HEALTH {
        warnings.push(format!("the format has no health, so the player gets {HEALTH} in place of {}", level.health));
    }
    let point = |pos: Pos| json!({"x": pos.x + margin, "y": pos.y + margin});
    let point_with = |pos: Pos, key: &str, value: Value| {
        let mut point = point(pos);
        point[key] = value;
        point
    };
    let obstacle = |(pos, tile): (Pos, &Tile)| {
        let (name, _) = OBSTACLES.iter().find(|(_, known)| known == tile && *tile != Tile::Barrier)?;
        (!has_ring || !grid.is_on_edge(pos)).then(|| point_with(pos, "type", json!(name)))
    };
    let warp_end = |&pos: &Pos| Some(point_with(pos, "id", json!(file.rows.cell(pos)?.character)));
    let mut entries = Map::new();
    let mut add = |key: &str, value: Option<Value>| entries.extend(value.map(|value| (key.to_owned(), value)));
    add("name", exported.level().title().map(Value::from));
    add("gridWidth", Some(width.into()));
    add("gridHeight", Some(height.into()));
    add("par", file.par.map(Value::from));
    SINGLES.into_iter().for_each(|([key, _], tile)| add(key, level.find(tile).map(point)));
    add("obstacles", Some(grid.iter().filter_map(obstacle).collect()));
    add("warps", Some(level.warps.iter().flatten().filter_map(warp_end).collect()));
    LISTS.into_iter().for_each(|(key, tile)| add(key, Some(grid.find_all(tile).map(point).collect())));
    Ok(Converted { text: tidy_json(&entries.into()), warnings })
}

/// A JSON object whose keys are taken one by one, so that those left over can be named.
struct JsonObject {
    entries: Map<String, Value>,
    /// The object's path for messages, such as `obstacles[2]`. It is empty for the level itself.
    place: String,
}

impl JsonObject {
    fn new(value: Value, place: String) -> Result<Self, Refusal> {
        match value {
            Value::Object(entries) => Ok(Self { entries, place }),
            other => Err(format!(
                "{} must be an object, but it is {}",
                if place.is_empty() { "the level" } else { &place },
                quoted(other)
            )
            .into()),
        }
    }

    fn path(&self, key: &str) -> String {
        if self.place.is_empty() { key.to_owned() } else { format!("{}.{key}", self.place) }
    }

    /// Removes and returns the value of the first of some synonymous keys. A synonym with a different value stays, so
    /// that it is reported as skipped.
    fn take<const N: usize>(&mut self, keys: [&str; N]) -> Option<Value> {
        let value = keys.iter().find_map(|key| self.entries.shift_remove(*key).filter(|value| !value.is_null()))?;
        self.entries.retain(|key, other| !keys.contains(&key.as_str()) || *other != value);
        Some(value)
    }

    fn number<const N: usize>(&mut self, keys: [&str; N]) -> Result<Option<usize>, Refusal> {
        let Some(value) = self.take(keys) else { return Ok(None) };
        let whole = value.as_f64().filter(|number| *number >= 0.0 && number.fract() == 0.0);
        whole.map(|number| Some(number as usize)).ok_or_else(|| {
            format!("`{}` must be a whole number, 0 or more, but it is {}", self.path(keys[0]), quoted(value)).into()
        })
    }

    fn required<const N: usize>(&mut self, keys: [&str; N]) -> Result<usize, Refusal> {
        self.number(keys)?.ok_or_else(|| format!("there is no `{}`", self.path(keys[0])).into())
    }

    fn side(&mut self, keys: [&str; 2]) -> Result<usize, Refusal> {
        let side = self.required(keys)?;
        (3..=LARGEST_SIDE)
            .contains(&side)
            .then_some(side)
            .ok_or_else(|| format!("`{}` is {side}, but must be from 3 to {LARGEST_SIDE}", keys[0]).into())
    }

    fn id(&mut self) -> Result<String, Refusal> {
        let id = self.take(["id"]).ok_or_else(|| format!("there is no `{}`", self.path("id")))?;
        Ok(id.as_str().map_or_else(|| id.to_string(), str::to_owned))
    }

    fn list(&mut self, key: &str) -> Result<Vec<Self>, Refusal> {
        match self.take([key]) {
            None => Ok(Vec::new()),
            Some(Value::Array(items)) => items
                .into_iter()
                .enumerate()
                .map(|(index, item)| Self::new(item, format!("{}[{index}]", self.path(key))))
                .collect(),
            Some(other) => Err(format!("`{}` must be a list, but it is {}", self.path(key), quoted(other)).into()),
        }
    }

    /// Its `x` and `y`, with its path.
    fn cell(mut self, skipped: &mut Vec<String>) -> Result<(Pos, String), Refusal> {
        let cell = (Pos::new(self.required(["x"])?, self.required(["y"])?), self.place.clone());
        self.finish(skipped);
        Ok(cell)
    }

    /// Adds the keys that were never taken to `skipped`.
    fn finish(self, skipped: &mut Vec<String>) {
        skipped.extend(self.entries.keys().map(|key| self.path(key)));
    }
}
