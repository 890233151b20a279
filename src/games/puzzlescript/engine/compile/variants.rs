//! Programs that differ a little from the game as it is written, for design analysis and for play.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::Arc;

use xxhash_rust::xxh3::Xxh3Default;

use super::{ListedRule, Program, Setup, phases};
use crate::games::puzzlescript::engine::watch::{Response, Watch};
use crate::games::puzzlescript::syntax::pattern::Commands;
use crate::model::Event;

impl Program {
    pub fn rule_count(&self) -> usize {
        self.rules.len()
    }

    /// The same game, looking out for some events.
    pub fn watching(&self, watch: Watch) -> Self {
        let setup = Setup { watch: Some(Arc::new(watch)), ..self.setup.clone() };
        self.variant(setup, self.rules.clone())
    }

    /// The same game, with the rules that only make a sound or show a message kept in its plans. Absent if no rule
    /// does either.
    pub fn with_output(&self) -> Option<Self> {
        let rules = self.rules.iter().filter(|rule| rule.flags.commands.has(Commands::OUTPUT));
        let events: Vec<_> = rules.map(|rule| Event::Rule(rule.flags.number)).collect();
        (!events.is_empty()).then(|| self.watching(Watch::new(events, Response::Record)))
    }

    /// The game as it would be with the lines of some rules deleted. The others keep their numbers.
    ///
    /// Where the first rule of a `+` group goes, the rest join the group above, as they would in the text. They stay a
    /// group of their own if the text would be in error: there is no rule above, or a loop's marker stands between.
    pub fn without(&self, deleted: &[usize]) -> Self {
        let mut rules = Vec::<ListedRule>::new();
        for rule in self.rules.iter().filter(|rule| !deleted.contains(&rule.flags.number)) {
            let may_join = |above: &&ListedRule| {
                let mut markers = self.loops.iter().flat_map(|rules| [rules.start, rules.end]);
                let marker = markers.rfind(|&marker| marker <= rule.flags.number).unwrap_or(0);
                let mut group = rules.iter().rev().take_while(|other| other.group == above.group);
                !group.any(|other| other.flags.number < marker && other.is_late == rule.is_late)
            };
            let is_joined = rule.group < rule.flags.number;
            let group = if is_joined { rules.last().filter(may_join).map(|above| above.group) } else { None };
            rules.push(ListedRule { group: group.unwrap_or(rule.flags.number), ..rule.clone() });
        }
        self.variant(self.setup.clone(), rules)
    }

    /// Whether other rules are joined to a rule that starts a `+` group.
    pub fn leads_a_group(&self, number: usize) -> bool {
        self.rules.get(number + 1).is_some_and(|next| next.group == number)
    }

    fn variant(&self, setup: Setup, rules: Vec<ListedRule>) -> Self {
        let mut hasher = Xxh3Default::new();
        (self.key, &setup).hash(&mut hasher);
        rules.iter().for_each(|rule| rule.flags.number.hash(&mut hasher));
        Self {
            key: hasher.digest128(),
            setup,
            phases: phases(&rules, &self.loops),
            rules,
            loops: self.loops.clone(),
            problems: Vec::new(),
            compiled: HashMap::new(),
            ..*self
        }
    }
}
