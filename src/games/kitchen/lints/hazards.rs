//! Lints for where hazards are placed.

use super::unknown_name;
use crate::base::{Finding, declare_lint};
use crate::games::kitchen::syntax::file::KitchenFile;
use crate::games::kitchen::syntax::hazard::Hazard;

declare_lint! {
    /// A hazard's `station` is not the id of a station in this level.
    ///
    /// An id is the tile's `id_prefix` or kind, then a count from 0 of that kind in reading order, so adding a station
    /// can renumber others. Hover on a cell to see its id. The quick fix writes the nearest one.
    HAZARD_REF_UNKNOWN: Error;

    /// A hazard's cell, or a point of its path, is off the grid or out of the cooks' reach.
    ///
    /// There it would never get in anyone's way.
    HAZARD_ON_UNREACHABLE_TILE: Error;
}

pub fn check(file: &KitchenFile) -> Vec<Finding> {
    let Some(floor) = &file.floor else { return Vec::new() };
    let ids = floor.stations.iter().map(|station| station.id.as_str());
    let unknown =
        file.hazards.iter().flat_map(|hazard| &hazard.station).filter(|id| floor.station(&id.value).is_none());
    let unknown = unknown.take(Finding::MOST_OF_A_LINT + 1).map(|id| {
        unknown_name(&HAZARD_REF_UNKNOWN, id, "is no station of this level", ids.clone())
            .detail("station_id", id.value.as_str())
    });
    let stray =
        file.hazards.iter().flat_map(Hazard::points).filter(|point| !floor.is_reachable(point.pos())).map(|point| {
            let cell = file.rows.cell(point.pos());
            let problem = if cell.is_some() { "where no cook can walk" } else { "which is off the grid" };
            let finding =
                Finding::new(&HAZARD_ON_UNREACHABLE_TILE, point.range, format!("this hazard is at {point}, {problem}"));
            let finding = if cell.is_some() {
                finding.cell(point.pos())
            } else {
                finding.detail("x", point.value.0).detail("y", point.value.1)
            };
            finding.related(cell.map(|cell| cell.range), "its cell")
        });
    unknown.chain(stray).collect()
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use crate::games::kitchen::fixture::check;

    #[test]
    fn a_station_that_is_not_there() {
        check(
            "order: 1",
            "order: 1\nhazards: [{type: fire, station: stove_1}]",
            expect![[r#"
            hazards: [{type: fire, station: stove_1}]
                                            ^^^^^^^ error: `stove_1` is no station of this level; did you mean `stove_0`?
            fix: Change to `stove_0`
            hazards: [{type: fire, station: stove_0}]
        "#]],
        );
    }

    #[test]
    fn each_stray_point_is_reported() {
        check(
            "order: 1",
            "order: 1\nhazards: [{type: moving_obstacle, path: [[2, 1], [0, 0], [-1, 0]], period_s: 2}]",
            expect![[r#"
            hazards: [{type: moving_obstacle, path: [[2, 1], [0, 0], [-1, 0]], period_s: 2}]
                                                     ^^^^^^ error: this hazard is at (2,1), where no cook can walk
            hazards: [{type: moving_obstacle, path: [[2, 1], [0, 0], [-1, 0]], period_s: 2}]
                                                                     ^^^^^^^ error: this hazard is at (-1,0), which is off the grid
        "#]],
        );
    }
}
