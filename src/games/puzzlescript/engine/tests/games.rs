//! Makes small games at random, from mechanics that are near misses for each reduction and from arbitrary rules.

use std::sync::Arc;

use fastrand::Rng;

use crate::base::Source;
use crate::games::puzzlescript::engine::CompiledGame;
use crate::games::puzzlescript::engine::compile::Program;
use crate::games::puzzlescript::engine::puzzle::ScriptPuzzle;
use crate::games::puzzlescript::syntax::file::ScriptFile;

const OBJECTS: [&str; 10] = ["Hero", "Twin", "Wall", "Crate", "Barrel", "Target", "Plate", "Gem", "Spark", "Glow"];

const HEAD: &str = "LEGEND
Player = Hero or Twin
Box = Crate or Barrel
Solid = Player or Wall or Box
Light = Spark or Glow
. = Background
# = Wall
P = Hero
* = Crate
B = Barrel
O = Target
_ = Plate
G = Gem
S = Spark
SOUNDS
COLLISIONLAYERS
Background
Target, Plate
Gem
Hero, Twin, Wall, Crate, Barrel
Spark, Glow
RULES";

pub const PUSH: &str = "[ > Player | Box ] -> [ > Player | > Box ]";

const MECHANICS: &[&str] = &[
    "[ > Box | Box ] -> [ > Box | > Box ]",
    "[ < Player | Crate ] -> [ < Player | < Crate ]",
    "[ > Player | Crate | no Solid ] -> [ | Player | Crate ]",
    "[ > Player | Crate | no Target ] -> [ > Player | > Crate | ]",
    "[ > Player | ... | Crate ] -> [ > Player | ... | > Crate ]",
    "[ > Player | Wall | no Solid ] -> [ | Wall | Player ]",
    "[ action Player ] [ Crate ] -> [ Crate ] [ Player ]",
    "[ action Player | no Solid ] -> [ Player | Crate ]",
    "[ moving Player ] [ Barrel ] -> [ moving Player ] [ moving Barrel ]",
    "rigid [ > Player | Box ] -> [ > Player | > Box ]\n+ rigid [ moving Box | Box ] -> [ moving Box | moving Box ]",
    "late [ Crate | Wall ] -> [ Crate | ]",
    "late [ Player Plate ] [ Wall ] -> [ Player Plate ] [ ]",
    "late [ Gem ] -> [ Gem Wall ]\nlate [ Box Plate ] [ Gem Wall ] -> [ Box Plate ] [ Gem ]",
    "late [ Crate Plate ] -> [ ]",
    "late [ Crate Target ] -> [ Barrel Target ]\nlate [ Barrel no Target ] -> [ Crate ]",
    "late [ Player Gem ] -> [ Player ]",
    "late [ Player Gem ] -> win",
    "late [ Player Plate ] -> cancel",
    "late [ Player Plate ] -> restart",
    "late [ Player Gem ] -> checkpoint",
    "late down [ Crate | no Solid ] -> [ | Crate ] again",
    "[ stationary Barrel ] -> [ down Barrel ]",
    "[ left Player ] -> [ left Twin ]\n[ right Player ] -> [ right Hero ]",
    "right [ left Player Plate ] -> [ Player Plate ]",
    "[ > Player ] -> [ > Player Spark ]",
    "[ Glow ] -> [ ] again\n[ Spark ] -> [ Glow ] again",
    "[ action Player no Light ] -> [ Player Spark ] again",
    "[ > Player | Light ] -> [ Player | Light ]",
    "[ Spark ] -> [ Spark no Box ]",
    "startloop\n[ Spark ] -> [ action Glow ]\n[ action Glow ] -> [ Spark ]\nendloop",
];

/// Rules that draw random numbers. Some can affect a win, and some only look as if they could.
pub const CHANCES: &[&str] = &[
    "[ Target ] -> [ Target random Light ]",
    "[ stationary Light ] -> [ randomdir Light ]",
    "[ action Player ] [ Box ] -> [ Player ] [ random Box ]",
    "[ > Player | Barrel ] -> [ > Player | randomdir Barrel ]",
    "random [ > Player | Crate ] -> [ > Player | > Crate ]",
    "random late [ Player Plate ] [ Gem ] -> [ Player Plate ] [ ] again",
    "random [ action Player ] [ Wall ] -> [ Player ] [ ]",
];

const CONDITIONS: &[&str] = &[
    "all Target on Box",
    "all Target on Box",
    "all Box on Target",
    "all Crate on Target",
    "all Target on Crate",
    "some Crate on Target",
    "some Player on Target",
    "all Player on Target",
    "no Crate",
    "no Gem",
    "no Box on Plate\nsome Player on Target",
    "all Player on Target\nno Spark",
    "some Barrel",
    "",
];

#[derive(Clone, Debug)]
pub struct Game {
    pub prelude: Vec<&'static str>,
    pub rules: Vec<String>,
    pub conditions: &'static str,
    pub rows: Vec<Vec<char>>,
}

impl Game {
    pub fn generate(rng: &mut Rng) -> Self {
        let options = ["noaction", "run_rules_on_level_start", "require_player_movement"];
        let mut rules: Vec<_> = (0..rng.usize(..4)).map(|_| rule(rng)).collect();
        if rng.usize(..5) > 0 {
            rules.insert(rng.usize(..=rules.len()), PUSH.to_owned());
        }
        let (width, height) = (rng.usize(3..6), rng.usize(3..5));
        let mut cells = vec!['.'; width * height];
        let mut places: Vec<_> = (0..cells.len()).collect();
        rng.shuffle(&mut places);
        let extras: Vec<_> = ["#", "#", "*O", "BO", "_", "G", "S"].into_iter().filter(|_| rng.bool()).collect();
        for (place, character) in places.into_iter().zip("P*O".chars().chain(extras.concat().chars())) {
            cells[place] = character;
        }
        Self {
            prelude: options.into_iter().filter(|_| rng.usize(..4) == 0).collect(),
            rules,
            conditions: pick(rng, CONDITIONS),
            rows: cells.chunks(width).map(<[char]>::to_vec).collect(),
        }
    }

    pub fn text(&self) -> String {
        let objects = ["Background"].iter().chain(&OBJECTS).map(|name| format!("{name}\nred\n\n"));
        let rows: Vec<String> = self.rows.iter().map(String::from_iter).collect();
        format!(
            "{}\nOBJECTS\n\n{}{HEAD}\n{}\nWINCONDITIONS\n{}\nLEVELS\n{}\n",
            self.prelude.join("\n"),
            String::from_iter(objects),
            self.rules.join("\n"),
            self.conditions,
            rows.join("\n")
        )
    }

    /// Absent if the game does not compile, as one with an arbitrary rule may not.
    pub fn puzzle(&self) -> Option<ScriptPuzzle> {
        puzzle_of(&self.text())
    }
}

/// The first level of a game. Absent if the game does not load.
pub fn puzzle_of(text: &str) -> Option<ScriptPuzzle> {
    let file = ScriptFile::parse(Arc::new(Source::new("a.pz", text)), None);
    let program = Program::compile(&file.syntax, None, &Default::default());
    let has_errors =
        program.findings(&file.syntax).chain(file.syntax.findings.clone()).any(|finding| finding.is_load_error());
    (!has_errors).then(|| ScriptPuzzle::new(CompiledGame::new(program), file.level(0).board()))
}

pub fn pick(rng: &mut Rng, choices: &[&'static str]) -> &'static str {
    choices[rng.usize(..choices.len())]
}

fn rule(rng: &mut Rng) -> String {
    if rng.bool() {
        return pick(rng, MECHANICS).to_owned();
    }
    let is_late = rng.usize(..3) == 0;
    let mut sides = [String::new(), String::new()];
    for _ in 0..1 + usize::from(rng.usize(..4) == 0) {
        let cells: Vec<_> = (0..rng.usize(1..4)).map(|_| cell(rng, is_late)).collect();
        for (index, side) in sides.iter_mut().enumerate() {
            *side += &format!("[ {} ] ", Vec::from_iter(cells.iter().map(|cell| cell[index].as_str())).join(" | "));
        }
    }
    let direction = pick(rng, &["", "", "down", "horizontal"]);
    let command = pick(rng, &["", "", "", "", "", "again", "again", "cancel"]);
    format!("{} {direction} {}-> {}{command}", if is_late { "late" } else { "" }, sides[0], sides[1])
}

/// What a cell of an arbitrary rule holds before and after. Each term is from a layer of its own.
fn cell(rng: &mut Rng, is_late: bool) -> [String; 2] {
    let layers: [&[_]; 4] = [
        &["Hero", "Hero", "Twin", "Wall", "Crate", "Crate", "Barrel"],
        &["Target", "Plate"],
        &["Gem"],
        &["Spark", "Glow"],
    ];
    let modifiers: &[_] =
        if is_late { &["", "", "no"] } else { &["", "", "", "no", ">", ">", "<", "stationary", "action"] };
    let mut sides = [String::new(), String::new()];
    for (layer, objects) in layers.into_iter().enumerate() {
        if rng.usize(..4) >= if layer == 0 { 3 } else { 1 } {
            continue;
        }
        let (modifier, object) = (pick(rng, modifiers), pick(rng, objects));
        let before = if rng.usize(..5) == 0 { String::new() } else { format!("{modifier} {object} ") };
        sides[1] += &match rng.usize(..6) {
            0 => String::new(),
            1 => format!("{} {object} ", pick(rng, modifiers)),
            2 => format!("{} {} ", pick(rng, modifiers), pick(rng, objects)),
            _ => before.clone(),
        };
        sides[0] += &before;
    }
    sides
}
