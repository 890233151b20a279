//! A first draft of a level, built around the book's first recipe.

use crate::base::words::quoted;
use crate::base::{Grid, Pos, Refusal};
use crate::games::kitchen::engine::figures::{ScoreBound, order_pressure};
use crate::games::kitchen::syntax::book::{Book, Recipe};
use crate::games::kitchen::syntax::file::KitchenFile;
use crate::games::kitchen::syntax::kinds::StationKind;
use crate::games::kitchen::syntax::schema::LARGEST_SIDE;
use crate::model::{Context, NewLevel, NewLevelOptions};
use crate::yaml::Style;
use crate::yaml::edit::scalar;

/// Writes a new level. Its order pressure and travel are above those of the level before, so that the campaign keeps
/// getting harder.
pub fn new_level(options: &NewLevelOptions, context: &Context) -> Result<NewLevel, Refusal> {
    if options.difficulty.is_some() || options.archetype.is_some() || options.size.is_some() {
        return Err("--difficulty, --archetype and --size are for ice levels".into());
    }
    let book: &Book =
        context.book().ok_or("a kitchen level needs a recipe book, and the levels folder has no recipes.yaml")?;
    let (id, recipe) = book
        .entries
        .first()
        .and_then(|entry| Some((&entry.key.value, entry.recipe.as_ref()?)))
        .ok_or("the recipe book does not load")?;
    if recipe.base_score == 0 {
        return Err(
            format!("the first recipe, {}, is worth 0 points, so no target score could be met", quoted(id)).into()
        );
    }
    let before = context.before::<KitchenFile>().next();
    let least_travel = before.and_then(|level| level.floor.as_ref()?.travel).map_or(0, |travel| travel as usize + 1);
    let plan = FloorPlan::new(recipe, least_travel)?;
    let mut bound = ScoreBound {
        time_limit: 0.0,
        mean_time: recipe.minimum_time(),
        mean_score: recipe.base_score as f64,
        travel: plan.travel(),
    };
    // Allow time for at least three dishes, so that even a dish worth a single point can reach a target of 1.
    bound.time_limit = (bound.seconds_per_dish() * 3.5 / 30.0).ceil().max(4.0) * 30.0;
    let pressure = before.and_then(order_pressure).unwrap_or(0.0);
    let hardest =
        options.campaign.iter().filter_map(|level| level.syntax().downcast_ref::<KitchenFile>()?.difficulty).max();
    let [(x, top), (_, bottom)] = plan.spawns.map(|spawn| (spawn.x, spawn.y));
    let rows: String =
        plan.grid.lines().iter().map(|row| format!("  - {}\n", scalar(row, Style::DoubleQuoted))).collect();
    let tiles: String =
        plan.legend.iter().map(|(character, tile)| format!("  \"{character}\": {{{tile}}}\n")).collect();
    let text = format!(
        "id: {}\nname: {}\norder: {}\ndifficulty: {}\ntime_limit: {}\ntarget_score: {}\ngrid:\n{rows}tiles:\n{tiles}\
         spawns: [[{x}, {top}], [{x}, {bottom}]]\norders:\n  pool: [{}]\n  concurrent: {}\n  spawn_interval: [12, 18]\n  deadline: {}\n",
        scalar(&options.id, Style::Plain),
        scalar(&options.title(), Style::Plain),
        options.order,
        hardest.map_or(1, |hardest| (hardest + 1).min(10)),
        bound.time_limit,
        bound.highest(0.35).max(1),
        scalar(id, Style::Plain),
        ((pressure * 15.0 + 1e-6) as i64).saturating_add(1).max(2),
        (bound.time_limit / 2.0).round(),
    );
    Ok(NewLevel { file_name: format!("{}.yaml", options.id), text })
}

/// The layout of a new kitchen: one room with the stations along its top, the cooks at its left end and the window at
/// its right.
struct FloorPlan {
    grid: Grid<char>,
    legend: Vec<(char, String)>,
    spawns: [Pos; 2],
    window: Pos,
}

impl FloorPlan {
    fn new(recipe: &Recipe, least_travel: usize) -> Result<Self, Refusal> {
        let stations = stations(recipe);
        let width = (2 * stations.len() + 1).max(least_travel + 3).clamp(9, LARGEST_SIDE);
        let per_row = (width - 1) / 2;
        let height = stations.len().div_ceil(per_row).max(1) + 4;
        if height > LARGEST_SIDE {
            return Err("the first recipe has more ingredients than a kitchen has room for".into());
        }
        let is_wall = |pos: Pos| pos.x == 0 || pos.y == 0 || pos.x == width - 1 || pos.y == height - 1;
        let mut grid = Grid::from_fn(width, height, |pos| if is_wall(pos) { '#' } else { '.' });
        let window = Pos::new(width - 2, height - 2);
        grid[window] = 'V';
        let fixed = [('.', "kind: floor"), ('#', "kind: wall"), ('V', "kind: floor, station: serve")];
        let mut legend = Vec::from(fixed.map(|(character, tile)| (character, tile.to_owned())));
        for (index, (initial, tile)) in stations.into_iter().enumerate() {
            let mut letters = std::iter::once(initial)
                .chain('a'..='z')
                .chain('A'..='Z')
                .chain(('À'..).filter(|letter| letter.is_alphabetic()));
            let character = letters.find(|letter| legend.iter().all(|(taken, _)| taken != letter)).unwrap_or(initial);
            grid[Pos::new(1 + index % per_row * 2, 1 + index / per_row)] = character;
            legend.push((character, format!("kind: floor, station: {tile}")));
        }
        Ok(Self { grid, legend, spawns: [Pos::new(1, height - 3), Pos::new(1, height - 2)], window })
    }

    fn travel(&self) -> f64 {
        self.spawns.iter().map(|spawn| spawn.manhattan(self.window) as f64).sum::<f64>() / 2.0
    }
}

/// Each station that a recipe needs besides the window: the letter that would suit it, and its legend text.
fn stations(recipe: &Recipe) -> Vec<(char, String)> {
    let kinds: Vec<_> = recipe.stations().iter().map(|kind| kind.value).collect();
    let mut items = recipe.raw_items();
    if items.is_empty() && kinds.contains(&StationKind::SpawnShelf) {
        items.extend(recipe.ingredients.first().map(|ingredient| &ingredient.kind));
    }
    let initial = |name: &str| name.chars().next().unwrap_or('a');
    let shelves = items
        .into_iter()
        .map(|item| (initial(&item.value), format!("spawn_shelf, item: {}", scalar(&item.value, Style::Plain))));
    let others = kinds.into_iter().filter(|kind| !matches!(kind, StationKind::SpawnShelf | StationKind::Serve));
    shelves.chain(others.map(|kind| (initial(kind.name()).to_ascii_uppercase(), kind.name().to_owned()))).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use serde_json::{Value, json};

    use super::*;
    use crate::games::kitchen::fixture::{context, level};
    use crate::games::kitchen::syntax::kinds::{FORMS, STATIONS};

    fn any_recipe() -> impl Strategy<Value = Value> {
        let ingredient = ("[a-c]{1,4}|no|on|null", prop::sample::select(vec!["raw", "raw", FORMS[1].name]));
        let step = (0..STATIONS.len(), prop_oneof![0.0..30.0, 0.0..1e9]);
        let score = prop_oneof![0..4_i64, 0..1_000_000_i64];
        (prop::collection::vec(ingredient, 1..90), prop::collection::vec(step, 1..8), score).prop_map(|(ingredients, steps, score)| {
            let ingredients: Vec<_> = ingredients.iter().map(|(kind, form)| json!({"kind": kind, "form": form})).collect();
            let steps: Vec<_> = steps.iter().map(|&(station, seconds)| json!({"kind": "cook", "station": STATIONS[station].name, "seconds": seconds})).collect();
            json!({"name": "Dish", "base_score": score, "ingredients": ingredients, "steps": steps})
        })
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(100))]

        #[test]
        fn any_valid_book_gives_clean_levels_or_a_reason(mut recipe in any_recipe(), id in "[a-z]{1,3}|yes|1|a, b: #é") {
            recipe["id"] = id.as_str().into();
            let mut context = context(&json!({"recipes": {id: recipe}}).to_string());
            let mut campaign = Vec::new();
            for order in 1..=4 {
                let options = NewLevelOptions { id: format!("level{order}"), order, campaign: campaign.clone(), ..NewLevelOptions::default() };
                let made = new_level(&options, &context);
                prop_assert_eq!(made.as_ref().is_err_and(|reason| reason.to_string().contains("0 points")), recipe["base_score"] == 0);
                let Ok(NewLevel { file_name, text }) = made else { break };
                let level = level(&file_name, &text);
                let own = level.findings(&Context { before: None, ..context.clone() });
                prop_assert!(own.is_empty(), "{text}{own:?}");
                campaign.push(level.clone());
                context.before = Some(vec![level]);
            }
        }
    }
}
