//! `validate --fix`: par and solution are brought up to date, and every other byte stays.

use std::fs;

use serde_json::Value;

use super::folder_with;
use crate::support::Saved;
use crate::support::levels::{LAKE, LAKE_MOVES, UNSOLVABLE, lake_with};

#[test]
fn comments_quotes_line_ends_and_a_bom_survive() {
    let level = |par: &str, moves: &str| {
        let body =
            lake_with("par: 11", &format!("par:   {par}  # 目標")).replace(LAKE_MOVES, &format!("\"{moves}\" # mine"));
        format!("# A frozen lake 🧊\n\n{body}# the end")
    };
    for saved in Saved::ALL {
        let folder = folder_with(&saved.text(&level("7", "DRR")));
        folder.run(&["validate", "--fix", "lake.ice.yaml"]).exits(0);
        assert_eq!(folder.read("lake.ice.yaml"), saved.text(&level("11", LAKE_MOVES)), "{saved:?}");
        assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 1, "no scratch file is left");
    }
}

#[test]
fn a_missing_par_is_added_with_the_files_own_line_end() {
    for saved in Saved::ALL {
        let folder = folder_with(&saved.text(&lake_with("par: 11\n", "")));
        let output = folder.run(&["validate", "--fix", "--json", "."]).exits(0);
        assert_eq!(output.findings(), [] as [Value; 0]);
        assert_eq!(folder.read("lake.ice.yaml"), saved.text(LAKE), "{saved:?}");
    }
}

#[test]
fn what_cannot_be_fixed_is_still_reported() {
    let folder = folder_with(&lake_with("medium\npar: 11", "expert\npar: 12"));
    let report = folder.run(&["validate", "--fix", "--json", "--deny-warnings", "."]).exits(1).json();
    assert_eq!(report["counts"]["errors"], 0);
    assert!(report["warnings"].to_string().contains("DIFFICULTY_MISMATCH"), "{report}");
    assert_eq!(folder.read("lake.ice.yaml"), lake_with("medium", "expert"));
}

#[test]
fn nothing_but_par_and_solution_is_ever_changed() {
    let cases = [
        (LAKE.to_owned(), 0),
        (lake_with("solution: DRDLURULURU\n", ""), 0),
        (lake_with(LAKE_MOVES, "DRDRURULURU"), 0),
        (UNSOLVABLE.to_owned(), 1),
        (lake_with("#S ", "#S"), 2),
        (lake_with("name", "nmae"), 2),
    ];
    for (level, code) in cases {
        let folder = folder_with(&level);
        folder.run(&["validate", "--fix", "."]).exits(code);
        assert_eq!(folder.read("lake.ice.yaml"), level);
    }
}

#[test]
fn without_the_flag_nothing_is_written() {
    let level = lake_with("par: 11", "par: 12");
    let folder = folder_with(&level);
    folder.run(&["validate", "."]).exits(1);
    assert_eq!(folder.read("lake.ice.yaml"), level);
}

#[test]
#[cfg(unix)]
fn permissions_and_symbolic_links_survive() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = folder_with(&lake_with("par: 11", "par: 12"));
    fs::set_permissions(folder.path("lake.ice.yaml"), fs::Permissions::from_mode(0o664)).unwrap();
    symlink("lake.ice.yaml", folder.path("link.ice.yaml")).unwrap();
    folder.run(&["validate", "--fix", "link.ice.yaml"]).exits(0);
    assert!(folder.path("link.ice.yaml").is_symlink());
    assert_eq!(folder.read("lake.ice.yaml"), LAKE);
    assert_eq!(folder.path("lake.ice.yaml").metadata().unwrap().permissions().mode() & 0o777, 0o664);
}
