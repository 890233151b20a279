//! A kitchen's figures, for lenses and for the command line.

use serde_json::{Map, Value, json};

use super::hover;
use crate::base::words::{printable, shortened};
use crate::base::{Grid, Spanned};
use crate::games::kitchen::engine::figures::{Axes, ScoreBound};
use crate::games::kitchen::syntax::book::{Book, distinct};
use crate::games::kitchen::syntax::file::KitchenFile;
use crate::games::kitchen::syntax::floor::Floor;
use crate::games::kitchen::syntax::kinds::Terrain;
use crate::model::{Context, Profile, TextMap, entries};

pub fn captions(file: &KitchenFile, context: &Context) -> Vec<Spanned<Option<String>>> {
    let order_caption = context.before.as_ref().map(|_| match context.before::<KitchenFile>().next() {
        Some(before) => rising_axes_caption(file, before),
        None => Some("first level of the campaign".to_owned()),
    });
    let captions =
        [("order", order_caption), ("grid", Some(file.floor.as_ref().map(describe_reachable_floor)))].into_iter();
    captions.filter_map(|(key, text)| Some(Spanned { value: text?, range: file.tree.entry(key)?.key.range })).collect()
}

/// The caption that names the axes on which a level is harder than the one before it.
fn rising_axes_caption(file: &KitchenFile, before: &KitchenFile) -> Option<String> {
    let id = printable(&shortened(&before.position.id));
    let rising = Axes::of(file)?.above(Axes::of(before)?);
    Some(if rising.is_empty() {
        format!("no axis is above {id}")
    } else {
        format!("above {id} in {}", rising.join(" · "))
    })
}

pub fn profile(file: &KitchenFile, book: Option<&Book>) -> Profile {
    let text = |key| file.tree.text_of(key);
    let axes = Axes::of(file);
    let floor = file.floor.as_ref();
    let orders = &file.orders;
    let recipes = distinct(&orders.pool).into_iter().map(|id| {
        let recipe = book.and_then(|book| book.recipe(&id.value));
        json!({
            "id": id.value,
            "name": recipe.map(|recipe| &recipe.name),
            "base_score": recipe.map(|recipe| recipe.base_score),
            "minimum_time": recipe.map(|recipe| recipe.minimum_time()),
            "stations": recipe.map(|recipe| Vec::from_iter(recipe.stations().iter().map(|kind| kind.value.name()))),
            "ingredients": recipe.map(|recipe| Vec::from_iter(recipe.ingredients.iter().map(|item| &item.kind.value))),
        })
    });
    let facts = json!({
        "blurb": text("blurb"),
        "width": file.rows.width,
        "height": file.rows.rows.len(),
        "time_limit": file.time_limit,
        "target_score": file.target_score,
        "score_bound": book.and_then(|book| ScoreBound::of(file, book)).map(|bound| bound.score()),
        "orders": {
            "concurrent": orders.concurrent,
            "spawn_interval": orders.spawn_interval,
            "deadline": orders.deadline,
            "penalty": orders.penalty,
        },
        "station_limits": Map::from_iter(file.limits.map(|(key, limit)| (key.to_owned(), limit.into()))),
        "spawns": file.spawns.len(),
        "stations": tally(floor.iter().flat_map(|floor| &floor.stations).map(|station| station.kind.name())),
        "hazards": tally(file.hazards.iter().filter_map(|hazard| Some(hazard.kind?.name()))),
        "reachable_floor": floor.map(Floor::reachable_share).map(|(reachable, all)| json!({"reachable": reachable, "total": all})),
        "recipes": recipes.collect::<Vec<_>>(),
    });
    Profile {
        name: text("name").map(str::to_owned),
        difficulty: file.difficulty.into(),
        axes: Axes::NAMES
            .iter()
            .enumerate()
            .map(|(axis, &name)| (name.to_owned(), axes.map(|axes| axes.0[axis]).into()))
            .collect(),
        facts: entries(facts),
        grids: [TextMap::as_written(file.rows.lines())].into_iter().chain(floor.map(terrain)).collect(),
        wording: vec![
            ("reachable_floor", Vec::from_iter(floor.map(describe_reachable_floor))),
            ("recipes", distinct(&orders.pool).into_iter().flat_map(|id| recipe_lines(book, id)).collect()),
        ],
        footnote: floor
            .map(Floor::reachable_share)
            .map(|(reachable, all)| format!("reachable floor: {reachable}/{all}")),
    }
}

fn describe_reachable_floor(floor: &Floor) -> String {
    let (reachable, all) = floor.reachable_share();
    format!("{reachable}/{all} floor cells reachable ({}%)", 100 * reachable / all.max(1))
}

fn recipe_lines(book: Option<&Book>, id: &Spanned<String>) -> Vec<String> {
    let text =
        book.and_then(|book| hover::recipe(book, id)).map_or_else(|| id.value.clone(), |(_, markup)| markup.plain);
    let lines = text.lines().filter(|line| !line.is_empty()).enumerate();
    lines.map(|(index, line)| format!("{}{line}", if index == 0 { "" } else { "  " })).collect()
}

fn tally(names: impl Iterator<Item = &'static str>) -> Map<String, Value> {
    let mut counts = std::collections::BTreeMap::new();
    names.for_each(|name| *counts.entry(name).or_insert(0) += 1);
    counts.into_iter().map(|(name, count)| (name.to_owned(), count.into())).collect()
}

fn terrain(floor: &Floor) -> TextMap {
    let marks = Grid::from_fn(floor.terrain.width(), floor.terrain.height(), |pos| match floor.terrain[pos] {
        Terrain::Floor if floor.is_reachable(pos) => '.',
        Terrain::Floor => '?',
        _ => '#',
    });
    TextMap {
        key: "terrain",
        title: "terrain (. reachable floor, ? floor that is cut off, # blocking)",
        rows: marks.lines(),
    }
}
