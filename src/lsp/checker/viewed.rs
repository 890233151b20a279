//! Which levels the user is looking at, and the design analysis that follows from that.

use std::path::{Path, PathBuf};

use tower_lsp_server::ls_types::Position;

use super::worker::Worker;
use crate::ide::level_after_edit;
use crate::model::Document;
use crate::workspace::{Job, Task, Topic, Work};

/// How the user picks the level in view.
pub enum Pick {
    Cursor(Position),
    /// By its index.
    Level(usize),
}

/// The indices of the levels of one file that the user is looking at.
#[derive(Clone, Copy, Default)]
pub struct Viewed {
    /// The level in view, once the user has picked one. It stays while the cursor is on the rules or the legend.
    picked: Option<usize>,
    /// The one whose board was last asked for, which a client may do for any level.
    on_board: Option<usize>,
}

impl Worker {
    pub(super) fn viewed_in(&self, path: &Path) -> Viewed {
        let viewed = self.viewed.get(path).copied().unwrap_or_default();
        let last = self.workspace.document(path).map_or(0, |document| document.level_count().saturating_sub(1));
        let existing = |level: Option<usize>| level.map(|level| level.min(last));
        Viewed { picked: existing(viewed.picked), on_board: existing(viewed.on_board) }
    }

    /// Brings a level into view. A pick that is of no level changes nothing.
    pub(super) fn pick_level(&mut self, path: &Path, pick: Pick) {
        let Some(document) = self.workspace.document(path) else { return };
        let level = match pick {
            Pick::Cursor(cursor) => {
                document.level_at(self.client.capabilities.encoding.offset(document.source(), cursor))
            }
            Pick::Level(index) => Some(index).filter(|&index| index < document.level_count()),
        };
        if self.show_level(path, level) {
            self.publisher.outdate_board(&self.open[path].uri, self.viewed_in(path).level());
        }
    }

    /// Keeps the same level in view after an edit, or brings the edited one into view if the client tells of no other.
    pub(super) fn follow_edit(&mut self, path: &Path, before: &dyn Document) {
        let Some(after) = self.workspace.document(path) else { return };
        let change = after.source().change.filter(|_| !self.reports_focus);
        let edited = change.and_then(|change| after.level_at(change.inserted.start));
        let picked = self.viewed.get(path).and_then(|viewed| viewed.picked);
        // A level that cannot be found keeps its index, since a comment that is being typed may only be hiding it.
        let level = edited.or_else(|| level_after_edit(before, picked?, &*after));
        self.show_level(path, level);
    }

    /// Returns whether another level is in view than before.
    fn show_level(&mut self, path: &Path, level: Option<usize>) -> bool {
        let Some(level) = level.filter(|_| self.open.contains_key(path)) else { return false };
        let viewed = self.viewed.entry(path.to_owned()).or_default();
        let is_another = viewed.level() != level;
        viewed.picked = Some(level);
        if is_another {
            self.publisher.outdate_hints();
        }
        is_another
    }

    /// The key of the level that the user has picked, in the file that has the focus.
    pub(super) fn picked_key(&self) -> Option<u128> {
        let path = self.focus.as_ref()?;
        self.workspace.document(path)?.levels().nth(self.viewed_in(path).picked?)?.key()
    }

    /// Notes which level's board is on show, and returns whether it is another than before.
    pub(super) fn note_drawn(&mut self, path: PathBuf, level: usize) -> bool {
        self.open.contains_key(&path) && self.viewed.entry(path).or_default().on_board.replace(level) != Some(level)
    }

    /// The keys of the levels in view in the file that has the focus.
    pub(super) fn keys_in_view(&self) -> Vec<u128> {
        let Some((path, document)) = self.focus.as_ref().and_then(|path| Some((path, self.workspace.document(path)?)))
        else {
            return Vec::new();
        };
        let levels = self.viewed_in(path).levels().filter(|&level| level < document.level_count());
        levels.filter_map(|level| document.level(level).key()).collect()
    }

    /// The design analysis that the open files need. While verdicts are still to come, it is only that of the levels in
    /// view in the file that has the focus.
    pub(super) fn design_tasks(&mut self, awaits_verdicts: bool) -> Vec<Task> {
        let mut tasks = Vec::new();
        for path in self.open_paths() {
            let has_focus = self.focus.as_ref() == Some(&path);
            if self.workspace.is_paused(&path) || (awaits_verdicts && !has_focus) {
                continue;
            }
            let shared_path = std::sync::Arc::<Path>::from(path.as_path());
            let mut add = |jobs: Vec<Job>, is_urgent| {
                tasks.extend(jobs.into_iter().map(|job| Task {
                    path: shared_path.clone(),
                    work: Work::Job(job),
                    is_urgent,
                }));
            };
            let viewed = self.viewed_in(&path);
            for topic in Topic::ALL {
                add(self.workspace.studies(&path, topic, viewed.levels()), has_focus);
            }
            if !awaits_verdicts {
                let levels = self.workspace.document(&path).map_or(0, |document| document.level_count());
                add(Vec::from_iter(self.workspace.search_for_unfired(&path)), false);
                // Idle pieces and spare cells take a search each, and only show on the board of a level in view.
                for topic in [Topic::Roles, Topic::Structure] {
                    add(self.workspace.studies(&path, topic, 0..levels), false);
                }
            }
        }
        tasks
    }
}

impl Viewed {
    /// The index of the level in view.
    pub fn level(self) -> usize {
        self.picked.unwrap_or(0)
    }

    fn levels(self) -> impl Iterator<Item = usize> {
        [self.level()].into_iter().chain(self.on_board.filter(move |&level| level != self.level()))
    }
}
