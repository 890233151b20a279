//! A game's rules, specialised for one level. Every object and movement that matters there has a plane of bits.

mod cell;

use std::sync::Arc;

pub use self::cell::{Cell, Test};
use super::analysis::{Effect, ObjectAnalysis};
use super::compile::{self, Instruction, RuleFlags, Setup, Step};
use super::inputs::Inputs;
use super::watch::{Response, Watch};
use crate::base::{Dir, Object};
use crate::games::puzzlescript::syntax::Quantifier;
use crate::games::puzzlescript::syntax::names::{Layer, Meaning};
use crate::games::puzzlescript::syntax::pattern::{Commands, Motion};

/// The index of a plane. The changing objects come first, then the fixed ones, and then five movements for each layer
/// that can move.
pub type Plane = usize;

/// A mask of the planes that may have a cell set, in which several planes can share a bit. A plane whose bit is clear
/// is empty, which rules out most rules with one test.
pub type Summary = u128;

pub struct Plan {
    /// The object of each plane that has one.
    pub objects: Vec<Object>,
    /// The plane of each object that has one. In a slice, objects that play alike share theirs.
    pub plane_of: Vec<Option<Plane>>,
    /// How many planes hold changing objects.
    pub changing: usize,
    pub planes: usize,
    pub phases: [Vec<Group>; 2],
    pub moving_layers: Vec<MovingLayer>,
    /// For each layer that has changing objects, their planes.
    pub changing_layers: Vec<Vec<Plane>>,
    /// For each plane of a packed state, the planes that are combined into it.
    pub packed_planes: Vec<Vec<Plane>>,
    /// How many operations on planes it takes to pack a board into a state.
    pub packing_cost: usize,
    pub player: Test,
    /// The player's objects, each with the first movement plane of its layer.
    pub player_parts: Vec<(Plane, Plane)>,
    pub conditions: Vec<Condition>,
    pub commands: Commands,
    /// The number of the first written rule that draws a random number here.
    pub random_rule: Option<usize>,
    pub is_rigid: bool,
    /// Whether some rule can fire although nothing is about to move, so that the action key may do something.
    pub has_idle_rules: bool,
    /// Whether some rule can fire in a turn without input, so that a tick of the clock may do something.
    pub runs_by_itself: bool,
    pub layers: usize,
    /// The layer of each plane that has an object.
    pub layer_of: Vec<Layer>,
    pub runs_rules_at_start: bool,
    pub requires_movement: bool,
    pub inputs: Inputs,
    /// Whether the plan is a slice of a game in which more can change than it shows.
    pub hides_changes: bool,
    pub watch: Option<Arc<Watch>>,
}

pub struct Group {
    pub rules: Vec<Rule>,
    pub is_random: bool,
    /// Whether some rule draws a random number, so that even a pass that changes nothing cannot be skipped.
    pub draws: bool,
    pub loops_to: Option<usize>,
    pub is_in_loop: bool,
    /// The group's number among the rigid groups, from 1, or 0 if no rule in it is rigid.
    pub rigid_number: u8,
}

pub struct Rule {
    pub needs: Summary,
    pub forward: Dir,
    /// Whether its brackets are the written ones reversed, and `forward` is the opposite of their direction.
    pub is_reversed: bool,
    /// For each bracket, its runs of cells. Ellipses separate one run from the next.
    pub brackets: Vec<Vec<Vec<Cell>>>,
    pub commands: Commands,
    /// The rigid number of the rule's group if the rule itself is rigid, and otherwise 0.
    pub rigid_number: u8,
    pub has_effect: bool,
    /// Whether the rule has a single run of cells, and is neither rigid nor random.
    pub is_plain: bool,
    /// Whether the rule changes nothing that it tests, and never both sets and clears a plane. If so, the order of its
    /// matches makes no difference, and running it twice is the same as running it once.
    pub is_independent: bool,
    /// The one bracket that changes anything, if it is a single run, and changes nothing that the others test. Those
    /// then only have to match somewhere.
    pub only_writer: Option<usize>,
    /// Whether the rule only matches an object that is about to move to another cell.
    needs_movement: bool,
    /// Whether the rule only matches an object that has some movement, which may be the action.
    needs_input: bool,
    /// The number of the written rule that it came from.
    pub source: usize,
    pub is_watched: bool,
}

/// A layer in which things move.
pub struct MovingLayer {
    pub layer: Layer,
    /// The first of its five movement planes.
    pub motions: Plane,
    /// The summary of its movement planes.
    pub summary: Summary,
    /// Its objects, in the order of their planes.
    pub layer_objects: Vec<Plane>,
}

pub struct Condition {
    pub quantifier: Quantifier,
    pub subject: Test,
    pub on: Option<Test>,
}

impl Plan {
    /// Specialises a program for any level that starts with exactly these objects.
    pub fn new(setup: &Setup, phases: &[Vec<compile::Group>; 2], present: &[Object]) -> Self {
        let analysis = ObjectAnalysis::new(setup, phases, present);
        let (mut objects, fixed): (Vec<Object>, Vec<_>) =
            analysis.layer_objects.iter().flatten().partition(|&&object| analysis.is_changing[object]);
        let changing = objects.len();
        objects.extend(fixed);
        let mut plane_of = vec![None; setup.layers.len()];
        objects.iter().enumerate().for_each(|(plane, &object)| plane_of[object] = Some(plane));
        let mut planes = objects.len();
        let mut next_motion_planes = || {
            planes += Motion::ALL.len();
            planes - Motion::ALL.len()
        };
        let motions_of = analysis.can_move.iter().map(|can_move| can_move.then(&mut next_motion_planes)).collect();
        let builder = PlanBuilder {
            analysis: &analysis,
            layer_of: &setup.layers,
            plane_of,
            motions_of,
            changing,
            first_motion: objects.len(),
            watch: setup.watch.as_deref(),
        };
        let phases = phases.each_ref().map(|groups| builder.groups(groups));
        let groups = || phases.iter().flatten();
        let layers = 0..analysis.layer_objects.len();
        let changing_layers: Vec<_> =
            layers.clone().map(|layer| builder.changing_in(layer)).filter(|planes| !planes.is_empty()).collect();
        let player_part = |&object: &Object| builder.plane_of[object].zip(builder.motions_of[setup.layers[object]]);
        Self {
            changing,
            planes,
            moving_layers: layers.filter_map(|layer| builder.moving_layer(layer)).collect(),
            packing_cost: changing_layers.iter().map(|planes| (planes.len() + 2) * digits(planes.len()) as usize).sum(),
            packed_planes: changing_layers.iter().flat_map(|planes| by_digit(planes)).collect(),
            changing_layers,
            player: builder.presence(&setup.player),
            player_parts: setup.player.members().iter().filter_map(player_part).collect(),
            conditions: setup
                .conditions
                .iter()
                .map(|condition| Condition {
                    quantifier: condition.quantifier,
                    subject: builder.presence(&condition.subject),
                    on: condition.on.as_ref().map(|on| builder.presence(on)),
                })
                .collect(),
            commands: groups().flat_map(|group| &group.rules).fold(Commands::NONE, |all, rule| all.with(rule.commands)),
            random_rule: groups().find_map(Group::random_rule),
            is_rigid: groups().any(|group| group.rigid_number > 0),
            has_idle_rules: groups().flat_map(|group| &group.rules).any(|rule| !rule.needs_movement),
            runs_by_itself: groups().flat_map(|group| &group.rules).any(|rule| !rule.needs_input),
            layer_of: objects.iter().map(|&object| setup.layers[object]).collect(),
            layers: analysis.layer_objects.len(),
            runs_rules_at_start: setup.runs_rules_at_start,
            requires_movement: setup.requires_movement,
            inputs: setup.inputs,
            hides_changes: false,
            watch: setup.watch.clone(),
            plane_of: builder.plane_of,
            objects,
            phases,
        }
    }

    /// Whether there is a win condition, or a rule that says `win`.
    pub fn can_be_won(&self) -> bool {
        !self.conditions.is_empty() || self.commands.has(Commands::WIN) || self.is_seeking()
    }

    /// Whether the watched events are the goal, in place of the level's own.
    pub fn is_seeking(&self) -> bool {
        self.watch.as_ref().is_some_and(|watch| watch.response == Response::Seek)
    }

    /// Whether the watched events lose.
    pub fn is_forbidding(&self) -> bool {
        self.watch.as_ref().is_some_and(|watch| watch.response == Response::Forbid)
    }

    #[inline]
    pub fn is_random(&self) -> bool {
        self.random_rule.is_some()
    }

    /// Every rule, in the order in which they run.
    pub fn rules(&self) -> impl Iterator<Item = &Rule> {
        self.phases.iter().flatten().flat_map(|group| &group.rules)
    }

    /// The planes of the objects in a layer.
    pub fn layer_planes(&self, layer: Layer) -> impl Iterator<Item = Plane> {
        (0..self.objects.len()).filter(move |&plane| self.layer_of[plane] == layer)
    }

    /// Whether a rule can go back to a checkpoint. Then the checkpoint is part of a state.
    #[inline]
    pub fn remembers_checkpoint(&self) -> bool {
        self.commands.has(Commands::CHECKPOINT) && self.commands.has(Commands::RESTART)
    }

    #[inline(always)]
    pub fn summary(&self, plane: Plane) -> Summary {
        summary(plane, self.changing, self.objects.len())
    }
}

/// How many bits it takes to number so many objects from 1.
pub fn digits(objects: usize) -> u32 {
    usize::BITS - objects.leading_zeros()
}

/// For each binary digit, the planes of a layer whose numbers have that digit set.
fn by_digit(planes: &[Plane]) -> impl Iterator<Item = Vec<Plane>> {
    (0..digits(planes.len())).map(move |digit| {
        (1_usize..).zip(planes).filter(|(number, _)| number >> digit & 1 != 0).map(|(_, &plane)| plane).collect()
    })
}

/// The summary bit of a plane, or 0 for a fixed object. Objects get the low half of the bits and movements the high
/// half, so that objects that are always there do not hide a lack of movement.
#[inline(always)]
fn summary(plane: Plane, changing: usize, first_motion: Plane) -> Summary {
    match plane.checked_sub(first_motion) {
        Some(motion) => Summary::from(1_u64 << (motion % 64)) << 64,
        None => Summary::from(u64::from(plane < changing) << (plane % 64)),
    }
}

impl Group {
    /// The number of its first written rule whose effect depends on a draw.
    fn random_rule(&self) -> Option<usize> {
        let draws = |rule: &&Rule| rule.cells().any(Cell::draws) || (self.is_random && rule.matters());
        Some(self.rules.iter().find(draws)?.source)
    }
}

impl Rule {
    /// The runs of all its brackets.
    pub fn runs(&self) -> impl Iterator<Item = &[Cell]> {
        self.brackets.iter().flatten().map(Vec::as_slice)
    }

    pub fn cells(&self) -> impl Iterator<Item = &Cell> {
        self.runs().flatten()
    }

    /// Whether the rule can affect play. One that only plays a sound or shows a message cannot, unless it is watched.
    pub fn matters(&self) -> bool {
        let is_only_output = self.commands.among(Commands::OUTPUT) == self.commands;
        self.has_effect || (self.commands != Commands::NONE && (self.is_watched || !is_only_output))
    }
}

struct PlanBuilder<'a> {
    analysis: &'a ObjectAnalysis<'a>,
    layer_of: &'a [Layer],
    plane_of: Vec<Option<Plane>>,
    motions_of: Vec<Option<Plane>>,
    changing: usize,
    first_motion: Plane,
    watch: Option<&'a Watch>,
}

impl PlanBuilder<'_> {
    fn planes(&self, objects: &[Object]) -> Vec<Plane> {
        objects.iter().filter_map(|&object| self.plane_of[object]).collect()
    }

    fn changing_in(&self, layer: Layer) -> Vec<Plane> {
        self.planes(&self.analysis.layer_objects[layer]).into_iter().filter(|&plane| plane < self.changing).collect()
    }

    fn motions(&self, layer: Layer) -> impl Iterator<Item = Plane> + use<> {
        self.motions_of[layer].into_iter().flat_map(|first| first..first + Motion::ALL.len())
    }

    fn motion(&self, (layer, motion): (Layer, Motion)) -> Option<Plane> {
        Some(self.motions_of[layer]? + motion as usize)
    }

    fn summary(&self, planes: impl IntoIterator<Item = Plane>) -> Summary {
        planes.into_iter().fold(0, |all, plane| all | summary(plane, self.changing, self.first_motion))
    }

    fn moving_layer(&self, layer: Layer) -> Option<MovingLayer> {
        let mut layer_objects = self.planes(&self.analysis.layer_objects[layer]);
        layer_objects.sort_unstable();
        Some(MovingLayer {
            layer,
            motions: self.motions_of[layer]?,
            summary: self.summary(self.motions(layer)),
            layer_objects,
        })
    }

    fn presence(&self, meaning: &Meaning) -> Test {
        let mut test = Test::default();
        self.require(&mut test, meaning);
        test.finished()
    }

    fn require(&self, test: &mut Test, meaning: &Meaning) {
        for choices in meaning.members().chunks(if meaning.is_aggregate() { 1 } else { usize::MAX }) {
            match self.planes(choices) {
                planes if planes.len() == 1 => test.all.extend(planes),
                planes => test.any.push(planes),
            }
        }
    }

    fn groups(&self, groups: &[compile::Group]) -> Vec<Group> {
        let mut fitted = Vec::new();
        let mut starts = Vec::new();
        let mut rigid_groups = 0;
        for group in groups {
            starts.push(fitted.len());
            rigid_groups += u8::from(group.is_rigid);
            let rigid_number = if group.is_rigid { rigid_groups } else { 0 };
            let rules =
                group.instructions().filter_map(|(instruction, flags)| self.rule(instruction, flags, rigid_number));
            // A random group keeps even a rule that does nothing, since its matches count in the draw.
            let rules: Vec<_> = rules.filter(|rule| group.is_random || rule.matters()).collect();
            let draws = rules.iter().flat_map(Rule::cells).any(Cell::draws);
            if !rules.is_empty() || group.loops_to.is_some() {
                let loops_to = group.loops_to.map(|start| starts[start]);
                fitted.push(Group {
                    rules,
                    is_random: group.is_random,
                    draws,
                    loops_to,
                    is_in_loop: false,
                    rigid_number,
                });
                if let Some(start) = loops_to {
                    fitted[start..].iter_mut().for_each(|group: &mut Group| group.is_in_loop = true);
                }
            }
        }
        fitted
    }

    /// Specialises one instruction for this level. Returns `None` if it can never match here.
    fn rule(&self, instruction: &Instruction, flags: RuleFlags, rigid_number: u8) -> Option<Rule> {
        if !self.analysis.may_match(instruction) {
            return None;
        }
        let mut effects = self.analysis.effects(instruction).into_iter();
        let is_alone = instruction.brackets.len() == 1;
        let mut run = |steps: &Vec<Step>| steps.iter().map(|step| self.cell(step, effects.next()?, is_alone)).collect();
        let brackets: Vec<Vec<Vec<Cell>>> =
            instruction.brackets.iter().map(|runs| runs.iter().map(&mut run).collect()).collect::<Option<_>>()?;
        let cells = || brackets.iter().flatten().flatten();
        let is_cleared = |plane: &Plane| cells().any(|cell| cell.clear.contains(plane));
        let is_written = |plane| is_cleared(&plane) || cells().any(|cell| cell.set.contains(&plane));
        let changes_what_it_tests = cells().flat_map(|cell| cell.test.planes()).any(is_written);
        let is_orderly = !flags.is_rigid && !cells().any(Cell::draws);
        let only_reads = |runs: &Vec<Vec<Cell>>| {
            let is_untouched = |cell: &Cell| cell.clear.is_empty() && cell.set.is_empty();
            runs.iter().flatten().all(|cell| is_untouched(cell) && !cell.test.planes().any(is_written))
        };
        let writers: Vec<_> = (0..brackets.len()).filter(|&index| !is_alone && !only_reads(&brackets[index])).collect();
        Some(Rule {
            only_writer: match writers[..] {
                [writer] if is_orderly && brackets[writer].len() == 1 => Some(writer),
                _ => None,
            },
            is_independent: is_orderly && !changes_what_it_tests && !cells().flat_map(|cell| &cell.set).any(is_cleared),
            needs_movement: instruction
                .steps()
                .flat_map(|step| &step.moving)
                .any(|&(_, motion)| motion != Motion::Action),
            needs_input: instruction.steps().any(|step| !step.moving.is_empty()),
            needs: self.summary(cells().flat_map(|cell| &cell.test.all).copied()),
            forward: instruction.forward,
            is_reversed: instruction.is_reversed,
            commands: flags.commands,
            rigid_number: if flags.is_rigid { rigid_number } else { 0 },
            has_effect: flags.is_rigid
                || cells().any(|cell| cell.draws() || !cell.clear.is_empty() || !cell.set.is_empty()),
            is_plain: is_alone && brackets[0].len() == 1 && is_orderly,
            source: flags.number,
            is_watched: self.watch.is_some_and(|watch| watch.has_rule(flags.number)),
            brackets,
        })
    }

    /// Specialises one step, or returns `None` if it needs a movement that never happens here. `is_alone` says that no
    /// other bracket can have changed the cell since it matched.
    fn cell(&self, step: &Step, Effect { removed, placed }: Effect, is_alone: bool) -> Option<Cell> {
        let moving: Vec<_> = step.moving.iter().map(|&motion| self.motion(motion)).collect::<Option<_>>()?;
        let mut test = Test { all: moving.clone(), none: self.planes(&step.unwanted), ..Test::default() };
        test.none.extend(step.still.iter().flat_map(|&layer| self.motions(layer)));
        step.wanted.iter().for_each(|(_, wanted)| self.require(&mut test, wanted));
        let pushed: Vec<_> = step.pushed.iter().filter_map(|&motion| self.motion(motion)).collect();
        let is_known = |layer: &Layer| {
            is_alone && (step.still.contains(layer) || step.moving.iter().any(|(known, _)| known == layer))
        };
        let stopped = step
            .halted
            .iter()
            .flat_map(|layer| self.motions(*layer).filter(|plane| !is_known(layer) || moving.contains(plane)));
        let mut clear = self.planes(&removed);
        clear.extend(stopped.filter(|plane| !pushed.contains(plane)));
        clear.sort_unstable();
        clear.dedup();
        let mut set = self.planes(&placed);
        set.extend(pushed.iter().filter(|plane| !is_alone || !moving.contains(plane)));
        let spawn = |&object: &Object| {
            let layer = self.layer_of[object];
            Some((self.plane_of[object]?, self.changing_in(layer).into_iter().chain(self.motions(layer)).collect()))
        };
        Some(Cell {
            test: test.finished(),
            clear,
            adds: self.summary(set.iter().copied()),
            set,
            steered: step.steered.clone(),
            spawns: step.spawned.iter().filter_map(spawn).collect(),
            pushed_at_random: step.pushed_at_random.iter().filter_map(|&layer| self.motions_of[layer]).collect(),
        })
    }
}
