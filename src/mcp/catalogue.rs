//! The list of tools, each with its name, description, arguments and function.

use std::sync::Arc;

use rmcp::model::{CallToolResult, JsonObject, Tool, ToolAnnotations};
use schemars::JsonSchema;
use serde::de::DeserializeOwned;

use super::tools;
use crate::base::words::{list, quoted};
use crate::ide::Error;
use crate::search::Monitor;

pub type Answer = Result<CallToolResult, Error>;
type Call = dyn Fn(JsonObject, &Arc<Monitor>) -> Answer + Send + Sync;

pub struct Entry {
    pub tool: Tool,
    pub call: Arc<Call>,
}

/// The first five have the names of Ice Puzzle's own tools.
pub fn catalogue() -> Vec<Entry> {
    vec![
        entry(
            "get_game_rules",
            "How a game is played and written: its tiles, its keys or keywords, an example, and every rule that is checked.",
            tools::get_game_rules,
        ),
        entry(
            "get_tile_types",
            "A game's tiles, with their characters and what they do. Given a file's text, also its own legend. \
             A PuzzleScript game has only its own legend, so it needs `text`.",
            tools::get_tile_types,
        ),
        entry(
            "get_level_requirements",
            "What a level has to meet: its size, what each difficulty asks, and the rules that give errors and warnings.",
            tools::get_level_requirements,
        ),
        entry(
            "solve_level",
            "Finds the shortest solution of an ice or PuzzleScript level, or proves that there is none. If the time runs \
             out, the status is `unknown`, or the solution is not `optimal`.",
            tools::solve_level,
        ),
        entry(
            "analyze_difficulty",
            "How hard a level is and what it needs: its figures, a `challenge` score, which mechanics every win uses, idle \
             pieces, dead ends and other routes. For a kitchen, its axes of difficulty.",
            tools::analyze_difficulty,
        ),
        entry(
            "validate_level",
            "Checks a file against every rule, and solves its levels. Each error, warning and hint has a rule id, a line and \
             a column. If `complete` is false, the time ran out and errors may be missing.",
            tools::validate_level,
        ),
        entry(
            "play_moves",
            "Plays moves in an ice or PuzzleScript level, up to the first win or loss, and gives the grid that they lead to. \
             In an ice grid, `@` is the player, `·` ice and `o` a hole.",
            tools::play_moves,
        ),
        entry(
            "suggest_levels",
            "Makes solved variants of an ice or PuzzleScript level, with a preset such as `repair`, `mend`, `harder` or \
             `simplify`. Each result has the level's new `grid`, and the `text` of the whole new file if that is under 64 KiB.",
            tools::suggest_levels,
        ),
        entry(
            "show_level",
            "A level's board in characters, with its legend, its verdict and its figures, and a picture if you ask for one.",
            tools::show_level,
        ),
    ]
}

fn entry<A: DeserializeOwned + JsonSchema + 'static>(
    name: &'static str,
    description: &'static str,
    function: fn(A, &Arc<Monitor>) -> Answer,
) -> Entry {
    let hints = ToolAnnotations::new().read_only(true).open_world(false);
    let tool = Tool::new(name, description, JsonObject::new()).with_input_schema::<A>().with_annotations(hints);
    let schema = tool.input_schema.clone();
    Entry { tool, call: Arc::new(move |arguments, monitor| function(read(arguments, &schema)?, monitor)) }
}

/// The error names the argument that is wrong, which serde alone does not do for a flattened one.
fn read<A: DeserializeOwned>(mut arguments: JsonObject, schema: &JsonObject) -> Result<A, Error> {
    let known =
        Vec::from_iter(schema.get("properties").and_then(|all| all.as_object()).into_iter().flat_map(|all| all.keys()));
    if let Some(unknown) = arguments.keys().find(|key| !known.contains(key)) {
        let known = list(known.into_iter().map(quoted), "and");
        return Err(Error::BadInput(format!("{} is no argument of this tool, which takes {known}", quoted(unknown))));
    }
    arguments.retain(|_, value| !value.is_null());
    let problem = |arguments: &JsonObject| A::deserialize(arguments).err().map(|error| error.to_string());
    A::deserialize(&arguments).map_err(|error| {
        let error = error.to_string();
        let is_cause = |key: &&String| {
            let others =
                arguments.iter().filter(|(other, _)| other != key).map(|(key, value)| (key.clone(), value.clone()));
            !error.starts_with("missing field") && problem(&others.collect()).as_ref() != Some(&error)
        };
        match arguments.keys().filter(|key| *key != "text").chain(arguments.keys()).find(is_cause) {
            Some(key) => Error::BadInput(format!("{} is wrong: {error}", quoted(key))),
            None => Error::BadInput(format!("the arguments are wrong: {error}")),
        }
    })
}
