//! What a cell, a recipe or a figure means in this kitchen.

use crate::base::words::{count, decimal, list};
use crate::base::{Markup, Pos, Spanned, TextRange};
use crate::games::kitchen::engine::figures::{ScoreBound, WALKING_SPEED};
use crate::games::kitchen::syntax::book::{Book, Recipe};
use crate::games::kitchen::syntax::file::KitchenFile;
use crate::games::kitchen::syntax::kinds::{STATIONS, TERRAINS, Terrain};
use crate::games::kitchen::syntax::schema::LEVEL_SCHEMA;

pub fn hover(file: &KitchenFile, offset: usize, book: Option<&Book>) -> Option<(TextRange, Markup)> {
    if let Some((pos, written)) = file.rows.cell_at(offset) {
        return Some((written.range, cell(file, pos)?));
    }
    if let Some(id) = file.orders.pool.iter().find(|id| id.range.contains(offset)) {
        return recipe(book?, id);
    }
    if let Some(id) = file.hazards.iter().flat_map(|hazard| &hazard.station).find(|id| id.range.contains(offset)) {
        return Some((id.range, cell(file, file.floor.as_ref()?.station(&id.value)?.pos)?));
    }
    if let Some(point) = file.points().find(|point| point.range.contains(offset)) {
        return Some((point.range, cell(file, point.pos())?));
    }
    let target = file.tree.entry("target_score").map(|entry| entry.range()).filter(|range| range.contains(offset));
    let bound = target.and_then(|range| Some((range, bound(file, &ScoreBound::of(file, book?)?)?)));
    bound.or_else(|| LEVEL_SCHEMA.describe_at(&file.tree, offset))
}

fn cell(file: &KitchenFile, pos: Pos) -> Option<Markup> {
    let tile = file.legend.tile(file.rows.cell(pos)?.character)?;
    let ground = format!("{} at {pos}", tile.terrain.name());
    let station = file.floor.as_ref().and_then(|floor| floor.station_at(pos));
    let mut markup = match tile.station {
        Some(kind) => {
            let title = station.map_or(kind.name(), |station| &station.id);
            Markup::titled(title, &format!("{} on {ground}", kind.name())).prose(STATIONS[kind as usize].doc)
        }
        None => Markup::titled(tile.terrain.name(), &pos.to_string()).prose(TERRAINS[tile.terrain as usize].doc),
    };
    if let Some(item) = &tile.item {
        markup = markup.text(format!("Item: {}.", item.value));
    }
    Some(match file.floor.as_ref().map(|floor| floor.steps[pos]) {
        Some(Some(0)) => markup.text("A cook spawns here."),
        Some(Some(steps)) => markup.text(format!("{} from the nearest spawn.", count(steps, "step"))),
        Some(None) if tile.terrain == Terrain::Floor || tile.station.is_some() => {
            markup.text("Cut off: no cook can walk here.")
        }
        _ => markup,
    })
}

pub fn recipe(book: &Book, id: &Spanned<String>) -> Option<(TextRange, Markup)> {
    let recipe = book.recipe(&id.value)?;
    let ingredients =
        recipe.ingredients.iter().map(|item| format!("{} {} {}", item.count, item.form.name(), item.kind.value));
    let plate = recipe.requires_plating.then(|| "a plate".to_owned());
    let steps = recipe.steps.iter().map(|step| {
        format!("{:<5} at {:<11} {:>4} s", step.kind.name(), step.station.value.name(), decimal(step.seconds))
    });
    let markup = Markup::titled(&recipe.name, &format!("{} · {}", id.value, count(recipe.base_score, "point")))
        .text(format!("Needs {}.", list(ingredients.chain(plate), "and")))
        .picture(steps)
        .text(format!(
            "Minimum time: {} s, of which {} s is handling.",
            decimal(recipe.minimum_time()),
            Recipe::HANDLING_SECONDS
        ));
    Some((id.range, markup))
}

fn bound(file: &KitchenFile, bound: &ScoreBound) -> Option<Markup> {
    let [time, travel, dish, limit, dishes, points, score] = [
        bound.mean_time,
        bound.travel,
        bound.seconds_per_dish(),
        bound.time_limit,
        bound.dishes(),
        bound.mean_score,
        bound.score(),
    ]
    .map(decimal);
    let share =
        if bound.score() > 0.0 { file.target_score.map(|target| 100.0 * target as f64 / bound.score()) } else { None };
    let note =
        share.map_or_else(|| format!("the bound is {score}"), |share| format!("{share:.0}% of the bound of {score}"));
    let sums = [
        format!("a dish  {time} s of work + 2 × {travel} steps / {WALKING_SPEED} = {dish} s"),
        format!("dishes  {limit} s / {dish} s, rounded down = {dishes}"),
        format!("bound   {dishes} × {points} points = {score}"),
    ];
    let [easy, most] = [ScoreBound::DEMANDING, ScoreBound::IMPLAUSIBLE].map(|share| bound.highest(share));
    let markup =
        Markup::titled("target_score", &note).prose(LEVEL_SCHEMA.root.field("target_score")?.doc).picture(sums);
    Some(markup.text(format!("Above {easy} (45%) it is a warning, and above {most} (60%) an error.")))
}
