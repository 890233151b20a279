//! From a game's syntax to all that matters to play, for any level.

mod expand;
mod lower;

use std::collections::{BTreeMap, BTreeSet};
use std::hash::Hash;

use xxhash_rust::xxh3::Xxh3Default;

pub use self::expand::{Variant, expand};
pub use self::lower::{Instruction, Step};

use self::lower::{NeverMatches, lower, wanted_and_unwanted};
use crate::base::words::{quoted, thousands};
use crate::base::{Finding, Object};
use crate::games::puzzlescript::syntax::errors::{
    AMBIGUOUS_MOVEMENT, AMBIGUOUS_PROPERTY, GAME_LIMIT, LAYER_CLASH, RULE_IGNORED,
};
use crate::games::puzzlescript::syntax::names::{Layer, Meaning, Names};
use crate::games::puzzlescript::syntax::pattern::{Commands, Modifier, Rewrite};
use crate::games::puzzlescript::syntax::{Condition, Syntax, WrittenRule};

pub const MOST_CELLS: usize = 500_000;
const MOST_RIGID_GROUPS: usize = 30;

pub struct Program {
    /// Equal for games that play alike.
    pub key: u128,
    pub setup: Setup,
    /// The groups that run before movement, and those that run after it.
    pub phases: [Vec<Group>; 2],
    /// Each with the number of its rule.
    problems: Vec<(usize, Problem)>,
}

/// Everything but the rules.
#[derive(Hash)]
pub struct Setup {
    /// For each object.
    pub layers: Vec<Layer>,
    pub player: Meaning,
    pub conditions: Vec<Condition>,
    pub runs_rules_at_start: bool,
    pub requires_movement: bool,
    pub is_real_time: bool,
    pub allows_action: bool,
    pub allows_undo: bool,
    pub allows_restart: bool,
}

#[derive(Default)]
pub struct Group {
    pub instructions: Vec<(Instruction, RuleFlags)>,
    pub is_random: bool,
    /// The group that the loop which ends here starts with.
    pub loops_to: Option<usize>,
}

#[derive(Clone, Copy)]
pub struct RuleFlags {
    pub commands: Commands,
    pub is_rigid: bool,
}

#[derive(Debug)]
pub enum Problem {
    TooLarge,
    TooRigid,
    AmbiguousProperty(Meaning),
    AmbiguousMovement(Modifier),
    /// The rule would put both in one cell.
    Clash([Meaning; 2]),
    /// The rule asks for both in one cell.
    Overlap([Meaning; 2]),
    PlacedAndRemoved(Object),
    WantedAndUnwanted(Object),
}

impl Setup {
    fn of(Syntax { names, prelude, conditions, .. }: &Syntax) -> Self {
        Self {
            layers: (0..names.objects.len()).map(|object| names.layer(object)).collect(),
            player: names.get("player").map_or(Meaning::Property("".into(), [].into()), |name| name.meaning.clone()),
            conditions: conditions.clone(),
            runs_rules_at_start: prelude.has("run_rules_on_level_start"),
            requires_movement: prelude.has("require_player_movement"),
            is_real_time: prelude.has("realtime_interval"),
            allows_action: !prelude.has("noaction"),
            allows_undo: !prelude.has("noundo"),
            allows_restart: !prelude.has("norestart"),
        }
    }
}

impl Program {
    /// Cheap beside compiling, so it tells whether an earlier program will do.
    pub fn key_of(syntax: &Syntax) -> u128 {
        let mut hasher = Xxh3Default::new();
        (Setup::of(syntax), &syntax.loops).hash(&mut hasher);
        syntax.names.objects.iter().for_each(|object| object.rank.hash(&mut hasher));
        syntax.rules.iter().for_each(|rule| rule.rewrite.hash(&mut hasher));
        hasher.digest128()
    }

    pub fn compile(syntax: &Syntax) -> Self {
        let (mut phases, mut problems) = ([BTreeMap::new(), BTreeMap::new()], Vec::new());
        let (mut room, mut rigid_groups) = (MOST_CELLS, BTreeSet::new());
        for (number, WrittenRule { rewrite, .. }) in syntax.rules.iter().enumerate() {
            if rewrite.is_rigid && rigid_groups.insert(rewrite.group) && rigid_groups.len() == MOST_RIGID_GROUPS + 1 {
                problems.push((number, Problem::TooRigid));
            }
            match instructions(number, rewrite, &syntax.names, &mut room) {
                Ok(instructions) => {
                    let new = || Group { is_random: rewrite.is_random, ..Group::default() };
                    let group = phases[usize::from(rewrite.is_late)].entry(rewrite.group).or_insert_with(new);
                    let flags = RuleFlags { commands: rewrite.commands, is_rigid: rewrite.is_rigid };
                    group.instructions.extend(instructions.into_iter().map(|instruction| (instruction, flags)));
                }
                Err(problem) => problems.push((number, problem)),
            }
        }
        let phases = phases.map(|groups| {
            let (firsts, mut groups): (Vec<usize>, Vec<Group>) = groups.into_iter().unzip();
            for rules in &syntax.loops {
                let [start, end] = [rules.start, rules.end].map(|rule| firsts.partition_point(|&first| first < rule));
                if start < end {
                    groups[end - 1].loops_to = Some(start);
                }
            }
            groups
        });
        Self { key: Self::key_of(syntax), setup: Setup::of(syntax), phases, problems }
    }

    pub fn findings(&self, syntax: &Syntax) -> impl Iterator<Item = Finding> {
        self.problems.iter().map(|(rule, problem)| problem.finding(&syntax.rules[*rule], &syntax.names))
    }
}

fn instructions(number: usize, rule: &Rewrite, names: &Names, room: &mut usize) -> Result<Vec<Instruction>, Problem> {
    if let Some(object) = rule.right.iter().flatten().find_map(wanted_and_unwanted) {
        return Err(Problem::PlacedAndRemoved(object));
    }
    let (mut instructions, mut never_matches) = (Vec::new(), None);
    for variant in expand(rule, names, room)? {
        match lower(number, rule, &variant, names)? {
            Ok(instruction) => instructions.push(instruction),
            Err(reason) => never_matches = Some(reason),
        }
    }
    match never_matches.filter(|_| instructions.is_empty()) {
        Some(NeverMatches::Overlap(pair)) => Err(Problem::Overlap(pair)),
        Some(NeverMatches::Contradiction(object)) => Err(Problem::WantedAndUnwanted(object)),
        None => Ok(instructions),
    }
}

impl Problem {
    fn finding(&self, rule: &WrittenRule, names: &Names) -> Finding {
        let object = |&object: &Object| quoted(&names.objects[object].name);
        let name = |meaning: &Meaning| match meaning {
            Meaning::Property(name, _) => quoted(name),
            _ => object(&meaning.members()[0]),
        };
        let place = |fits: &dyn Fn(Modifier, &Meaning) -> bool| {
            rule.results
                .iter()
                .rfind(|term| fits(term.value.modifier, &term.value.subject))
                .map_or(rule.range, |term| term.range)
        };
        let (id, range, message) = match self {
            Self::TooLarge => (
                &GAME_LIMIT,
                rule.range,
                format!("with this rule the game expands past the limit of {} cells", thousands(MOST_CELLS as u64)),
            ),
            Self::TooRigid => (&GAME_LIMIT, rule.range, format!("only {MOST_RIGID_GROUPS} groups can be rigid")),
            Self::AmbiguousProperty(property) => (
                &AMBIGUOUS_PROPERTY,
                place(&|_, subject| subject == property),
                format!(
                    "which {} is meant? Before the arrow it must stand in the same cell, or exactly once",
                    name(property)
                ),
            ),
            Self::AmbiguousMovement(word) => (
                &AMBIGUOUS_MOVEMENT,
                place(&|modifier, _| modifier == *word),
                format!(
                    "which way is `{}`? Before the arrow it must stand on the same object, or exactly once",
                    word.word()
                ),
            ),
            Self::Clash([a, b]) => (
                &LAYER_CLASH,
                place(&|_, subject| subject == b),
                format!("{} and {} share a layer, so the rule cannot put both in one cell", name(a), name(b)),
            ),
            Self::Overlap([a, b]) => (
                &LAYER_CLASH,
                rule.range,
                format!("{} and {} share a layer, so this rule can never match", name(a), name(b)),
            ),
            Self::PlacedAndRemoved(both) => (
                &LAYER_CLASH,
                place(&|modifier, subject| modifier == Modifier::No && subject.members().contains(both)),
                format!("this cell both places and removes {}", object(both)),
            ),
            Self::WantedAndUnwanted(both) => (
                &RULE_IGNORED,
                rule.range,
                format!("this rule can never match: one cell asks for {} and for its absence", object(both)),
            ),
        };
        Finding::new(id, range, message)
    }
}
