//! Lints for unused legend entries, and for an id that differs from the file's name.

use std::collections::HashSet;

use crate::base::words::quoted;
use crate::base::{Finding, declare_lint};
use crate::games::kitchen::syntax::file::KitchenFile;
use crate::yaml::edit;

declare_lint! {
    /// The legend has an entry that the grid does not use, which the game refuses.
    ///
    /// Put the tile in the grid, or let the quick fix remove the entry.
    UNUSED_LEGEND: LoadError;

    /// The level's `id` differs from its file's name, which makes it hard to find.
    ///
    /// Rename the file, or let the quick fix change the id. A draft's leading `_` does not count.
    ID_NOT_STEM: Hint;
}

pub fn check(file: &KitchenFile) -> Vec<Finding> {
    unused_entries(file).into_iter().chain(id_and_stem(file)).collect()
}

fn unused_entries(file: &KitchenFile) -> Vec<Finding> {
    if !file.rows.is_sound {
        return Vec::new();
    }
    let Some(tiles) = file.tree.entry("tiles") else { return Vec::new() };
    let used: HashSet<_> = file.rows.cells().map(|(_, cell)| cell.character).collect();
    let unused = tiles
        .value
        .entries()
        .iter()
        .filter(|entry| entry.name().parse().is_ok_and(|character| !used.contains(&character)));
    let report = |entry: &crate::yaml::Entry| {
        let message = format!("the grid has no {}; use it, or remove it from the legend", quoted(entry.name()));
        let finding = Finding::new(&UNUSED_LEGEND, entry.key.range, message).detail("character", entry.name());
        Finding { is_about_unused_text: true, ..finding }.fix(
            format!("Remove {} from the legend", quoted(entry.name())),
            edit::remove_entry(&file.source, &tiles.value, entry),
        )
    };
    unused.map(report).collect()
}

fn id_and_stem(file: &KitchenFile) -> Option<Finding> {
    let path = &file.source.path;
    let stem = path.extension().and(path.file_stem())?.to_str()?;
    if [stem, stem.trim_start_matches('_')].contains(&file.position.id.as_str()) {
        return None;
    }
    let id = &file.tree.entry("id")?.value;
    let message = format!("the id is {}, but the file is named {}", quoted(&file.position.id), quoted(stem));
    let stem = stem.trim_start_matches('_');
    Some(
        Finding::new(&ID_NOT_STEM, id.range, message)
            .fix(format!("Change the id to {}", quoted(stem)), edit::set_text(&file.source, id, stem)),
    )
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use crate::games::kitchen::fixture::check;

    #[test]
    fn the_legend_and_the_grid_must_agree() {
        check(
            "..#...",
            "......",
            expect![[r##"
                "#": {kind: wall}
                ^^^ error: the grid has no `#`; use it, or remove it from the legend
                fix: Remove `#` from the legend
            "##]],
        );
        check(
            "..#...",
            "..#=..",
            expect![[r#"
                - "..#=.."
                      ^ error: `=` at (3,1) is not a tile; replace it, or give it a meaning under `tiles`
                fix: Add `=` to the legend as floor
                  "=": {kind: floor}
            "#]],
        );
    }

    #[test]
    fn an_id_that_is_not_the_files_name() {
        check(
            "id: stall",
            "id: 'booth'",
            expect![[r#"
            id: 'booth'
                ^^^^^^^ hint: the id is `booth`, but the file is named `stall`
            fix: Change the id to `stall`
            id: 'stall'
        "#]],
        );
    }
}
