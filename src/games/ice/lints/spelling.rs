//! Lints for grids that are valid, but written in a way that is easily damaged or misread.

use super::{difficulty, mechanics, par, routes, size};
use crate::base::words::quoted;
use crate::base::{Finding, Fix, Lint, Pos, TextRange, declare_lint};
use crate::games::ice::syntax::file::{IceFile, declare};
use crate::games::ice::syntax::spacing::without_separators;
use crate::games::ice::syntax::tile::Tile;

declare_lint! {
    /// A block grid has a space in its first or last column.
    ///
    /// Editors trim trailing spaces, and YAML takes leading ones for indentation, so a whole column of ice can vanish
    /// without a trace. The quick fix writes `_`, which is ice too.
    FRAGILE_GRID: Warning;

    /// The grid seems to be written with a space between its cells, as in `# S . . #`.
    ///
    /// A space is ice, so the level plays twice as wide as it was drawn. The quick fix takes the spaces out, and does the
    /// same for tabs and commas. If those columns are meant as ice, write them with `_`. Until then it stands in place of the
    /// warnings about the level's design.
    SPACED_GRID: Warning;

    /// The grid has `.` but no ice at all.
    ///
    /// Here `.` is dirt, which stops the player, while most maps from elsewhere use it for ice. The quick fix adds
    /// `tiles: {".": ice}`. Declaring it `dirt` silences the hint too.
    DOT_IS_DIRT: Hint;
}

/// The warnings and hints that would only describe a spaced grid as it was not meant.
static ABOUT_THE_WIDE_GRID: &[&Lint] = &[
    &FRAGILE_GRID,
    &DOT_IS_DIRT,
    &par::PAR_MISSING,
    &difficulty::DIFFICULTY_MISMATCH,
    &routes::QUADRANT_COVERAGE,
    &routes::DECEPTIVE_PATHS,
    &routes::DIRECTION_BALANCE,
    &routes::FEW_DIRECTIONS,
    &routes::NO_CHOICES,
    &routes::GOAL_IN_LINE,
    &routes::GOAL_ONE_APPROACH,
    &mechanics::MECHANIC_UNUSED,
    &mechanics::HAZARD_DECORATIVE,
    &mechanics::FEW_MECHANICS,
    &size::GRID_TOO_SMALL,
    &size::GRID_TOO_LARGE,
];

pub fn check(file: &IceFile) -> impl Iterator<Item = Finding> {
    [separators(file), fragile_edges(file), dots_for_ice(file)].into_iter().flatten()
}

fn separators(file: &IceFile) -> Option<Finding> {
    let (width, _) = file.rows.size()?;
    // Nearly every grid is ruled out by its first row, before any is copied.
    let first = file.rows.rows[0].cells.get(..3)?;
    if first[0].character == first[1].character && first[0].character != ' ' {
        return None;
    }
    let rows = without_separators(&Vec::from_iter(file.rows.rows.iter().map(|row| row.characters())), &file.legend)?;
    let edits = || file.rows.rows.iter().zip(&rows).filter_map(|(row, cells)| row.rewrite(&file.source, cells));
    let gap = Pos::new(usize::from(first[0].character == rows[0][0]), 0);
    let name = match first[gap.x].character {
        ' ' => "spaces",
        '\t' => "tabs",
        _ => "commas",
    };
    let title = format!("Remove the {name} between the cells");
    let mut fixes = Vec::new();
    let has_ice = rows.iter().flatten().any(|&character| file.legend.tile(character) == Some(Tile::Ice));
    if !has_ice && !file.legend.own.contains_key(&'.') && rows.iter().any(|row| row.contains(&'.')) {
        let declaration = declare(&file.source, &file.tree, '.', Tile::Ice).edits;
        fixes.push(Fix::new(format!("{title}, and declare `.` to be ice"), edits().chain(declaration)));
    }
    fixes.push(Fix::new(title, edits()));
    let meant = rows[0].len();
    let message = format!("the {name} between the cells count as cells too, so the grid is {width} wide, not {meant}");
    let finding = file.rows.finding_at(&SPACED_GRID, gap, message).detail("width", meant).fixes(fixes);
    let whole_file = TextRange::sized(0, file.source.text().len());
    Some(Finding { effects: ABOUT_THE_WIDE_GRID.iter().map(|&lint| (lint, whole_file)).collect(), ..finding })
}

fn fragile_edges(file: &IceFile) -> Option<Finding> {
    if !file.rows.is_block || !file.rows.is_sound {
        return None;
    }
    let is_edge = |pos: Pos| pos.x == 0 || pos.x + 1 == file.rows.width;
    let spaces: Vec<_> =
        file.rows.cells().filter(|&(pos, cell)| cell.character == ' ' && is_edge(pos)).map(|(pos, _)| pos).collect();
    let &first = spaces.first()?;
    let tile = file.legend.tile(' ')?;
    let safe = quoted(file.character_for(tile, first).unwrap_or('_'));
    let message =
        format!("a space at the edge of a block is easily lost to an editor or to YAML; write {safe} instead");
    let finding = file.rows.finding_at(&FRAGILE_GRID, first, message);
    let others = spaces[1..].iter().map(|&pos| file.rows.range_of(pos));
    Some(
        finding
            .related(others, "also here")
            .fix(format!("Write {safe} at the edges"), file.paint(spaces.iter().copied(), tile)),
    )
}

fn dots_for_ice(file: &IceFile) -> Option<Finding> {
    if file.legend.own.contains_key(&'.') || file.cells_of(Tile::Ice).next().is_some() {
        return None;
    }
    let (pos, _) = file.rows.cells().find(|(_, cell)| cell.character == '.')?;
    let message = "`.` is dirt, which stops the player, and this grid has no ice; should `.` be ice?";
    let fixes = [Tile::Ice, Tile::Dirt].map(|tile| declare(&file.source, &file.tree, '.', tile));
    Some(file.rows.finding_at(&DOT_IS_DIRT, pos, message).fixes(fixes))
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use crate::games::ice::fixture::{check, check_fix};

    #[test]
    fn spaces_at_the_edge_of_a_block() {
        check_fix(
            "FRAGILE_GRID",
            "grid: |\n  #S  #\n     G \n",
            expect![[r#"
            grid: |
              #S  #
              _  G_
        "#]],
        );
        check("FRAGILE_GRID", "grid: [' S G ']", expect![""]);
    }

    #[test]
    fn spaces_between_the_cells() {
        let level = "grid: |
  # # # # # #
  # S . . . #
  # . . . # #
  # . . G . #
  # . . . . #
  # # # # # #
";
        check(
            "SPACED_GRID",
            level,
            expect![[r#"
            # # # # # #
             ^ warning: the spaces between the cells count as cells too, so the grid is 11 wide, not 6
        "#]],
        );
        check_fix(
            "SPACED_GRID",
            level,
            expect![[r#"
            grid: |
              ######
              #S...#
              #...##
              #..G.#
              #....#
              ######
            tiles: {".": ice}
        "#]],
        );
        check_fix("SPACED_GRID", "grid: [' S _ . ', ' _ # _ ', ' _ _ G ']", expect!["grid: ['S_.', '_#_', '__G']"]);
        check_fix(
            "SPACED_GRID",
            "grid: ['# # # # #', '# S   G #', '# # # # #']",
            expect!["grid: ['#####', '#S G#', '#####']"],
        );
        check_fix("SPACED_GRID", "grid: ['S,_,_', '_,#,_', '_,_,G']", expect!["grid: ['S__', '_#_', '__G']"]);
    }

    #[test]
    fn real_columns_of_ice_are_no_separators() {
        let levels = [
            "grid: ['S   # .', '# .   #', '  # G  ']",
            "grid: ['#######', '# S . #', '# . G #', '#######']",
            "grid: ['S_._#', '._#_.', '#_._G']",
            "grid: ['S . #', '. # .', '# . G']\ntiles: {' ': ice}",
            "grid: ['S . G']",
        ];
        for level in levels {
            check("SPACED_GRID", level, expect![""]);
        }
    }

    #[test]
    fn a_pasted_map() {
        check_fix(
            "DOT_IS_DIRT",
            "grid: [S..0G]\ntiles:\n  0: wall\n",
            expect![[r#"
            grid: [S..0G]
            tiles:
              0: wall
              ".": ice
        "#]],
        );
        check("DOT_IS_DIRT", "grid: [S._.G]", expect![""]);
    }
}
