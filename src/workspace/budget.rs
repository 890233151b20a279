//! How much a search may spend.

use std::collections::HashMap;

use crate::model::{Budgets, Game};
use crate::search::Limits;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tier {
    Quick,
    Normal,
    Deep,
}

/// A game's budgets once settings have had their say.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    states: Budgets,
    memory_mib: usize,
}

/// Wide states must not make a keystroke slow.
const QUICK_MEMORY_MIB: usize = 32;

impl Budget {
    pub const KEYS: [&str; 4] = ["quick", "normal", "deep", "memory_mib"];

    /// Only the quick search can be turned off.
    pub fn least(key: &str) -> usize {
        usize::from(key != "quick")
    }

    /// Later layers win. Absent for a game that has no solver.
    pub fn new(game: &dyn Game, layers: [&Overrides; 2]) -> Option<Self> {
        let Budgets { quick, normal, deep } = game.budgets()?;
        let mut values = [quick, normal, deep, Limits::DEFAULT_MEMORY_MIB];
        for (key, value) in Self::KEYS.into_iter().zip(&mut values) {
            *value = layers.iter().rev().find_map(|layer| layer.0.get(&(game.name(), key))).copied().unwrap_or(*value);
        }
        let [quick, normal, deep, memory_mib] = values;
        Some(Self { states: Budgets { quick: quick.min(normal), normal, deep }, memory_mib })
    }

    fn states(self, tier: Tier) -> usize {
        match tier {
            Tier::Quick => self.states.quick,
            Tier::Normal => self.states.normal,
            Tier::Deep => self.states.deep,
        }
    }

    pub fn limits(self, tier: Tier) -> Limits {
        let mib = if tier == Tier::Quick { self.memory_mib.min(QUICK_MEMORY_MIB) } else { self.memory_mib };
        Limits {
            uses_all_cores: tier == Tier::Deep,
            bytes: mib.saturating_mul(1 << 20),
            ..Limits::states(self.states(tier))
        }
    }
}

/// Budget values by game and key, from a settings file or an editor.
#[derive(Clone, Debug, Default)]
pub struct Overrides(HashMap<(&'static str, &'static str), usize>);

impl Overrides {
    /// `key` is one of [`Budget::KEYS`].
    pub fn set(&mut self, game: &dyn Game, key: &'static str, value: usize) {
        self.0.insert((game.name(), key), value);
    }
}
