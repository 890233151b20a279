//! From a game's syntax to all that matters to play, for any level.

mod expand;
mod lower;
mod problem;
mod variants;

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::hash::Hash;
use std::ops::Range;
use std::sync::Arc;

use xxhash_rust::xxh3::Xxh3Default;

pub use self::expand::{Variant, expand, turned};
pub use self::lower::{Instruction, Step};
use self::lower::{NeverMatches, lower, wanted_and_unwanted};
use self::problem::Problem;
use super::inputs::Inputs;
use super::watch::Watch;
use crate::base::{Finding, Object};
use crate::games::puzzlescript::syntax::names::{Layer, Meaning, Names};
use crate::games::puzzlescript::syntax::pattern::{Commands, Rewrite};
use crate::games::puzzlescript::syntax::{Condition, Syntax, WrittenRule};
use crate::search::Monitor;

pub const MOST_CELLS: usize = 500_000;
const MOST_RIGID_GROUPS: usize = 30;

pub struct Program {
    /// A hash that is equal for games that play alike.
    pub key: u128,
    pub setup: Setup,
    /// The groups that run before movement, and those that run after it.
    pub phases: [Vec<Group>; 2],
    /// Whether every rule is there. Otherwise the program cannot be played, and more may be wrong with it.
    pub is_complete: bool,
    /// How many cells its rules expand to.
    pub cells: usize,
    /// The rules in the order of the text, and the numbers of those in each loop. The phases are made from these.
    rules: Vec<ListedRule>,
    loops: Vec<Range<usize>>,
    /// Each with the number of its rule.
    problems: Vec<(usize, Problem)>,
    /// Each rule by its hash, so that the next version of the game compiles only those that changed.
    compiled: HashMap<u128, Arc<CompiledRule>>,
    /// A hash of what a rule's compiled form depends on, besides the rule itself.
    layers_key: u128,
}

/// How much of a game to compile.
#[derive(Clone, Copy)]
pub struct CompileOptions<'a> {
    /// How many cells may be expanded anew. The rules that do not fit are left out.
    pub most_new_cells: usize,
    /// Whether the instructions are kept. Without them, only the problems are found, in far less memory.
    pub keeps_instructions: bool,
    /// Once this is cancelled, the remaining rules are left out.
    pub monitor: Option<&'a Monitor>,
}

impl Default for CompileOptions<'_> {
    fn default() -> Self {
        Self { most_new_cells: usize::MAX, keeps_instructions: true, monitor: None }
    }
}

struct CompiledRule {
    cells: usize,
    instructions: Result<Vec<Instruction>, Problem>,
    /// An object for which some variants were dropped, since a cell asks both for it and for its absence.
    contradicted: Option<Object>,
}

/// A rule with its place in the program.
#[derive(Clone)]
struct ListedRule {
    compiled: Arc<CompiledRule>,
    flags: RuleFlags,
    /// The number of the first rule of its `+` group.
    group: usize,
    is_late: bool,
    is_random: bool,
}

/// Everything but the rules.
#[derive(Clone, Hash)]
pub struct Setup {
    /// For each object.
    pub layers: Vec<Layer>,
    pub player: Meaning,
    pub conditions: Vec<Condition>,
    pub runs_rules_at_start: bool,
    pub requires_movement: bool,
    pub inputs: Inputs,
    pub allows_undo: bool,
    pub allows_restart: bool,
    /// Absent in the game as it is written.
    pub watch: Option<Arc<Watch>>,
}

impl Setup {
    pub fn is_player(&self, object: Object) -> bool {
        self.player.members().contains(&object)
    }

    pub fn blocks_player(&self, object: Object) -> bool {
        self.player.members().iter().any(|&player| self.layers[player] == self.layers[object])
    }
}

#[derive(Default)]
pub struct Group {
    rules: Vec<(Arc<CompiledRule>, RuleFlags)>,
    pub is_random: bool,
    /// Whether any of its rules, as they are written, is rigid.
    pub is_rigid: bool,
    /// The group that the loop which ends here starts with.
    pub loops_to: Option<usize>,
}

impl Group {
    /// A group in the same place of the program, to which rules are yet to be added.
    pub fn without_rules(&self) -> Self {
        Self { rules: Vec::new(), ..*self }
    }

    pub fn push(&mut self, instruction: Instruction, flags: RuleFlags) {
        let rule = CompiledRule {
            cells: instruction.steps().count(),
            instructions: Ok(vec![instruction]),
            contradicted: None,
        };
        self.rules.push((Arc::new(rule), flags));
    }

    /// The plain copies of its rules, in the order in which they run.
    pub fn instructions(&self) -> impl Iterator<Item = (&Instruction, RuleFlags)> {
        self.rules
            .iter()
            .flat_map(|(rule, flags)| rule.instructions.iter().flatten().map(|instruction| (instruction, *flags)))
    }
}

/// What all the copies of a rule share.
#[derive(Clone, Copy)]
pub struct RuleFlags {
    /// The rule's place among those that are written, from 0.
    pub number: usize,
    pub commands: Commands,
    pub is_rigid: bool,
}

impl Setup {
    fn of(Syntax { names, prelude, conditions, .. }: &Syntax) -> Self {
        Self {
            layers: (0..names.objects.len()).map(|object| names.layer(object)).collect(),
            player: names.get("player").map_or(Meaning::Property("".into(), [].into()), |name| name.meaning.clone()),
            conditions: conditions.clone(),
            runs_rules_at_start: prelude.has("run_rules_on_level_start"),
            requires_movement: prelude.has("require_player_movement"),
            inputs: Inputs::new(!prelude.has("noaction"), prelude.has("realtime_interval")),
            allows_undo: !prelude.has("noundo"),
            allows_restart: !prelude.has("norestart"),
            watch: None,
        }
    }
}

impl Program {
    /// The key that a game's program will have. It is cheap beside compiling, and tells whether an earlier one will do.
    pub fn key_of(syntax: &Syntax) -> u128 {
        let mut hasher = Xxh3Default::new();
        (Setup::of(syntax), &syntax.loops, layers_key(&syntax.names)).hash(&mut hasher);
        syntax.rules.iter().for_each(|rule| (rule.hash(), rule.group).hash(&mut hasher));
        hasher.digest128()
    }

    /// Compiles a game, and takes from an earlier version of it the rules that have not changed.
    pub fn compile(syntax: &Syntax, earlier: Option<&Self>, options: &CompileOptions<'_>) -> Self {
        let layers_key = layers_key(&syntax.names);
        let earlier = earlier.filter(|earlier| earlier.layers_key == layers_key).map(|earlier| &earlier.compiled);
        let mut compiler = RuleCompiler { names: &syntax.names, earlier, options: *options, room: MOST_CELLS };
        let mut rules = Vec::with_capacity(syntax.rules.len());
        let mut compiled = HashMap::with_capacity(syntax.rules.len());
        let mut problems = Vec::new();
        let mut rigid_groups = BTreeSet::new();
        let mut is_complete = options.keeps_instructions;
        for (number, written) in syntax.rules.iter().enumerate() {
            let rewrite = written.rewrite();
            if rewrite.is_rigid && rigid_groups.insert(written.group) && rigid_groups.len() == MOST_RIGID_GROUPS + 1 {
                problems.push((number, Problem::TooRigid));
            }
            let Some(rule) = compiler.compile(written) else {
                is_complete = false;
                continue;
            };
            if let Err(problem) = &rule.instructions {
                problems.push((number, problem.clone()));
            }
            problems.extend(rule.contradicted.map(|object| (number, Problem::PartlyExcluded(object))));
            if options.keeps_instructions {
                rules.push(ListedRule {
                    compiled: rule.clone(),
                    flags: RuleFlags { number, commands: rewrite.commands, is_rigid: rewrite.is_rigid },
                    group: written.group,
                    is_late: rewrite.is_late,
                    is_random: rewrite.is_random,
                });
            }
            // Whether a rule is too large depends on those before it, so that result cannot be reused.
            if options.keeps_instructions && !matches!(rule.instructions, Err(Problem::TooLarge)) {
                compiled.insert(written.hash(), rule);
            }
        }
        let cells = MOST_CELLS - compiler.room;
        Self {
            key: Self::key_of(syntax),
            setup: Setup::of(syntax),
            phases: phases(&rules, &syntax.loops),
            is_complete,
            cells,
            rules,
            loops: syntax.loops.clone(),
            problems,
            compiled,
            layers_key,
        }
    }

    /// Takes out all that is large, so that the caller can choose where it is freed.
    pub fn take_rules(&mut self) -> impl Send + use<> {
        (std::mem::take(&mut self.phases), std::mem::take(&mut self.rules), std::mem::take(&mut self.compiled))
    }

    pub fn findings(&self, syntax: &Syntax) -> impl Iterator<Item = Finding> {
        self.problems.iter().map(|(rule, problem)| problem.finding(&syntax.rules[*rule], &syntax.names))
    }
}

/// Sorts rules into the groups that run before movement, and those that run after it.
fn phases(rules: &[ListedRule], loops: &[Range<usize>]) -> [Vec<Group>; 2] {
    let mut phases = [BTreeMap::new(), BTreeMap::new()];
    for ListedRule { compiled, flags, group, is_late, is_random } in rules {
        let Ok(instructions) = &compiled.instructions else { continue };
        let new = || Group { is_random: *is_random, ..Group::default() };
        let group = phases[usize::from(*is_late)].entry(*group).or_insert_with(new);
        group.is_rigid |= flags.is_rigid && !instructions.is_empty();
        group.rules.push((compiled.clone(), *flags));
    }
    phases.map(|groups| {
        let (firsts, mut groups): (Vec<usize>, Vec<Group>) = groups.into_iter().unzip();
        for rules in loops {
            let [start, end] = [rules.start, rules.end].map(|rule| firsts.partition_point(|&first| first < rule));
            if start < end {
                groups[end - 1].loops_to = Some(start);
            }
        }
        groups
    })
}

fn layers_key(names: &Names) -> u128 {
    let mut hasher = Xxh3Default::new();
    names.objects.iter().for_each(|object| (object.layer, object.rank).hash(&mut hasher));
    hasher.digest128()
}

/// Compiles the rules of one game, in order.
struct RuleCompiler<'a> {
    names: &'a Names,
    earlier: Option<&'a HashMap<u128, Arc<CompiledRule>>>,
    /// Its count of new cells goes down as they are expanded.
    options: CompileOptions<'a>,
    /// How many more cells the game may expand to.
    room: usize,
}

impl RuleCompiler<'_> {
    /// Absent if the options leave the rule out.
    fn compile(&mut self, written: &WrittenRule) -> Option<Arc<CompiledRule>> {
        if let Some(known) = self.earlier.and_then(|earlier| earlier.get(&written.hash()))
            && known.cells <= self.room
        {
            self.room -= known.cells;
            return Some(known.clone());
        }
        if self.options.most_new_cells == 0 || self.options.monitor.is_some_and(Monitor::is_cancelled) {
            return None;
        }
        let allowed = self.room.min(self.options.most_new_cells);
        let mut left = allowed;
        let instructions = instructions(written.rewrite(), self.names, &mut left, self.options.keeps_instructions);
        if allowed < self.room && matches!(instructions, Err(Problem::TooLarge)) {
            self.options.most_new_cells = 0;
            return None;
        }
        let cells = allowed - left;
        self.options.most_new_cells -= cells;
        self.room -= cells;
        let contradicted = instructions.as_ref().ok().and_then(|&(_, contradicted)| contradicted);
        Some(Arc::new(CompiledRule { cells, instructions: instructions.map(|(kept, _)| kept), contradicted }))
    }
}

/// Expands and lowers one rule, and takes its cells from `room`. Unless `keeps_all`, at most one instruction is kept.
/// The object is [`CompiledRule::contradicted`].
fn instructions(
    rule: &Rewrite,
    names: &Names,
    room: &mut usize,
    keeps_all: bool,
) -> Result<(Vec<Instruction>, Option<Object>), Problem> {
    if let Some(object) = rule.right.iter().flatten().find_map(wanted_and_unwanted) {
        return Err(Problem::PlacedAndRemoved(object));
    }
    let mut instructions = Vec::new();
    let mut last_never_matches = None;
    let mut first_problem = None;
    let mut contradicted = None;
    let mut has_overlap = false;
    for variant in expand(rule, names, room)? {
        match lower(rule, &variant, names) {
            Ok(Ok(instruction)) if keeps_all || instructions.is_empty() => instructions.push(instruction),
            Ok(Ok(_)) => {}
            Ok(Err(reason)) => {
                match reason {
                    NeverMatches::Overlap(_) => has_overlap = true,
                    NeverMatches::Contradiction(object) => contradicted = Some(object),
                }
                last_never_matches.get_or_insert(reason);
            }
            Err(problem) => first_problem = Some(problem),
        }
    }
    if let Some(problem) = first_problem {
        return Err(problem);
    }
    instructions.reverse();
    match last_never_matches.filter(|_| instructions.is_empty()) {
        Some(NeverMatches::Overlap(pair)) => Err(Problem::Overlap(pair)),
        Some(NeverMatches::Contradiction(object)) => Err(Problem::WantedAndUnwanted { object, has_overlap }),
        None => Ok((instructions, contradicted)),
    }
}
