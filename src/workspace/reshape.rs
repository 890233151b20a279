//! Painting, and grid actions. Each action is tried first, and refused if the level would no longer load.

use super::{Analysis, allow};
use crate::base::words::quoted;
use crate::base::{Finding, Pos, Reshape, TextEdit};

impl Analysis {
    /// Cells outside the grid are left out, since a stroke can run past its edge.
    pub fn paint(
        &self,
        level: usize,
        cells: impl Iterator<Item = Pos>,
        character: char,
    ) -> Result<Vec<TextEdit>, String> {
        let (width, height) = self.document.scene(level, None).ok_or("the grid has errors")?.board.size();
        let cells: Vec<_> = cells.filter(|pos| pos.x < width && pos.y < height).collect();
        if cells.is_empty() {
            return Ok(Vec::new());
        }
        self.document
            .paint(level, &cells, character)
            .ok_or_else(|| format!("{} is not in the legend", quoted(character)))
    }

    /// The error says why it cannot be done.
    pub fn reshape(&self, level: usize, reshape: Reshape) -> Result<Vec<TextEdit>, String> {
        let size = self.document.grid_size(level).ok_or("the grid has errors")?;
        let fits = match reshape {
            Reshape::AddRow(y) => y <= size.1,
            Reshape::AddColumn(x) => x <= size.0,
            Reshape::RemoveRow(y) => y < size.1 && size.1 > 1,
            Reshape::RemoveColumn(x) => x < size.0 && size.0 > 1,
            _ => true,
        };
        if !fits {
            return Err("the grid is too small for that".to_owned());
        }
        let mut edits = self.document.reshape(level, reshape)?;
        edits.extend(allow::follow(&*self.document, level, |pos| reshape.target(pos, size)));
        // An alias repeats the places of its anchor.
        edits.sort_by_key(|edit| edit.range);
        edits.dedup();
        let after = self.document_after(&edits).ok_or("this file holds no level")?;
        let load_errors =
            |findings: Vec<Finding>| findings.into_iter().filter(Finding::is_load_error).collect::<Vec<_>>();
        let (before, after) =
            (load_errors(self.document.findings(&self.context)), load_errors(after.findings(&self.context)));
        match after.into_iter().find(|error| before.iter().all(|old| old.message != error.message)) {
            Some(error) => Err(error.message),
            None if edits.windows(2).any(|pair| pair[0].range.end > pair[1].range.start) => {
                Err("parts of this level share their text".to_owned())
            }
            None => Ok(edits),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use proptest::prelude::*;

    use super::*;
    use crate::base::apply_edits;
    use crate::workspace::Workspace;

    /// The level's findings, and its text after a reshape.
    fn judge(name: &str, text: &str, reshape: Reshape) -> (Vec<&'static str>, String) {
        let (mut workspace, path) = (Workspace::default(), Path::new(name));
        workspace.edit(path, text.to_owned());
        workspace.solve_quickly(path);
        let analysis = workspace.analyse(path).unwrap();
        let mut rules: Vec<_> = analysis.reported().map(|finding| finding.lint.id).collect();
        rules.sort_unstable();
        (rules, apply_edits(text, &analysis.reshape(0, reshape).unwrap()))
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
            let (before, turned) = judge("a.ice.yaml", &text, reshape);
            prop_assert!(!before.contains(&"SOLUTION_INVALID"));
            prop_assert_eq!(judge("a.ice.yaml", &turned, reshape).0, before, "{}{}", text, turned);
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
            let (before, turned) = judge("a.yaml", &text, reshape);
            prop_assert!(!before.contains(&"HAZARD_REF_UNKNOWN"));
            prop_assert_eq!(judge("a.yaml", &turned, reshape).0, before, "{}{}", text, turned);
        }
    }
}
