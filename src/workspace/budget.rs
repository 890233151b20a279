//! How much a search may spend.

use std::collections::HashMap;

use crate::model::Game;
use crate::search::Limits;

/// Which of a game's budgets a search has, from the least to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tier {
    Quick,
    Short,
    Normal,
    Deep,
}

/// A game's budgets, with the user's settings applied.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    /// For each tier.
    states: [usize; 4],
    work: [u64; 4],
    memory_mib: usize,
    /// What design analysis may spend for each state of a tier.
    study_work_a_state: u64,
}

/// Wide states must not make a keystroke slow.
const QUICK_MEMORY_MIB: usize = 32;
/// What design analysis counts a state as, in a game that counts no work.
const WORK_A_PLAIN_STATE: u64 = 1_000;

impl Budget {
    pub const KEYS: [&str; 4] = ["quick", "normal", "deep", "memory_mib"];

    /// The lowest value that a key may have. Only the quick search can be turned off.
    pub fn least(key: &str) -> usize {
        usize::from(key != "quick")
    }

    /// Applies settings to a game's defaults, and a later layer wins. Absent for a game that has no solver.
    pub fn new(game: &dyn Game, layers: [&Overrides; 2]) -> Option<Self> {
        let defaults = game.budgets()?;
        let setting = |key| layers.iter().rev().find_map(|layer| layer.0.get(&(game.name(), key))).copied();
        let work_for = |states: usize| defaults.work_per_state.map_or(u64::MAX, |work| work * states as u64);
        // A user who sets a number of states gets that many, however slow the game's turns are.
        let tier = |key, default| setting(key).map_or((default, work_for(default)), |states| (states, u64::MAX));
        let (quick, quick_work) = tier("quick", defaults.quick);
        let (normal, normal_work) = tier("normal", defaults.normal);
        let (deep, deep_work) = tier("deep", defaults.deep);
        Some(Self {
            states: [quick.min(normal), defaults.short.min(normal), normal, deep],
            work: [quick_work, work_for(defaults.short), normal_work, deep_work],
            study_work_a_state: defaults.work_per_state.unwrap_or(WORK_A_PLAIN_STATE),
            memory_mib: setting("memory_mib").unwrap_or(Limits::DEFAULT_MEMORY_MIB),
        })
    }

    /// The limits of one part of design analysis, whose searches together take about as long as one of a tier may.
    pub fn study_limits(self, tier: Tier) -> Limits {
        let limits = self.limits(tier);
        Limits { work: self.study_work_a_state.saturating_mul(limits.states as u64), ..limits }
    }

    /// The limits of one search, with a monitor of its own.
    pub fn limits(self, tier: Tier) -> Limits {
        let mib = if tier <= Tier::Short { self.memory_mib.min(QUICK_MEMORY_MIB) } else { self.memory_mib };
        Limits {
            uses_all_cores: tier == Tier::Deep,
            bytes: mib.saturating_mul(1 << 20),
            work: self.work[tier as usize],
            ..Limits::states(self.states[tier as usize])
        }
    }
}

/// Budget values by game and key, from a settings file or an editor.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Overrides(HashMap<(&'static str, &'static str), usize>);

impl Overrides {
    /// `key` is one of [`Budget::KEYS`].
    pub fn set(&mut self, game: &dyn Game, key: &'static str, value: usize) {
        self.0.insert((game.name(), key), value);
    }
}
