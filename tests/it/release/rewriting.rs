//! A rewrite changes a file's text and nothing else.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};

use crate::support::levels::{LAKE, lake_with};
use crate::support::{Folder, assert_mentions};

const NAME: &str = "lake.ice.yaml";

/// The fix shortens the file, so that a write which leaves the old end behind is noticed.
fn folder_with_wrong_par() -> Folder {
    Folder::with(&[(NAME, &lake_with("par: 11", "par: 1200"))])
}

#[test]
fn the_owner_and_the_permissions_stay() {
    let folder = folder_with_wrong_par();
    let path = folder.path(NAME);
    fs::set_permissions(&path, Permissions::from_mode(0o640)).unwrap();
    // Only root can give a file away, and only for root could the owner change.
    if path.metadata().unwrap().uid() == 0 {
        chown(&path, Some(1234), Some(5678)).unwrap();
    }
    let attributes = || path.metadata().map(|metadata| (metadata.uid(), metadata.gid(), metadata.mode())).unwrap();
    let before = attributes();
    folder.run(&["validate", "--fix", NAME]).exits(0);
    assert_eq!((attributes(), folder.read(NAME)), (before, LAKE.to_owned()));
}

#[test]
fn links_stay_links_and_all_names_can_be_fixed_in_one_run() {
    for call in ["validate --fix .", "fmt ."] {
        let wrong = if call.starts_with("fmt") { "par:     11" } else { "par: 1200" };
        let folder = Folder::with(&[(NAME, &lake_with("par: 11", wrong))]);
        fs::hard_link(folder.path(NAME), folder.path("hard.ice.yaml")).unwrap();
        symlink(NAME, folder.path("soft.ice.yaml")).unwrap();
        folder.run(&Vec::from_iter(call.split(' '))).exits(0);
        assert_eq!([NAME, "hard.ice.yaml"].map(|name| folder.read(name)), [LAKE; 2]);
        assert_eq!(folder.path(NAME).metadata().unwrap().nlink(), 2);
        assert!(folder.path("soft.ice.yaml").is_symlink());
        assert_eq!(folder.path("").read_dir().unwrap().count(), 3);
    }
}

#[test]
fn a_picture_is_not_written_through_a_link_to_a_level() {
    let folder = Folder::with(&[(NAME, LAKE)]);
    symlink(NAME, folder.path("soft.svg")).unwrap();
    fs::hard_link(folder.path(NAME), folder.path("hard.svg")).unwrap();
    for link in ["soft.svg", "hard.svg"] {
        assert_mentions(&folder.run(&["show", NAME, "--svg", link]).exits(2).stderr, &[link, "never overwritten"]);
        assert_eq!(folder.read(NAME), LAKE);
    }
}

#[test]
fn a_file_in_windows_1252_loads_and_stays_so() {
    let stored = |text: &str| {
        let (before, after) = text.split_once("Lake").unwrap();
        [before.as_bytes(), b"Bob\x92s", after.as_bytes()].concat()
    };
    let folder = folder_with_wrong_par();
    folder.write(NAME, stored(&folder.read(NAME)));
    assert_mentions(&folder.run(&["show", NAME]).exits(0).stdout, &["Bob’s"]);
    folder.run(&["validate", "--fix", NAME]).exits(0);
    assert_eq!(fs::read(folder.path(NAME)).unwrap(), stored(LAKE));
}
