//! Findings follow the disk, whatever happens to the root, to links, and to the files that say what is ignored.

use std::fs;

use super::workspace::{has_wrong_par, wrong_par};
use crate::support::levels::{BOOK, CAFE, LAKE, book_with};
use crate::support::{Client, Folder, Setup, rules};

const ROOT: &str = "home/project/root";
const LEVEL: &str = "home/project/root/world/lake.ice.yaml";
const WRONG_PAR: &[&str] = &["PAR_MISMATCH"];
const NO_SINK: &[&str] = &["RECIPE_STATION_MISSING"];
const PAR_OFF: &str = "[ice.rules]\nPAR_MISMATCH = \"off\"\n";

struct Editor {
    folder: Folder,
    client: Client,
}

impl Editor {
    fn at(folder: Folder, root: &str) -> Self {
        Self { client: Setup::default().workspace_at(&folder.uri(root)).start(), folder }
    }

    /// The root is some folders down, and the finding of its one level has been published.
    fn new() -> Self {
        let mut editor = Self::at(Folder::with(&[(LEVEL, &wrong_par())]), ROOT);
        editor.shows(LEVEL, WRONG_PAR);
        editor
    }

    #[track_caller]
    fn shows(&mut self, name: &str, expected: &[&str]) {
        self.client.findings_when(&self.folder.uri(name), |findings| rules(findings) == expected);
    }

    /// Mends a level and breaks it again, which shows that its folder is watched.
    #[track_caller]
    fn follows(&mut self, name: &str) {
        self.shows(name, WRONG_PAR);
        self.folder.write(name, LAKE);
        self.shows(name, &[]);
        self.folder.write(name, wrong_par());
        self.client.findings_when(&self.folder.uri(name), has_wrong_par);
    }
}

fn book_with_sink() -> String {
    book_with("station: stove", "station: sink")
}

#[test]
fn the_root_or_a_folder_above_or_below_is_deleted_and_made_again() {
    let mut editor = Editor::new();
    for folder in [ROOT, "home", "home/project/root/world"] {
        fs::remove_dir_all(editor.folder.path(folder)).unwrap();
        editor.shows(LEVEL, &[]);
        editor.folder.write(LEVEL, wrong_par());
        editor.follows(LEVEL);
    }
}

#[test]
fn the_root_or_a_folder_above_or_below_is_moved_away_and_back() {
    let mut editor = Editor::new();
    for folder in [ROOT, "home", "home/project", "home/project/root/world"] {
        editor.folder.rename(folder, "away");
        editor.shows(LEVEL, &[]);
        editor.folder.rename("away", folder);
        editor.follows(LEVEL);
    }
}

#[test]
fn a_root_that_does_not_exist_yet_is_awaited() {
    let mut editor = Editor::at(Folder::with(&[]), ROOT);
    // This is answered once the root has been listed.
    editor.client.request("workspace/symbol", serde_json::json!({"query": ""}));
    editor.folder.write(LEVEL, wrong_par());
    editor.follows(LEVEL);
}

#[test]
fn a_root_in_an_ignored_folder_of_another_outlasts_a_scan_of_that() {
    let folder = Folder::with(&[(".gitignore", "home/\n"), (LEVEL, &wrong_par()), ("pond.ice.yaml", &wrong_par())]);
    let client = Setup::default().workspace(&folder).workspace_at(&folder.uri(ROOT)).start();
    let mut editor = Editor { folder, client };
    editor.shows("pond.ice.yaml", WRONG_PAR);
    editor.folder.write(".gitignore", "/home/\npond.ice.yaml\n");
    editor.shows("pond.ice.yaml", &[]);
    editor.follows(LEVEL);
}

#[test]
fn every_file_that_ignores_a_level_counts() {
    let mut editor = Editor::new();
    for folder in ["home/project/root/world", ROOT, "home"] {
        for name in [".ignore", ".gitignore", ".git/info/exclude"] {
            let file = format!("{folder}/{name}");
            for is_deleted in [false, true] {
                editor.folder.write(&file, "lake.*\n");
                editor.shows(LEVEL, &[]);
                if is_deleted {
                    editor.folder.remove(&file)
                } else {
                    editor.folder.write(&file, "other\n")
                }
                editor.shows(LEVEL, WRONG_PAR);
            }
        }
    }
}

#[test]
fn settings_above_the_root_or_ignored_by_git_come_change_and_go() {
    let mut editor = Editor::new();
    editor.folder.write("home/.gitignore", "levelsmith.toml\n");
    for settings in ["home/levelsmith.toml", "home/project/root/levelsmith.toml"] {
        editor.folder.write(settings, PAR_OFF);
        editor.shows(LEVEL, &[]);
        editor.folder.write(settings, "[ice.rule]\n");
        editor.shows(LEVEL, WRONG_PAR);
        editor.shows(settings, &["INVALID_SETTINGS"]);
        editor.folder.write(settings, PAR_OFF);
        editor.shows(LEVEL, &[]);
        editor.shows(settings, &[]);
        editor.folder.remove(settings);
        editor.shows(LEVEL, WRONG_PAR);
    }
}

#[test]
fn broken_settings_are_reported_only_while_they_apply_to_a_file() {
    let mut editor = Editor::new();
    editor.folder.write("home/levelsmith.toml", "[ice.rule]\n");
    editor.shows("home/levelsmith.toml", &["INVALID_SETTINGS"]);
    editor.folder.rename(ROOT, "away");
    editor.shows("home/levelsmith.toml", &[]);
    editor.folder.rename("away", ROOT);
    editor.shows("home/levelsmith.toml", &["INVALID_SETTINGS"]);
}

#[test]
fn with_no_workspace_an_open_level_notices_new_settings_and_a_new_book() {
    let mut editor = Editor { folder: Folder::with(&[("a/b/cafe.yaml", CAFE)]), client: Client::start() };
    editor.client.open(&editor.folder.uri("a/b/cafe.yaml"), CAFE);
    editor.shows("a/b/cafe.yaml", &["RECIPE_BOOK_MISSING"]);
    editor.folder.write("a/recipes.yaml", book_with_sink());
    editor.shows("a/b/cafe.yaml", NO_SINK);
    editor.folder.write("levelsmith.toml", "[kitchen.rules]\nRECIPE_STATION_MISSING = \"off\"\n");
    editor.shows("a/b/cafe.yaml", &[]);
    editor.folder.rename("a", "away");
    editor.shows("a/b/cafe.yaml", &["RECIPE_BOOK_MISSING"]);
}

#[test]
fn a_book_that_git_ignores_is_followed() {
    let folder = Folder::with(&[(".gitignore", "recipes.yaml\n"), ("levels/cafe.yaml", CAFE)]);
    let mut editor = Editor::at(folder, "");
    editor.shows("levels/cafe.yaml", &["RECIPE_BOOK_MISSING"]);
    for (book, expected) in [(book_with_sink(), NO_SINK), (BOOK.to_owned(), &[])] {
        editor.folder.write("levels/recipes.yaml", book);
        editor.shows("levels/cafe.yaml", expected);
    }
}

#[cfg(unix)]
#[test]
fn a_root_that_is_a_link_is_watched_wherever_it_points() {
    let folder = Folder::with(&[("one/lake.ice.yaml", &wrong_par()), ("two/pond.ice.yaml", &wrong_par())]);
    folder.link("root", "one");
    let mut editor = Editor::at(folder, "root");
    editor.follows("root/lake.ice.yaml");
    editor.folder.link("root", "two");
    editor.shows("root/lake.ice.yaml", &[]);
    editor.follows("root/pond.ice.yaml");
}

#[cfg(unix)]
#[test]
fn a_linked_level_follows_every_link_on_the_way_to_its_text() {
    let folder = Folder::with(&[("v1/lake", &wrong_par()), ("v2/lake", LAKE)]);
    folder.link("current", "v1");
    folder.link("root/lake.ice.yaml", "../current/lake");
    let mut editor = Editor::at(folder, "root");
    editor.follows("root/lake.ice.yaml");
    editor.folder.link("current", "v2");
    editor.shows("root/lake.ice.yaml", &[]);
    editor.folder.link("current", "current");
    editor.shows("root/lake.ice.yaml", &["UNREADABLE_FILE"]);
    editor.folder.link("root/lake.ice.yaml", "../v1/lake");
    editor.follows("root/lake.ice.yaml");
}

#[cfg(unix)]
#[test]
fn a_linked_book_is_changed_lost_and_pointed_elsewhere() {
    let folder = Folder::with(&[("root/cafe.yaml", CAFE), ("books/a", &book_with_sink()), ("books/b", BOOK)]);
    folder.link("root/recipes.yaml", "../books/a");
    let mut editor = Editor::at(folder, "root");
    editor.shows("root/cafe.yaml", NO_SINK);
    editor.folder.write("books/a", BOOK);
    editor.shows("root/cafe.yaml", &[]);
    editor.folder.remove("books/a");
    editor.shows("root/cafe.yaml", &["RECIPE_BOOK_MISSING"]);
    editor.folder.write("books/a", book_with_sink());
    editor.shows("root/cafe.yaml", NO_SINK);
    editor.folder.link("root/recipes.yaml", "../books/b");
    editor.shows("root/cafe.yaml", &[]);
}

#[cfg(target_os = "linux")]
#[test]
fn changes_that_overflow_the_queue_of_events_are_not_lost() {
    use std::io::Write;

    let length: usize = fs::read_to_string("/proc/sys/fs/inotify/max_queued_events").unwrap().trim().parse().unwrap();
    let mut editor = Editor::new();
    let server = editor.client.connection.pid().to_string();
    let signal = |name| {
        let status = std::process::Command::new("sh").args(["-c", "kill -s $0 $1", name, &server]).status();
        assert!(status.unwrap().success());
    };
    signal("STOP");
    // The system merges an event with the one before it if they are alike, so two files take turns.
    let logs = ["a.log", "b.log"].map(|name| fs::File::create(editor.folder.path(ROOT).join(name)).unwrap());
    logs.iter().cycle().take(length + 1000).for_each(|mut log| log.write_all(b".").unwrap());
    editor.folder.rename("home/project/root/world", "home/project/root/moved");
    editor.folder.write("home/project/root/world/pond.ice.yaml", wrong_par());
    signal("CONT");
    editor.shows(LEVEL, &[]);
    editor.follows("home/project/root/moved/lake.ice.yaml");
    editor.follows("home/project/root/world/pond.ice.yaml");
}
