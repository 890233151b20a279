//! Lints for where the cooks start, and what they can walk to.

use crate::base::words::{printable, shortened};
use crate::base::{Finding, Fix, Pos, TextEdit, declare_lint};
use crate::games::kitchen::syntax::file::KitchenFile;
use crate::games::kitchen::syntax::floor::{Floor, Station};
use crate::games::kitchen::syntax::hazard::Point;
use crate::games::kitchen::syntax::kinds::StationKind;
use crate::yaml::Kind;

declare_lint! {
    /// `spawns` is empty, so there is no cook.
    ///
    /// Add at least one `[x, y]`, counted from 0 and from the top left.
    SPAWN_COUNT: LoadError;

    /// A spawn is not on floor.
    ///
    /// The quick fix moves it to the nearest floor.
    SPAWN_ON_FLOOR: Error;

    /// A cook cannot walk to the first cook who stands on floor.
    ///
    /// Open a way between them, or let the quick fix move this one.
    SPAWNS_MUTUALLY_REACHABLE: Error;

    /// No cook can walk to this serving window.
    ///
    /// A station is reached by standing on its own cell, so its tile must be `kind: floor` and joined to a spawn by floor.
    SERVE_REACHABLE: Error;

    /// No cook can walk to this station.
    ///
    /// A station is reached by standing on its own cell, so its tile must be `kind: floor` and joined to a spawn by floor.
    STATION_REACHABLE: Error;

    /// No cook can walk to this floor.
    ///
    /// It may well be meant as scenery, so an editor only dims it, and the command line leaves it out.
    FLOOR_CUT_OFF: Hint;
}

pub fn check(file: &KitchenFile) -> Vec<Finding> {
    let Some(floor) = &file.floor else {
        let spawns = file.tree.entry("spawns").map(|entry| &entry.value);
        let empty = spawns.filter(|spawns| matches!(&spawns.kind, Kind::List { items, .. } if items.is_empty()));
        return Vec::from_iter(
            empty
                .map(|spawns| Finding::new(&SPAWN_COUNT, spawns.range, "`spawns` is empty; add a cook, as `[[1, 1]]`")),
        );
    };
    let stranded = floor.stations.iter().filter(|station| !floor.is_reachable(station.pos));
    spawns(file, floor)
        .into_iter()
        .chain(stranded.map(|station| out_of_reach(file, floor, station)))
        .chain(cut_off(file, floor))
        .collect()
}

fn spawns(file: &KitchenFile, floor: &Floor) -> Vec<Finding> {
    let first = file.spawns.iter().find(|spawn| floor.is_floor(spawn.pos()));
    let joined = floor.walk_from(first.map(Point::pos));
    let is_good = |pos: &Pos| first.is_none() || joined[*pos].is_some();
    let is_taken = |pos: Pos| file.spawns.iter().take(16).any(|spawn| spawn.pos() == pos);
    let report = |(index, spawn): (usize, &Point)| {
        let pos = spawn.pos();
        let finding = match first {
            Some(first) if floor.is_floor(pos) => {
                let message = format!("the cook at {pos} cannot walk to the cook at {first}");
                Finding::new(&SPAWNS_MUTUALLY_REACHABLE, spawn.range, message).related([first.range], "the first cook")
            }
            _ => Finding::new(
                &SPAWN_ON_FLOOR,
                spawn.range,
                format!("the spawn at {pos} is on {}, not floor", floor.terrain[pos].name()),
            ),
        };
        // Finding the nearest cell takes a pass over the floor, so only the first few spawns get a fix.
        let nearest = floor
            .floor_cells()
            .take_while(|_| index < 16)
            .filter(is_good)
            .min_by_key(|&cell| (is_taken(cell), cell.manhattan(pos)));
        let fix = nearest.map(|to| {
            Fix::new(format!("Move it to {to}"), [TextEdit::replace(spawn.range, format!("[{}, {}]", to.x, to.y))])
        });
        finding.cell(pos).related([file.rows.range_of(pos)], "its cell").fixes(fix)
    };
    file.spawns.iter().enumerate().filter(|(_, spawn)| joined[spawn.pos()].is_none()).map(report).collect()
}

fn out_of_reach(file: &KitchenFile, floor: &Floor, station: &Station) -> Finding {
    let (lint, noun) = if station.kind == StationKind::Serve {
        (&SERVE_REACHABLE, "the window")
    } else {
        (&STATION_REACHABLE, "the station")
    };
    let mut message = format!("no cook can walk to {noun} {} at {}", printable(&shortened(&station.id)), station.pos);
    if !floor.is_floor(station.pos) {
        message += "; its tile must be `kind: floor`";
    }
    Finding::new(lint, file.rows.range_of(station.pos), message)
        .detail("station_id", station.id.as_str())
        .cell(station.pos)
}

/// A finding for each horizontal run of floor cells that no cook can reach.
fn cut_off(file: &KitchenFile, floor: &Floor) -> Vec<Finding> {
    let cells: Vec<_> = floor.floor_cells().filter(|&pos| !floor.is_reachable(pos)).collect();
    let report = |run: &[Pos]| {
        let range = file.rows.range_of(run[0]).cover(file.rows.range_of(run[run.len() - 1]));
        Finding {
            is_faded: true,
            ..Finding::new(&FLOOR_CUT_OFF, range, "no cook can walk here").also_about(run.iter().copied())
        }
    };
    cells.chunk_by(|left, right| *right == Pos::new(left.x + 1, left.y)).map(report).collect()
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use crate::games::kitchen::fixture::check;

    #[test]
    fn the_fixture_is_clean() {
        check("", "", expect![""]);
    }

    #[test]
    fn spawns_must_stand_on_floor() {
        check(
            "[[1, 0]]",
            "[]",
            expect![[r#"
            spawns: []
                    ^^ error: `spawns` is empty; add a cook, as `[[1, 1]]`
        "#]],
        );
        check(
            "[[1, 0]]",
            "[[1, 0], [2, 1]]",
            expect![[r#"
            spawns: [[1, 0], [2, 1]]
                             ^^^^^^ error: the spawn at (2,1) is on wall, not floor
            fix: Move it to (2,0)
            spawns: [[1, 0], [2, 0]]
        "#]],
        );
    }

    #[test]
    fn a_wall_cuts_the_window_off() {
        check(
            "o.T..V",
            "o.T#.V",
            expect![[r#"
                  - "o.T#.V"
                          ^ error: no cook can walk to the window serve_0 at (5,0)
                  - "o.T#.V"
                         ^^ hint: no cook can walk here
                  - "..#..."
                        ^^^ hint: no cook can walk here
            "#]],
        );
    }
}
