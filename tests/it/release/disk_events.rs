//! What other programs may do to a workspace while the editor is open.

use std::fs;

use fastrand::Rng;

use crate::support::Folder;
use crate::support::levels::{BOOK, LAKE, book_with, kitchen, lake_with};

/// The workspace folder. It is some way down, so that there are folders above it to change.
pub const ROOT: &str = "home/project/root";

const FOLDERS: [&str; 5] = ["home", "home/project", ROOT, "home/project/root/ice", "home/project/root/kitchen"];
const IGNORED: [&str; 5] = ["", "ice/\n", "diner.yaml\n", "*.puzzlescript\nrecipes.yaml\n", "levelsmith.toml\nlate/\n"];
const SETTINGS: [&str; 4] =
    ["", "[ice.rules]\nPAR_MISMATCH = \"off\"\n", "[kitchen.rules]\nDIFFICULTY_ORDER = \"hint\"\n", "[ice.rule]\n"];

/// Does one thing to the disk, and returns its kind. `files` are the workspace's first files, with their texts.
pub fn change_disk(folder: &Folder, files: &[(&str, &str)], rng: &mut Rng) -> &'static str {
    let place = rng.choice(FOLDERS).unwrap();
    let in_root = |name: &str| format!("{ROOT}/{name}");
    let restore = || files.iter().for_each(|(name, text)| write(folder, name, text));
    let write_or_remove = |name: &str, text: &str, rng: &mut Rng| match rng.u8(..3) {
        0 => _ = fs::remove_file(folder.path(name)),
        _ => write(folder, name, text),
    };
    let level = rng.choice([LAKE.to_owned(), lake_with("par: 11", "par: 12")]).unwrap();
    let book = rng.choice([BOOK.to_owned(), book_with("station: stove", "station: sink")]).unwrap();
    match rng.u8(..20) {
        0 => {
            _ = fs::remove_dir_all(folder.path(place));
            "deletions"
        }
        1..3 => {
            // The folder changes places with the one that was moved away last. Either may be missing.
            let away = format!("away-{}", place.replace('/', "-"));
            fs::create_dir_all(folder.path(place).parent().unwrap()).unwrap();
            for (from, to) in [(place, "moving"), (&away, place), ("moving", &away)] {
                _ = fs::rename(folder.path(from), folder.path(to));
            }
            "moves"
        }
        3..6 => {
            restore();
            "restorations"
        }
        6..9 => {
            let name = rng.choice([".gitignore", ".ignore", ".git/info/exclude"]).unwrap();
            write_or_remove(&format!("{place}/{name}"), rng.choice(IGNORED).unwrap(), rng);
            "ignore files"
        }
        9..12 => {
            write_or_remove(&format!("{place}/levelsmith.toml"), rng.choice(SETTINGS).unwrap(), rng);
            "settings"
        }
        12..14 => {
            let (link, target) =
                rng.choice([("ice/linked.ice.yaml", "level"), ("kitchen/recipes.yaml", "book")]).unwrap();
            folder.link(&in_root(link), folder.path(&format!("targets/{target}-{}", rng.u8(..2))));
            "links"
        }
        14..17 => {
            let (target, text) = rng.choice([("level", &level), ("book", &book)]).unwrap();
            write_or_remove(&format!("targets/{target}-{}", rng.u8(..2)), text, rng);
            "targets of links"
        }
        _ => {
            let annex = kitchen("annex", rng.usize(1..4));
            let files = [
                ("kitchen/.old.yaml", &annex),
                ("kitchen/.backup/annex.yaml", &annex),
                ("kitchen/late/annex.yaml", &annex),
                ("kitchen/late/recipes.yaml", &book),
                ("ice/deep/er/tarn.ice.yaml", &level),
            ];
            let (name, text) = rng.choice(files).unwrap();
            write_or_remove(&in_root(name), text, rng);
            "other files"
        }
    }
}

/// Writes a file, in place of a link if that leads nowhere.
fn write(folder: &Folder, name: &str, text: &str) {
    if !folder.path(name).exists() {
        _ = fs::remove_file(folder.path(name));
    }
    folder.write(name, text);
}
