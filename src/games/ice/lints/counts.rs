//! Lints for the tiles that must occur a set number of times.

use std::collections::BTreeMap;

use crate::base::words::{count, quoted};
use crate::base::{Finding, Fix, Lint, Pos, declare_lint};
use crate::games::ice::syntax::file::IceFile;
use crate::games::ice::syntax::tile::Tile;

declare_lint! {
    /// The grid has no start, or more than one.
    ///
    /// Write exactly one `S`. A quick fix keeps the one that you choose and turns the others to ice.
    START_COUNT: Error;

    /// The grid has no goal, or more than one.
    ///
    /// Write exactly one `G`. A quick fix keeps the one that you choose and turns the others to ice.
    GOAL_COUNT: Error;

    /// A warp character does not occur exactly twice.
    ///
    /// Each of `1` to `9` and `W` is one pair. Use another character for another pair.
    WARP_UNPAIRED: Error;

    /// The grid has more than one plate, or more than one barrier.
    ///
    /// The game allows one of each.
    GATE_COUNT: Error;

    /// The grid has a barrier, but no plate to open it.
    ///
    /// Add a `*`, or use lava for a barrier that should never open.
    BARRIER_WITHOUT_PLATE: Error;
}

/// Of several starts or goals, at most this many get a fix that keeps that one.
const MOST_FIXES: usize = 4;

pub fn check(file: &IceFile) -> Vec<Finding> {
    if file.rows.width == 0 || file.level.is_some() {
        return Vec::new();
    }
    let singles = [exactly_one(file, &START_COUNT, Tile::Start), exactly_one(file, &GOAL_COUNT, Tile::Goal)];
    singles.into_iter().flatten().chain(unpaired_warps(file)).chain(gates(file)).collect()
}

fn exactly_one(file: &IceFile, lint: &'static Lint, tile: Tile) -> Option<Finding> {
    let cells: Vec<_> = file.cells_of(tile).collect();
    let name = tile.name();
    if cells.is_empty() {
        let advice = file.legend.characters(tile).next().map(|character| format!("; write one {}", quoted(character)));
        return Some(Finding::new(
            lint,
            file.rows.key,
            format!("the grid has no {name}{}", advice.unwrap_or_default()),
        ));
    }
    let keep = |&kept: &Pos| {
        Fix::new(
            format!("Keep the {name} at {kept}"),
            file.paint(cells.iter().copied().filter(|&pos| pos != kept), Tile::Ice),
        )
    };
    Some(too_many(file, lint, tile, &cells)?.fixes(cells.iter().take(MOST_FIXES).map(keep)))
}

fn too_many(file: &IceFile, lint: &'static Lint, tile: Tile, cells: &[Pos]) -> Option<Finding> {
    let second = *cells.get(1)?;
    let others = cells.iter().filter(|&&pos| pos != second).map(|&pos| file.rows.range_of(pos));
    let message = format!("the grid has {}; keep one", count(cells.len(), tile.name()));
    Some(
        file.rows
            .finding_at(lint, second, message)
            .detail("count", cells.len())
            .related(others, &format!("another {}", tile.name())),
    )
}

fn unpaired_warps(file: &IceFile) -> Vec<Finding> {
    let mut ends: BTreeMap<char, Vec<Pos>> = BTreeMap::new();
    for pos in file.cells_of(Tile::Warp) {
        ends.entry(file.rows.rows[pos.y].cells[pos.x].character).or_default().push(pos);
    }
    let report = |(character, cells): (char, Vec<Pos>)| {
        if cells.len() == 2 {
            return None;
        }
        let (&last, others) = cells.split_last()?;
        let problem = match cells.len() {
            1 => "has no partner; write it a second time".to_owned(),
            ends => format!("occurs {ends} times; each character is one pair"),
        };
        let finding = file.rows.finding_at(&WARP_UNPAIRED, last, format!("the warp {} {problem}", quoted(character)));
        Some(finding.related(others.iter().map(|&pos| file.rows.range_of(pos)), "the same warp"))
    };
    ends.into_iter().filter_map(report).collect()
}

fn gates(file: &IceFile) -> impl Iterator<Item = Finding> {
    let [plates, barriers] = [Tile::Plate, Tile::Barrier].map(|tile| file.cells_of(tile).collect::<Vec<_>>());
    let surplus = too_many(file, &GATE_COUNT, Tile::Plate, &plates)
        .or_else(|| too_many(file, &GATE_COUNT, Tile::Barrier, &barriers));
    let locked = if plates.is_empty() { barriers.first() } else { None };
    let message = "nothing opens this barrier; add a plate (`*`)";
    surplus.into_iter().chain(locked.map(|&barrier| file.rows.finding_at(&BARRIER_WITHOUT_PLATE, barrier, message)))
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use crate::games::ice::fixture::{check, check_fix};

    #[test]
    fn one_start_and_one_goal() {
        check(
            "START_COUNT",
            "grid: [__G__]",
            expect![[r#"
            grid: [__G__]
            ^^^^ error: the grid has no start; write one `S`
        "#]],
        );
        check(
            "GOAL_COUNT",
            "grid: [SG_G_]",
            expect![[r#"
            grid: [SG_G_]
                      ^ error: the grid has 2 goals; keep one
        "#]],
        );
        check_fix("GOAL_COUNT", "grid: [SG_G_]", expect!["grid: [SG___]"]);
    }

    #[test]
    fn each_warp_character_is_one_pair() {
        check(
            "WARP_UNPAIRED",
            "grid: [S1_22_WWW_G]",
            expect![[r#"
            grid: [S1_22_WWW_G]
                    ^ error: the warp `1` has no partner; write it a second time
            grid: [S1_22_WWW_G]
                           ^ error: the warp `W` occurs 3 times; each character is one pair
        "#]],
        );
    }

    #[test]
    fn gates() {
        check(
            "GATE_COUNT",
            "grid: [S**BBG]",
            expect![[r#"
            grid: [S**BBG]
                     ^ error: the grid has 2 plates; keep one
        "#]],
        );
        check(
            "BARRIER_WITHOUT_PLATE",
            "grid: [S_B_G]",
            expect![[r#"
            grid: [S_B_G]
                     ^ error: nothing opens this barrier; add a plate (`*`)
        "#]],
        );
    }
}
