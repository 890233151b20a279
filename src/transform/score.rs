//! The figures of a solved variant, and the orders that are made from them.

use super::Rank;

/// The figures that variants are compared by, the most important first. Higher is better.
pub type Score = [i64; 4];

/// What is known of a solved variant. A figure that is still to be measured is absent, or stands at its best, so that a
/// score can only fall as more is spent on the variant.
#[derive(Clone, Copy, Default)]
pub struct Metrics {
    pub effort: usize,
    /// Whether the searches ended before any won, so that the effort is more than that.
    pub is_effort_bound: bool,
    pub length: usize,
    /// How many cells differ from the level, with those that were cropped away.
    pub changes: usize,
    pub warnings: usize,
    /// How many findings the level does not have now: those that are warnings or worse, and the hints.
    pub new_warnings: usize,
    pub new_hints: usize,
    /// For `harder`, whether it has a crate that no target asks for, or the like. Designers seldom want that.
    pub has_spare_piece: bool,
    /// How much it disturbs the designer's choice of pieces. A wall more or less does not.
    pub disturbance: usize,
    /// For `harder`, by how many bits the effort has grown, apart from what more open cells alone would add.
    pub growth: f64,
    pub challenge: Option<f64>,
    /// Whether that is the score that `analyse` gives, and not one from a smaller graph.
    pub is_challenge_exact: bool,
}

/// What makes one variant better than another.
#[derive(Clone, Copy, PartialEq)]
pub enum Order {
    Asked(Rank),
    /// The most gain in effort and challenge for each change, over a level that has this challenge.
    Gain {
        challenge: f64,
    },
    /// The fewest changes, and then the least harm. Without a length to stay near, longer is better.
    Gentlest {
        length: Option<usize>,
    },
    MostChanges,
}

/// What any change costs, in changed cells. Without it, a slight gain from one cell would beat a large one from three.
const FIXED_COST: f64 = 1.5;

impl Order {
    /// With `prefers_no_new_finding`, that comes before all else.
    pub fn score(self, metrics: &Metrics, prefers_no_new_finding: bool) -> Score {
        let Metrics { effort, length, changes, warnings, new_warnings, new_hints, disturbance, .. } = *metrics;
        let [effort, length, changes, warnings, disturbance] =
            [effort, length, changes, warnings, disturbance].map(|figure| i64::try_from(figure).unwrap_or(i64::MAX));
        // No number of hints weighs as much as a warning. A spare piece weighs as much as a hint.
        let new_findings = ((new_warnings as i64) << 20) + new_hints as i64 + i64::from(metrics.has_spare_piece);
        let rounded = |figure: f64| (1000.0 * figure).round() as i64;
        let [first, second] = match self {
            Self::Asked(Rank::Effort) => [effort, length],
            Self::Asked(Rank::Length) => [length, effort],
            Self::Asked(Rank::Challenge) => [metrics.challenge.map_or(i64::MAX, rounded), effort],
            Self::Asked(Rank::Quality) => [-warnings, effort],
            Self::Asked(Rank::Changes) => [-changes, effort],
            Self::MostChanges => [changes, effort],
            Self::Gain { challenge: before } => {
                let bits = metrics.growth;
                // Challenge is slow to measure, and a cap on what it adds lets most variants be dropped without it.
                let most = 1.0 + bits;
                let challenge = metrics.challenge.map_or(most, |challenge| most.min(challenge - before));
                [rounded((bits / 2.0 + challenge) / (FIXED_COST + changes as f64)), effort]
            }
            Self::Gentlest { length: wanted } => {
                let nearness = wanted.map_or(length, |wanted| -(wanted.abs_diff(metrics.length) as i64));
                return [-changes, -new_findings, -disturbance, nearness];
            }
        };
        [if prefers_no_new_finding { -new_findings } else { 0 }, first, second, 0]
    }
}
