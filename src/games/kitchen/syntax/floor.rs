//! A kitchen's layout: its stations, and where the cooks can walk.

use std::collections::HashMap;

use super::kinds::{StationKind, Terrain};
use super::legend::Legend;
use crate::base::{Grid, Pos};

pub struct Floor {
    pub terrain: Grid<Terrain>,
    /// The stations, in reading order.
    pub stations: Vec<Station>,
    /// Each cell's distance from the nearest spawn, or `None` if no cook can reach it.
    pub steps: Grid<Option<usize>>,
    /// The mean distance from a spawn to the nearest window, or `None` if there is no spawn or no window.
    pub travel: Option<f64>,
}

pub struct Station {
    pub id: String,
    pub kind: StationKind,
    /// The station's number among those of its kind, from 0 and whatever their prefix.
    pub number: usize,
    pub pos: Pos,
    pub character: char,
}

impl Floor {
    /// Builds the floor of a grid, inside which each spawn must lie. Returns `None` unless the legend covers the grid.
    pub fn new(grid: &Grid<char>, legend: &Legend, spawns: &[Pos]) -> Option<Self> {
        let mut terrain = grid.map(|_| Terrain::Void);
        for (pos, &character) in grid.iter() {
            terrain[pos] = legend.tile(character)?.terrain;
        }
        let mut floor =
            Self { steps: grid.map(|_| None), terrain, stations: Self::stations(grid, legend), travel: None };
        floor.steps = floor.walk_from(spawns.iter().copied());
        floor.travel = floor.travel_from(spawns);
        Some(floor)
    }

    pub fn stations(grid: &Grid<char>, legend: &Legend) -> Vec<Station> {
        let mut counts = HashMap::new();
        let station = |(pos, &character): (Pos, &char)| {
            let tile = legend.tile(character)?;
            let kind = tile.station?;
            let number = *counts.entry(kind).and_modify(|count| *count += 1).or_insert(0);
            let id = format!("{}_{number}", tile.id_prefix.as_deref().unwrap_or(kind.name()));
            Some(Station { id, kind, number, pos, character })
        };
        grid.iter().filter_map(station).collect()
    }

    pub fn walk_from(&self, sources: impl IntoIterator<Item = Pos>) -> Grid<Option<usize>> {
        self.terrain.distances(sources, |&terrain| terrain == Terrain::Floor)
    }

    fn travel_from(&self, spawns: &[Pos]) -> Option<f64> {
        let windows =
            || self.stations.iter().filter(|station| station.kind == StationKind::Serve).map(|station| station.pos);
        let walking = self.walk_from(windows());
        let straight = self.terrain.distances(windows(), |_| true);
        let total = spawns.iter().map(|&spawn| walking[spawn].or(straight[spawn])).sum::<Option<usize>>()?;
        (!spawns.is_empty()).then(|| total as f64 / spawns.len() as f64)
    }

    pub fn is_floor(&self, pos: Pos) -> bool {
        self.terrain.get(pos) == Some(&Terrain::Floor)
    }

    pub fn is_reachable(&self, pos: Pos) -> bool {
        self.steps.get(pos).is_some_and(Option::is_some)
    }

    pub fn station(&self, id: &str) -> Option<&Station> {
        self.stations.iter().find(|station| station.id == id)
    }

    pub fn station_at(&self, pos: Pos) -> Option<&Station> {
        self.stations.binary_search_by_key(&pos, |station| station.pos).ok().map(|index| &self.stations[index])
    }

    pub fn floor_cells(&self) -> impl Iterator<Item = Pos> {
        self.terrain.find_all(Terrain::Floor)
    }

    /// How many floor cells can be reached, and how many there are.
    pub fn reachable_share(&self) -> (usize, usize) {
        (self.steps.cells().iter().flatten().count(), self.floor_cells().count())
    }
}
