//! Levels as JSON for any engine. The doc comments here are the descriptions in its published schema.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Map, Value};

use crate::base::json::tidy_json;
use crate::base::{Object, Pos};
use crate::ide::LevelRef;
use crate::model::{ExportedLevel, Sprite};

const FORMAT: &str = "levelsmith-levels";
/// It rises only if a key goes or changes its meaning.
const VERSION: u32 = 1;

/// Levels that levelsmith exported. Later releases may add keys, so pass over those that you do not know.
#[derive(JsonSchema, Serialize)]
#[schemars(title = "levelsmith levels")]
struct Levels {
    #[schemars(extend("const" = FORMAT))]
    format: &'static str,
    #[schemars(extend("const" = VERSION))]
    version: u32,
    /// In the order of play.
    levels: Vec<Level>,
}

#[derive(JsonSchema, Serialize)]
struct Level {
    /// The file that it came from.
    file: String,
    /// `ice`, `kitchen` or `puzzlescript`.
    game: &'static str,
    /// Its id, or its number in a PuzzleScript game.
    id: String,
    /// The title that players see. A PuzzleScript level has that of its game.
    name: Option<String>,
    /// Its place in its campaign.
    order: Option<i64>,
    width: usize,
    height: usize,
    /// Its rows in the characters of `legend`.
    grid: Vec<String>,
    /// The objects that each character of `grid` stands for, the lowest first.
    legend: BTreeMap<String, Vec<String>>,
    /// The same with the legend resolved: `board[y][x]` lists a cell's objects in lower case, the lowest first.
    board: Vec<Vec<Vec<String>>>,
    /// The par in its file, or else `shortest`.
    par: Option<usize>,
    /// Moves that win: `U`, `D`, `L`, `R`, `X` for action, and `.` for a tick of the clock.
    solution: Option<String>,
    /// The length of the shortest solution, if that is proven.
    shortest: Option<usize>,
    /// `solved`, `unsolvable` (proven) or `unknown`. It is null for a kitchen.
    status: Option<&'static str>,
    /// What is particular to its game, such as `health` and `warps`, or `stations` and `recipes`.
    properties: Map<String, Value>,
}

/// The JSON Schema of the format.
pub fn export_schema() -> Value {
    let generator = schemars::generate::SchemaSettings::draft07().for_serialize().into_generator();
    generator.into_root_schema_for::<Levels>().into()
}

pub fn write(levels: &[LevelRef<'_>], exported: &[ExportedLevel<'_>], shown: &dyn Fn(&Path) -> String) -> String {
    let levels = levels.iter().zip(exported).filter_map(|(&level, exported)| describe(level, exported, shown));
    tidy_json(&serde_json::json!(Levels { format: FORMAT, version: VERSION, levels: levels.collect() }))
}

fn describe(level: LevelRef<'_>, exported: &ExportedLevel<'_>, shown: &dyn Fn(&Path) -> String) -> Option<Level> {
    let analysis = level.analysis;
    let (board, sprites) = (level.grid().board()?, level.grid().sprites());
    let names = |objects: &[Object]| Sprite::stacked_names(objects, &sprites);
    let characters = level.grid().characters()?;
    let mut seen = BTreeSet::new();
    let first_uses = characters.iter().filter(|&(_, &character)| seen.insert(character));
    let legend = first_uses.map(|(pos, character): (Pos, _)| (character.to_string(), names(board.at(pos)))).collect();
    let status = match level.outcome() {
        _ if exported.moves.is_some() => Some("solved"),
        Some(outcome) => Some(outcome.verdict.name()),
        None => level.puzzle().map(|_| "unknown"),
    };
    Some(Level {
        file: shown(&analysis.source().path),
        game: analysis.game()?.name(),
        id: level.id().to_owned(),
        name: level.title().map(str::to_owned),
        order: analysis.document.campaign_position().and_then(|position| position.order),
        width: characters.width(),
        height: characters.height(),
        grid: characters.lines(),
        legend,
        board: board.map(names).rows().map(<[_]>::to_vec).collect(),
        par: level.par().or(exported.shortest()),
        solution: exported.moves.clone(),
        shortest: exported.shortest(),
        status,
        properties: level.properties(&analysis.context),
    })
}
