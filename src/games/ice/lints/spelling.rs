//! Lints for grids that are valid, but written in a way that is easily damaged or misread.

use crate::base::words::quoted;
use crate::base::{Finding, Pos, declare_lint};
use crate::games::ice::syntax::file::{IceFile, declare};
use crate::games::ice::syntax::tile::Tile;

declare_lint! {
    /// A block grid has a space in its first or last column.
    ///
    /// Editors trim trailing spaces, and YAML takes leading ones for indentation, so a whole column of ice can vanish
    /// without a trace. The quick fix writes `_`, which is ice too.
    FRAGILE_GRID: Warning;

    /// The grid has `.` but no ice at all.
    ///
    /// Here `.` is dirt, which stops the player, while most maps from elsewhere use it for ice. The quick fix adds
    /// `tiles: {".": ice}`. Declaring it `dirt` silences the hint too.
    DOT_IS_DIRT: Hint;
}

pub fn check(file: &IceFile) -> impl Iterator<Item = Finding> {
    fragile_edges(file).into_iter().chain(dots_for_ice(file))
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
