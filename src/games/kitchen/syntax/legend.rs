//! What the characters of a kitchen's grid mean.

use std::collections::BTreeMap;

use super::kinds::{StationKind, Terrain};
use crate::base::words::quoted;
use crate::base::{Finding, Spanned, TextRange};
use crate::yaml::{Record, SCHEMA};

#[derive(Default)]
pub struct Legend {
    pub entries: BTreeMap<char, Entry>,
}

pub struct Entry {
    /// The range of the entry's key, inside any quotes.
    pub key: TextRange,
    /// The tile, or `None` while one of its values is wrong.
    pub tile: Option<Tile>,
}

pub struct Tile {
    pub terrain: Terrain,
    pub station: Option<StationKind>,
    pub item: Option<Spanned<String>>,
    pub id_prefix: Option<String>,
}

impl Legend {
    pub fn read(level: &Record<'_>, errors: &mut Vec<Finding>) -> Self {
        let mut legend = Self::default();
        let mut windows = Vec::new();
        for (key, value) in level.pairs("tiles") {
            // A key that lacks its quotes has been reported. It is still used, so that its cells are not reported too.
            let Some(character) = key.node.text().and_then(|text| text.parse().ok()) else { continue };
            let tile = value.record().and_then(|record| Tile::read(record, key.range(), errors));
            if tile.as_ref().is_some_and(|tile| tile.station == Some(StationKind::Serve)) {
                windows.push(key.range());
            }
            legend.entries.insert(character, Entry { key: key.node.inner_range(), tile });
        }
        let is_whole = legend.entries.values().all(|entry| entry.tile.is_some());
        match (windows.as_slice(), level.entry("tiles")) {
            ([], Some(tiles)) if is_whole && level.get("tiles").is_some() => {
                let message =
                    "`tiles` needs exactly one `serve` station, such as `\"V\": {kind: floor, station: serve}`";
                errors.push(Finding::new(&SCHEMA, tiles.key.range, message));
            }
            ([first, others @ ..], _) => errors.extend(others.iter().map(|&other| {
                let message = "only one entry of `tiles` may be a `serve` station; use its character for every window";
                Finding::new(&SCHEMA, other, message).related([*first], "the first one")
            })),
            _ => {}
        }
        legend
    }

    pub fn tile(&self, character: char) -> Option<&Tile> {
        self.entries.get(&character)?.tile.as_ref()
    }

    pub fn tiles(&self) -> impl Iterator<Item = (char, &Tile)> {
        self.entries.iter().filter_map(|(&character, entry)| Some((character, entry.tile.as_ref()?)))
    }

    /// The characters for bare floor.
    pub fn ground(&self) -> Vec<char> {
        let bare = self.tiles().filter(|(_, tile)| tile.terrain == Terrain::Floor && tile.station.is_none());
        bare.map(|(character, _)| character).collect()
    }
}

impl Tile {
    fn read(record: &Record<'_>, key: TextRange, errors: &mut Vec<Finding>) -> Option<Self> {
        let station = match record.given("station") {
            Some(station) => Some(station.choice(StationKind::ALL)?),
            None => None,
        };
        let mut report = |range, message: String| errors.push(Finding::new(&SCHEMA, range, message));
        match (station, record.given("item")) {
            (Some(StationKind::SpawnShelf), None) => {
                report(key, "a `spawn_shelf` needs an `item` to hand out".to_owned())
            }
            (Some(StationKind::SpawnShelf), Some(_)) | (_, None) => {}
            (_, Some(item)) => {
                let what = station.map_or("no station".to_owned(), |station| format!("a {}", quoted(station.name())));
                report(item.range(), format!("only a `spawn_shelf` may have an `item`, and this is {what}"));
            }
        }
        if station.is_none()
            && let Some(prefix) = record.given("id_prefix")
        {
            report(prefix.range(), "only a tile with a `station` may have an `id_prefix`".to_owned());
        }
        // Drop a tile with a wrong `item` or `id_prefix`, since using it would only cause more findings.
        if ["item", "id_prefix"].into_iter().any(|key| record.given(key).is_some() && record.get(key).is_none()) {
            return None;
        }
        Some(Self {
            terrain: record.choice("kind", Terrain::ALL)?,
            station,
            item: record.get("item").and_then(|item| item.name()),
            id_prefix: record.text("id_prefix").map(str::to_owned),
        })
    }
}
