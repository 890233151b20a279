//! Lints that compare a level with those before it in its campaign.

use crate::base::words::quoted;
use crate::base::{Finding, Pos, declare_lint};
use crate::games::ice::syntax::file::IceFile;
use crate::games::ice::syntax::tile::Tile;
use crate::model::Context;

declare_lint! {
    /// The declared difficulty is lower than that of the level before it in the campaign.
    ///
    /// Reorder the levels, unless this one is meant as a breather.
    DIFFICULTY_ORDER: Hint;

    /// This is at least the third level in a row with its goal in a corner.
    ///
    /// The corners are those of the smallest box around the cells that are not wall.
    GOAL_VARIETY: Hint;
}

pub fn check(file: &IceFile, context: &Context) -> impl Iterator<Item = Finding> {
    difficulty_order(file, context).into_iter().chain(goal_variety(file, context))
}

fn difficulty_order(file: &IceFile, context: &Context) -> Option<Finding> {
    let before = context.before::<IceFile>().next()?;
    let (own, earlier) = file.difficulty.zip(before.difficulty).filter(|(own, earlier)| own < earlier)?;
    let message =
        format!("this level is {}, but {} before it is {}", own.name(), quoted(&before.position.id), earlier.name());
    let finding = Finding::new(&DIFFICULTY_ORDER, file.range_of("difficulty"), message);
    Some(finding.related_in(&before.source, before.range_of("difficulty"), "the level before"))
}

fn goal_variety(file: &IceFile, context: &Context) -> Option<Finding> {
    let earlier: Vec<_> = context.before::<IceFile>().map_while(|level| Some((level, corner_goal(level)?))).collect();
    if earlier.len() != 2 {
        return None;
    }
    let goal = corner_goal(file)?;
    let finding =
        file.rows.finding_at(&GOAL_VARIETY, goal, "three levels in a row have their goal in a corner; move one");
    Some(earlier.into_iter().fold(finding, |finding, (level, goal)| {
        finding.related_in(&level.source, level.rows.range_of(goal), "also in a corner")
    }))
}

fn corner_goal(file: &IceFile) -> Option<Pos> {
    let level = file.level()?;
    let is_outermost = |coordinate: fn(Pos) -> usize| {
        let open = || level.grid.iter().filter(|&(_, &tile)| tile != Tile::Wall).map(|(pos, _)| coordinate(pos));
        [open().min(), open().max()].contains(&Some(coordinate(level.goal)))
    };
    (is_outermost(|pos| pos.x) && is_outermost(|pos| pos.y)).then_some(level.goal)
}
