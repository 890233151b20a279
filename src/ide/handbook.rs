//! A game's rules, tiles and requirements, from the tables behind hovers and `explain`.

use serde::Serialize;
use serde_json::Value;

use super::{Error, LevelRef};
use crate::base::words::{list, quoted};
use crate::base::{Lint, LintKind};
use crate::model::{DifficultyGuide, Game, Handbook, Sprite, Term};

#[derive(Serialize)]
pub struct GameRules {
    game: &'static str,
    summary: &'static str,
    tiles: Vec<Term>,
    terms: Vec<Term>,
    /// The JSON Schema of a level, with the meaning of each key.
    #[serde(skip_serializing_if = "Option::is_none")]
    schema: Option<Value>,
    example: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    example_recipes: Option<&'static str>,
    rules: Vec<RulePage>,
}

#[derive(Serialize)]
struct RulePage {
    rule: &'static str,
    severity: &'static str,
    description: String,
}

#[derive(Serialize)]
pub struct TileTypes {
    game: &'static str,
    tiles: Vec<Term>,
    /// The characters of one file.
    #[serde(skip_serializing_if = "Option::is_none")]
    legend: Option<Vec<LegendEntry>>,
}

#[derive(Serialize)]
pub struct LegendEntry {
    character: char,
    name: String,
    objects: Vec<String>,
}

#[derive(Serialize)]
pub struct LevelRequirements {
    game: &'static str,
    min_side: usize,
    max_side: usize,
    difficulties: Vec<DifficultyGuide>,
    /// The rules that a level which loads can break.
    rules: Vec<RulePage>,
}

fn handbook(game: &dyn Game) -> Result<Handbook, Error> {
    game.handbook().ok_or_else(|| Error::BadInput(format!("{} is no game with levels", game.name())))
}

fn pages(game: &dyn Game, is_wanted: impl Fn(LintKind) -> bool) -> Vec<RulePage> {
    let page = |lint: &&Lint| RulePage { rule: lint.id, severity: lint.kind.name(), description: lint.page() };
    game.lints().iter().filter(|lint| is_wanted(lint.kind)).map(page).collect()
}

pub fn game_rules(game: &dyn Game) -> Result<GameRules, Error> {
    let Handbook { summary, tiles, terms, example, example_book, .. } = handbook(game)?;
    let (schema, rules) = (game.schema().map(|schema| schema.to_json()), pages(game, |_| true));
    Ok(GameRules { game: game.name(), summary, tiles, terms, schema, example, example_recipes: example_book, rules })
}

/// With a level, the answer adds the legend of its file.
pub fn tile_types(game: &dyn Game, level: Option<LevelRef<'_>>) -> Result<TileTypes, Error> {
    Ok(TileTypes { game: game.name(), tiles: handbook(game)?.tiles, legend: level.map(legend) })
}

/// The characters that a level can be written in.
pub fn legend(level: LevelRef<'_>) -> Vec<LegendEntry> {
    let sprites = level.grid().sprites();
    let palette = level.grid().scene(None, None).into_iter().flat_map(|scene| scene.palette);
    let entries = palette.map(|brush| {
        let objects = Sprite::stacked_names(&brush.objects, &sprites);
        LegendEntry { character: brush.character, name: brush.name, objects }
    });
    entries.collect()
}

/// What a level has to meet, at one difficulty or at each.
pub fn level_requirements(game: &dyn Game, difficulty: Option<&str>) -> Result<LevelRequirements, Error> {
    let Handbook { sides: [min_side, max_side], mut difficulties, .. } = handbook(game)?;
    if let Some(wanted) = difficulty {
        let known = list(difficulties.iter().map(|known| known.name), "or");
        difficulties.retain(|known| known.name.eq_ignore_ascii_case(wanted));
        if difficulties.is_empty() {
            let known = if known.is_empty() { "it has none by name".to_owned() } else { format!("it has {known}") };
            return Err(Error::BadInput(format!("{} is no difficulty of {}; {known}", quoted(wanted), game.name())));
        }
    }
    let rules = pages(game, |kind| matches!(kind, LintKind::Error | LintKind::Warning));
    Ok(LevelRequirements { game: game.name(), min_side, max_side, difficulties, rules })
}
