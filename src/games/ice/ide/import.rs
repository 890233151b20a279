//! Reads the JSON of Ice Puzzle's own tools.

use std::collections::BTreeMap;

use serde_json::{Map, Value};

use crate::base::words::{count, no_break_space_note, quoted};
use crate::base::{Grid, Pos, Refusal};
use crate::games::ice::syntax::schema::LARGEST_SIDE;
use crate::games::ice::syntax::tile::{Legend, Tile};
use crate::model::Import;
use crate::yaml::Style;
use crate::yaml::edit::scalar;

pub fn import(text: &str) -> Result<Import, Refusal> {
    let json = serde_json::from_str(text).map_err(|error| {
        format!(
            "this is not JSON: {error}{}",
            no_break_space_note(text.lines().nth(error.line().saturating_sub(1)).unwrap_or_default())
        )
    })?;
    let mut skipped = Vec::new();
    let mut level = JsonObject::new(json, String::new())?;
    let mut map = GridBuilder::new(level.side(["gridWidth", "width"])?, level.side(["gridHeight", "height"])?);
    let mut warps: BTreeMap<String, Vec<JsonObject>> = BTreeMap::new();
    for mut obstacle in level.list("obstacles")? {
        let tile =
            match obstacle.take(["type"]).unwrap_or_default().as_str().unwrap_or_default().to_lowercase().as_str() {
                "rock" | "wall" => Tile::Wall,
                "lava" => Tile::Lava,
                "hot_coals" | "spike" => Tile::Coals,
                "barrier" => Tile::Barrier,
                "dirt" => Tile::Dirt,
                other => return Err(format!("{} has the unknown type {}", obstacle.place, quoted(other)).into()),
            };
        map.put(obstacle, default_character(tile), &mut skipped)?;
    }
    for (key, tile) in [("thinIceTiles", Tile::ThinIce), ("pushableRocks", Tile::Rock)] {
        level.list(key)?.into_iter().try_for_each(|cell| map.put(cell, default_character(tile), &mut skipped))?;
    }
    let singles = [
        (["startPosition", "start"], Tile::Start),
        (["goalPosition", "goal"], Tile::Goal),
        (["pressurePlate"; 2], Tile::Plate),
        (["barrier"; 2], Tile::Barrier),
    ];
    for (keys, tile) in singles {
        match level.take(keys) {
            Some(cell) => map.put(JsonObject::new(cell, keys[0].to_owned())?, default_character(tile), &mut skipped)?,
            None if matches!(tile, Tile::Start | Tile::Goal) => return Err(format!("there is no `{}`", keys[0]).into()),
            None => {}
        }
    }
    for mut warp in level.list("warps")? {
        warps.entry(warp.id()?).or_default().push(warp);
    }
    for mut pair in level.list("warpPairs")? {
        warps.entry(pair.id()?).or_default().extend(pair.list("positions")?);
        pair.finish(&mut skipped);
    }
    let extra_warps = map.put_warps(warps, &mut skipped)?;
    let mut lines = Vec::new();
    match level.take(["name"]) {
        Some(Value::String(name)) => lines.push(format!("name: {}", scalar(&name, Style::Plain))),
        Some(other) => return Err(format!("`name` must be text, but it is {}", quoted(other)).into()),
        None => {}
    }
    lines.extend(level.number(["par"])?.filter(|&par| par > 0).map(|par| format!("par: {par}")));
    lines.push("grid:".to_owned());
    lines.extend(map.cells.lines().iter().map(|row| format!("  - {}", scalar(row, Style::DoubleQuoted))));
    if !extra_warps.is_empty() {
        lines.push(format!(
            "tiles: {{{}}}",
            Vec::from_iter(extra_warps.iter().map(|character| format!("{character}: warp"))).join(", ")
        ));
    }
    level.finish(&mut skipped);
    Ok(Import { text: lines.join("\n") + "\n", skipped })
}

fn default_character(tile: Tile) -> char {
    Legend::default().characters(tile).next().unwrap_or(' ')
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

    /// Adds the keys that were never taken to `skipped`.
    fn finish(self, skipped: &mut Vec<String>) {
        skipped.extend(self.entries.keys().map(|key| self.path(key)));
    }
}

/// The grid of an imported level, while its tiles are being placed.
struct GridBuilder {
    cells: Grid<char>,
    /// For each tile, the path of the JSON object that put it there.
    owners: BTreeMap<Pos, String>,
}

impl GridBuilder {
    /// Makes a grid of ice with a ring of wall, which the JSON format implies.
    fn new(width: usize, height: usize) -> Self {
        let is_ring = |pos: Pos| pos.x == 0 || pos.y == 0 || pos.x == width - 1 || pos.y == height - 1;
        Self {
            cells: Grid::from_fn(width, height, |pos| if is_ring(pos) { '#' } else { ' ' }),
            owners: BTreeMap::new(),
        }
    }

    fn put(&mut self, mut cell: JsonObject, character: char, skipped: &mut Vec<String>) -> Result<(), Refusal> {
        let pos = Pos::new(cell.required(["x"])?, cell.required(["y"])?);
        let place = &cell.place;
        match self.cells.get(pos) {
            None => {
                return Err(format!(
                    "{place} is at {pos}, outside the {}×{} grid",
                    self.cells.width(),
                    self.cells.height()
                )
                .into());
            }
            Some(&other) if other != ' ' && other != character => {
                return Err(format!(
                    "{place} is at {pos}, and so is {}",
                    self.owners.get(&pos).map_or("the outer wall", String::as_str)
                )
                .into());
            }
            Some(_) => self.cells[pos] = character,
        }
        self.owners.insert(pos, place.clone());
        cell.finish(skipped);
        Ok(())
    }

    /// Places the warps. Returns the characters that need a legend entry, for pairs past the usual ten.
    fn put_warps(
        &mut self,
        pairs: BTreeMap<String, Vec<JsonObject>>,
        skipped: &mut Vec<String>,
    ) -> Result<Vec<char>, Refusal> {
        let legend = Legend::default();
        let spare =
            ('a'..='z').chain('À'..).filter(|&character| character.is_alphabetic() && legend.tile(character).is_none());
        let mut extra = Vec::new();
        for ((id, ends), character) in pairs.into_iter().zip(legend.characters(Tile::Warp).chain(spare)) {
            ends.into_iter().try_for_each(|end| self.put(end, character, skipped))?;
            let cells = self.cells.find_all(character).count();
            if cells != 2 {
                return Err(format!("the warp {} has {}, not 2", quoted(id), count(cells, "end")).into());
            }
            extra.extend(legend.tile(character).is_none().then_some(character));
        }
        Ok(extra)
    }
}
