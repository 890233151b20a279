//! Changes to a level that a client asks for. Each is tried first, and refused if the level would no longer load.

use std::cell::LazyCell;
use std::sync::Arc;

use serde::Deserialize;

use super::{Error, LevelRef, Point};
use crate::base::{Finding, Object, Pos, Refusal, Reshape, TextEdit};
use crate::model::{Arrangement, Context, Document, Level, Paint, Replay, ReplayEnd, Solution, SolutionFields};
use crate::search::{Limits, Monitor};
use crate::workspace::{allow, locks};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Edit {
    /// Writes a character of the palette into some cells.
    Paint {
        character: char,
        cells: Vec<Point>,
    },
    /// Puts an object on some cells, in place of what is on its layer.
    PaintObject {
        sprite: Object,
        cells: Vec<Point>,
    },
    Erase {
        cells: Vec<Point>,
    },
    /// Keeps suggestions off some cells.
    Lock {
        cells: Vec<Point>,
    },
    Unlock {
        cells: Vec<Point>,
    },
    AddRow(usize),
    AddColumn(usize),
    RemoveRow(usize),
    RemoveColumn(usize),
    /// Saves some moves as the level's solution.
    Solution(String),
    Arrange(Arrangement),
    /// Gives the level this number, from 1.
    MoveTo(usize),
}

/// The text edits that make a change. Empty if it would change nothing.
pub fn edit(level: LevelRef<'_>, edit: &Edit, monitor: &Arc<Monitor>) -> Result<Vec<TextEdit>, Error> {
    Ok(match *edit {
        Edit::Paint { character, ref cells } => paint(level, cells, Paint::Character(character))?,
        Edit::PaintObject { sprite, ref cells } => paint(level, cells, Paint::Object(sprite))?,
        Edit::Erase { ref cells } => paint(level, cells, Paint::Eraser)?,
        Edit::Lock { ref cells } => set_locks(level, &cells_inside(level, cells)?, true)?,
        Edit::Unlock { ref cells } => set_locks(level, &cells_inside(level, cells)?, false)?,
        Edit::AddRow(y) => reshape(level, Reshape::AddRow(y))?,
        Edit::AddColumn(x) => reshape(level, Reshape::AddColumn(x))?,
        Edit::RemoveRow(y) => reshape(level, Reshape::RemoveRow(y))?,
        Edit::RemoveColumn(x) => reshape(level, Reshape::RemoveColumn(x))?,
        Edit::Solution(ref moves) => save_solution(level, moves, monitor)?,
        Edit::Arrange(arrangement) => arrange(level, arrangement)?,
        Edit::MoveTo(number) => {
            let index = number.checked_sub(1).ok_or_else(|| Error::BadInput("levels count from 1".to_owned()))?;
            arrange(level, Arrangement::MoveTo(index))?
        }
    })
}

/// Cells outside the grid are left out, since a stroke can run past its edge.
fn cells_inside(level: LevelRef<'_>, cells: &[Point]) -> Result<Vec<Pos>, Refusal> {
    let (width, height) = level.grid().board().ok_or("the grid has errors")?.size();
    let inside = cells.iter().filter(|cell| cell.x < width && cell.y < height);
    Ok(inside.map(|cell| Pos::new(cell.x, cell.y)).collect())
}

/// The edits that lock or unlock some cells. Empty if they are so already.
pub(super) fn set_locks(level: LevelRef<'_>, cells: &[Pos], is_locked: bool) -> Result<Vec<TextEdit>, Refusal> {
    level.grid().size().ok_or("the grid has errors")?;
    let before = level.locked_cells()?;
    let mut after = before.clone();
    cells.iter().for_each(|cell| _ = if is_locked { after.insert(*cell) } else { after.remove(cell) });
    if after == before {
        Ok(Vec::new())
    } else {
        in_order(locks::edits(&*level.analysis.document, level.index, &after))
    }
}

fn paint(level: LevelRef<'_>, cells: &[Point], paint: Paint) -> Result<Vec<TextEdit>, Refusal> {
    let cells = cells_inside(level, cells)?;
    if cells.is_empty() {
        return Ok(Vec::new());
    }
    let edits = in_order(level.grid().paint(&cells, paint)?)?;
    // Cells alone may break a level for a while, as a lone warp does on the way to a pair. A new legend entry may not.
    if edits.iter().any(|edit| !level.range().meets(edit.range)) {
        still_loading(level, &edits)?;
    }
    Ok(edits)
}

/// The edits that add, copy, remove or move a level.
pub fn arrange(level: LevelRef<'_>, arrangement: Arrangement) -> Result<Vec<TextEdit>, Refusal> {
    let document = &level.analysis.document;
    let edits = in_order(document.arrange(level.index, arrangement)?)?;
    let count = match arrangement {
        Arrangement::Add | Arrangement::Duplicate => document.level_count() + 1,
        Arrangement::Remove => document.level_count() - 1,
        Arrangement::MoveTo(_) => document.level_count(),
    };
    if still_loading(level, &edits)?.level_count() != count {
        return Err(
            "the text around this level would read differently; part it from its neighbours by blank lines".into()
        );
    }
    Ok(edits)
}

/// The edits that reshape a grid and whatever refers to its cells, or the reason why that cannot be done.
pub fn reshape(level: LevelRef<'_>, reshape: Reshape) -> Result<Vec<TextEdit>, Refusal> {
    let edits = reshape_edits(&*level.analysis.document, level.index, reshape)?;
    still_loading(level, &edits)?;
    Ok(edits)
}

/// As [`reshape`], for the level with some index, and with no check that the file still loads.
pub(super) fn reshape_edits(document: &dyn Document, index: usize, reshape: Reshape) -> Result<Vec<TextEdit>, Refusal> {
    let grid = document.levels().nth(index).ok_or("there is no level here")?.grid();
    let (width, height) = grid.size().ok_or("the grid has errors")?;
    let fits = match reshape {
        Reshape::AddRow(y) => y <= height,
        Reshape::AddColumn(x) => x <= width,
        Reshape::RemoveRow(y) => y < height && height > 1,
        Reshape::RemoveColumn(x) => x < width && width > 1,
        _ => true,
    };
    if !fits {
        return Err("the grid is too small for that".into());
    }
    let target = |pos| reshape.target(pos, (width, height));
    in_order(
        [grid.reshape(reshape)?, allow::follow(document, index, target), locks::follow(document, index, target)]
            .concat(),
    )
}

/// Sorts edits, and refuses them if any two overlap.
fn in_order(mut edits: Vec<TextEdit>) -> Result<Vec<TextEdit>, Refusal> {
    edits.sort_by_key(|edit| edit.range);
    // A YAML alias has the ranges of its anchor, so an edit can come twice.
    edits.dedup();
    if edits.windows(2).any(|pair| pair[0].range.end > pair[1].range.start) {
        return Err("parts of this level share their text".into());
    }
    Ok(edits)
}

/// The document that some edits lead to, unless it has a new error that keeps it from loading.
fn still_loading(level: LevelRef<'_>, edits: &[TextEdit]) -> Result<Arc<dyn Document>, Refusal> {
    let analysis = level.analysis;
    let after = analysis.document_after(edits).ok_or("this file holds no level")?;
    // The context is for the levels as they are now, and the errors of loading need none of it but the book.
    let context = Context { book: analysis.context.book.clone(), ..Context::default() };
    let before = LazyCell::new(|| analysis.document.findings(&context));
    let is_new_error = |found: &Finding| {
        found.is_load_error() && !found.is_about_unused_text && before.iter().all(|old| old.message != found.message)
    };
    match after.findings(&context).into_iter().find(is_new_error) {
        Some(error) => Err(error.message.into()),
        None => Ok(after),
    }
}

fn save_solution(level: LevelRef<'_>, moves: &str, monitor: &Arc<Monitor>) -> Result<Vec<TextEdit>, Error> {
    let solution = Solution { moves: moves.to_ascii_uppercase(), ..Solution::default() };
    if wins(&*level, &solution.moves, &Limits::cancelled_by(monitor)) {
        Ok(level.solution_edits(SolutionFields::Solution, &solution))
    } else if monitor.is_cancelled() {
        Err(Error::Cancelled)
    } else {
        Err(Error::refused("these moves do not win the level"))
    }
}

/// Whether a level is won by the last of some moves, and by none before it.
pub(super) fn wins(level: &dyn Level, letters: &str, limits: &Limits) -> bool {
    let Some(puzzle) = level.puzzle() else { return false };
    let Some(moves) = puzzle.read_moves(letters) else { return false };
    puzzle.replay(&moves, limits) == Ok(Replay { end: ReplayEnd::Won, played: moves.len() })
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use proptest::prelude::*;

    use super::*;
    use crate::base::apply_edits;
    use crate::workspace::Workspace;

    /// The level's findings, and its text after a reshape.
    fn findings_and_reshaped(name: &str, text: &str, reshape: Reshape) -> (Vec<&'static str>, String) {
        let (mut workspace, path) = (Workspace::default(), Path::new(name));
        workspace.edit(path, text.to_owned());
        workspace.solve_quickly(path);
        let analysis = workspace.analyse(path).unwrap();
        let mut rules: Vec<_> = analysis.reported().map(|finding| finding.lint.id).collect();
        rules.sort_unstable();
        (rules, apply_edits(text, &super::reshape(LevelRef { analysis: &analysis, index: 0 }, reshape).unwrap()))
    }

    fn any_rows(tiles: &'static str, ground: char) -> impl Strategy<Value = Vec<String>> {
        (5..9_usize, 5..9_usize).prop_flat_map(move |(width, height)| {
            let cells: Vec<_> = tiles.chars().chain(std::iter::repeat(ground)).take(width * height).collect();
            Just(cells).prop_shuffle().prop_map(move |cells| cells.chunks(width).map(String::from_iter).collect())
        })
    }

    fn any_symmetry() -> impl Strategy<Value = Reshape> {
        prop::sample::select(&Reshape::SYMMETRIES[..])
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(150))]

        #[test]
        fn an_ice_level_keeps_its_findings_and_its_solution(rows in any_rows("SG11P*Bi.X~#####", '_'), style in 0..3, reshape in any_symmetry()) {
            let grid = match style {
                0 => format!("\n  - '{}'", rows.join("' # a row\n  - '")),
                1 => format!(" |\n  {}", rows.join("\n  ")),
                _ => format!(" [\"{}\"]", rows.join("\", \"")),
            };
            let (y, x) = rows.iter().enumerate().find_map(|(y, row)| Some((y, row.find('1')?))).unwrap();
            let mut text = format!("# levelsmith: allow MECHANIC_UNUSED at {x},{y}\ngrid:{grid}\n");
            let (mut workspace, path) = (Workspace::default(), Path::new("a.ice.yaml"));
            workspace.edit(path, text.clone());
            workspace.solve_quickly(path);
            if let Some(solution) = workspace.analyse(path).unwrap().context.outcome(0).unwrap().solution() {
                text += &format!("solution: {}\n", solution.moves);
            }
            let (before, turned) = findings_and_reshaped("a.ice.yaml", &text, reshape);
            prop_assert!(!before.contains(&"SOLUTION_INVALID"));
            prop_assert_eq!(findings_and_reshaped("a.ice.yaml", &turned, reshape).0, before, "{}{}", text, turned);
        }

        #[test]
        fn a_kitchen_keeps_its_findings_and_its_hazards(rows in any_rows("VTTb#########", '.'), reshape in any_symmetry()) {
            let text = format!(
                "id: a\nname: A\norder: 1\ndifficulty: 3\ntime_limit: 60\ntarget_score: 1\ngrid:\n  - '{}'\ntiles:\n  \
                 '.': {{kind: floor}}\n  '#': {{kind: wall}}\n  V: {{kind: floor, station: serve}}\n  \
                 T: {{kind: floor, station: stove}}\n  b: {{kind: floor, station: stove, id_prefix: burner}}\n\
                 spawns: [[0, 1], [4, 3]]\norders: {{pool: [x], concurrent: 1, spawn_interval: [1, 2], deadline: 9}}\n\
                 hazards: [{{type: spill, x: 1, y: 4}}, {{type: fire, station: burner_{}}}, \
                 {{type: moving_obstacle, path: [[2, 0], [3, 1]], period_s: 1}}]\n",
                rows.join("'\n  - '"),
                rows.concat().split('b').next().unwrap().matches('T').count(),
            );
            let (before, turned) = findings_and_reshaped("a.yaml", &text, reshape);
            prop_assert!(!before.contains(&"HAZARD_REF_UNKNOWN"));
            prop_assert_eq!(findings_and_reshaped("a.yaml", &turned, reshape).0, before, "{}{}", text, turned);
        }
    }
}
