//! A kitchen level's text, read as far as it can be.

use std::sync::Arc;

use super::floor::Floor;
use super::foreign_encoding;
use super::hazard::{Hazard, Point};
use super::legend::Legend;
use super::schema::{LARGEST_SIDE, LEVEL_SCHEMA};
use crate::base::words::quoted;
use crate::base::{Finding, Fix, Source, Spanned, TextEdit, TextRange};
use crate::model::{CampaignPosition, Input};
use crate::yaml::{self, Record, RowReader, Rows, SCHEMA, Style, Tree, Value, edit};

/// A kitchen level as it was read. A value that is missing or wrong is `None`, and the lints that need it are skipped.
pub struct KitchenFile {
    pub source: Arc<Source>,
    pub tree: Arc<Tree>,
    pub position: CampaignPosition,
    pub difficulty: Option<i64>,
    pub time_limit: Option<f64>,
    pub target_score: Option<i64>,
    pub rows: Rows,
    pub legend: Legend,
    pub spawns: Vec<Point>,
    pub orders: Orders,
    pub hazards: Vec<Hazard>,
    /// The limits on plates and on pots, each with its key.
    pub limits: [(&'static str, Option<i64>); 2],
    /// The floor, or `None` until the grid, its legend and the spawns are valid.
    pub floor: Option<Floor>,
    pub syntax_findings: Vec<Finding>,
}

#[derive(Default)]
pub struct Orders {
    pub pool: Vec<Spanned<String>>,
    pub concurrent: Option<i64>,
    pub spawn_interval: Option<[f64; 2]>,
    pub deadline: Option<f64>,
    pub penalty: Option<i64>,
}

impl KitchenFile {
    pub fn load(input: &Input) -> Self {
        let source = input.source.clone();
        let tree = input.tree().clone();
        let mut errors = Vec::from_iter(foreign_encoding(&source));
        let record = yaml::check(&LEVEL_SCHEMA, &source, &tree, &mut errors);
        let legend = Legend::read(&record, &mut errors);
        let rows = rows(&source, &record, &legend, &mut errors);
        let spawns: Vec<_> = record.items("spawns").iter().filter_map(Point::read).collect();
        let grid = rows.grid();
        let outside: Vec<_> =
            grid.iter().flat_map(|grid| spawns.iter().filter(|spawn| !grid.contains(spawn.pos()))).collect();
        errors.extend(outside.iter().map(|spawn| {
            let message = format!("{spawn} in `spawns` is outside the {}×{} grid", rows.width, rows.rows.len());
            Finding::new(&SCHEMA, spawn.range, message)
        }));
        let has_spawns = !spawns.is_empty() && outside.is_empty() && spawns.len() == record.items("spawns").len();
        let cells: Vec<_> = spawns.iter().map(Point::pos).collect();
        let hazards =
            record.items("hazards").iter().filter_map(Value::record).map(|hazard| Hazard::read(hazard, &mut errors));
        let limit = |key| match record.given("station_limits") {
            Some(limits) => limits.record()?.integer(key),
            None => Some(99),
        };
        let position = CampaignPosition {
            id: record.text("id").or_else(|| source.path.file_stem()?.to_str()).unwrap_or_default().to_owned(),
            id_range: record.get("id").map_or(source.line_range(0), Value::range),
            order: record.integer("order"),
        };
        Self {
            difficulty: record.integer("difficulty"),
            time_limit: record.number("time_limit"),
            target_score: record.integer("target_score"),
            floor: if has_spawns { grid.and_then(|grid| Floor::new(&grid, &legend, &cells)) } else { None },
            hazards: hazards.collect(),
            orders: record
                .record("orders")
                .map(|orders| Orders::read(&source, orders, &mut errors))
                .unwrap_or_default(),
            limits: ["plates", "pots"].map(|key| (key, limit(key))),
            syntax_findings: errors,
            position,
            rows,
            legend,
            spawns,
            source,
            tree,
        }
    }

    pub fn loads(&self) -> bool {
        !self.syntax_findings.iter().any(Finding::is_load_error)
    }

    /// The range of a top-level key's value, or of the level's id if the file lacks that key.
    pub fn range_of(&self, key: &str) -> TextRange {
        self.tree.range_of(key).unwrap_or(self.position.id_range)
    }

    /// Every pair of coordinates in the spawns and hazards.
    pub fn points(&self) -> impl Iterator<Item = &Point> {
        self.spawns.iter().chain(self.hazards.iter().flat_map(Hazard::points))
    }

    pub fn set(&self, key: &str, value: &str) -> Option<TextEdit> {
        edit::set_key(&self.source, &self.tree, LEVEL_SCHEMA.root, key, value)
    }
}

fn rows(source: &Source, record: &Record<'_>, legend: &Legend, errors: &mut Vec<Finding>) -> Rows {
    let Some(grid) = record.entry("grid") else { return Rows::default() };
    let tiles = record.get("tiles");
    // Without a legend, every character counts as a tile, since the missing legend has already been reported.
    let is_tile = |character| tiles.is_none() || legend.entries.contains_key(&character);
    let reader = RowReader {
        source,
        largest_side: LARGEST_SIDE,
        allows_block: false,
        is_tile: &is_tile,
        ground: &legend.ground(),
    };
    let rows = reader.read(grid, errors);
    let declare = |character: char| {
        let key = edit::scalar(&character.to_string(), Style::DoubleQuoted);
        let fix = |kind| {
            let edit = tiles.and_then(|tiles| edit::add_entry(source, tiles.node, &key, &format!("{{kind: {kind}}}")));
            Fix::new(format!("Add {} to the legend as {kind}", quoted(character)), edit)
        };
        if character == '#' { ["wall", "counter", "floor"] } else { ["floor", "counter", "wall"] }.map(fix).into()
    };
    errors.extend(reader.unknown_tiles(&rows, declare));
    rows
}

impl Orders {
    fn read(source: &Source, record: &Record<'_>, errors: &mut Vec<Finding>) -> Self {
        let spawn_interval = record.get("spawn_interval").and_then(|interval| {
            let [min, max] = interval.items() else { return None };
            let seconds = [min.number()?, max.number()?];
            if seconds[0] > seconds[1] {
                let swap = [(min, max), (max, min)]
                    .map(|(old, new)| TextEdit::replace(old.range(), &source.text()[new.range()]));
                let message = "`spawn_interval` is [min, max], so the smaller number goes first";
                errors.push(Finding::new(&SCHEMA, interval.range(), message).fix("Swap them", swap));
            }
            Some(seconds)
        });
        Self {
            pool: record.items("pool").iter().filter_map(Value::name).collect(),
            concurrent: record.integer("concurrent"),
            spawn_interval,
            deadline: record.number("deadline"),
            penalty: record.integer("penalty"),
        }
    }
}
