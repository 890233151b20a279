//! The seven axes of difficulty, and the bound on the score.

use crate::games::kitchen::syntax::book::{Book, distinct};
use crate::games::kitchen::syntax::file::KitchenFile;

pub const SHORTEST_ROUND: f64 = 30.0;
/// A cook's speed, in cells a second.
pub const WALKING_SPEED: f64 = 3.5;

/// A level's value on each axis of difficulty, in the order of [`Self::NAMES`]. Higher is harder.
#[derive(Clone, Copy)]
pub struct Axes(pub [f64; 7]);

impl Axes {
    pub const NAMES: [&str; 7] = [
        "recipe_complexity",
        "order_pressure",
        "time_budget",
        "station_scarcity",
        "layout_hostility",
        "hazard_density",
        "travel_distance",
    ];

    /// Measures a level. Returns `None` while the level does not load.
    pub fn of(file: &KitchenFile) -> Option<Self> {
        if !file.loads() {
            return None;
        }
        let floor = file.floor.as_ref()?;
        let cells = floor.terrain.cells().len();
        Some(Self([
            distinct(&file.orders.pool).len() as f64,
            order_pressure(file)?,
            file.target_score? as f64 / file.time_limit?,
            1.0 / floor.stations.len() as f64,
            (cells - floor.floor_cells().count()) as f64 / cells as f64,
            file.hazards.len() as f64,
            floor.travel?,
        ]))
    }

    /// The names of the axes that are higher than in another level.
    pub fn above(self, other: Self) -> Vec<&'static str> {
        (0..Self::NAMES.len())
            .filter(|&axis| self.0[axis] > other.0[axis] + 1e-9)
            .map(|axis| Self::NAMES[axis])
            .collect()
    }
}

/// How many orders can be open at once, divided by the mean time between orders.
pub fn order_pressure(file: &KitchenFile) -> Option<f64> {
    let [min, max] = file.orders.spawn_interval?;
    Some(file.orders.concurrent? as f64 / min.midpoint(max))
}

/// An estimate of the highest possible score: that of one cook who never pauses.
pub struct ScoreBound {
    pub time_limit: f64,
    pub mean_time: f64,
    pub mean_score: f64,
    pub travel: f64,
}

impl ScoreBound {
    /// Above this share of the bound, a target is an error.
    pub const IMPLAUSIBLE: f64 = 0.6;
    /// Above this share of the bound, a target is a warning.
    pub const DEMANDING: f64 = 0.45;

    /// There is no bound while the time limit is under [`SHORTEST_ROUND`], or no recipe of the pool is known.
    pub fn of(file: &KitchenFile, book: &Book) -> Option<Self> {
        let known = file.orders.pool.iter().filter_map(|id| book.entry(&id.value));
        let recipes = known
            .map(|entry| entry.recipe.as_ref())
            .collect::<Option<Vec<_>>>()
            .filter(|recipes| !recipes.is_empty())?;
        let mean = |sum: f64| sum / recipes.len() as f64;
        Some(Self {
            time_limit: file.time_limit.filter(|&limit| limit >= SHORTEST_ROUND)?,
            mean_time: mean(recipes.iter().map(|recipe| recipe.minimum_time()).sum()),
            mean_score: mean(recipes.iter().map(|recipe| recipe.base_score as f64).sum()),
            travel: file.floor.as_ref()?.travel?,
        })
    }

    pub fn seconds_per_dish(&self) -> f64 {
        self.mean_time + 2.0 * self.travel / WALKING_SPEED
    }

    pub fn dishes(&self) -> f64 {
        (self.time_limit / self.seconds_per_dish()).floor()
    }

    pub fn score(&self) -> f64 {
        self.dishes() * self.mean_score
    }

    /// The highest target within a share of the bound.
    pub fn highest(&self, share: f64) -> i64 {
        (share * self.score()).floor() as i64
    }
}
