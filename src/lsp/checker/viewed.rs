//! Which levels the user is looking at, and the design analysis that follows from that.

use std::path::{Path, PathBuf};

use super::worker::Worker;
use crate::workspace::{Job, Task, Topic, Work};

/// The indices of the levels of one file that are in view. Both start as the first.
#[derive(Clone, Copy, Default)]
pub struct Viewed {
    /// The one that the cursor was last in. It stays while the cursor is on the rules or the legend.
    pub in_text: usize,
    /// The one whose board was last asked for.
    on_board: Option<usize>,
}

impl Worker {
    pub(super) fn viewed_in(&self, path: &Path) -> Viewed {
        let viewed = self.viewed.get(path).copied().unwrap_or_default();
        let last = self.workspace.document(path).map_or(0, |document| document.level_count().saturating_sub(1));
        Viewed { in_text: viewed.in_text.min(last), on_board: viewed.on_board.map(|level| level.min(last)) }
    }

    /// The index of the level that the cursor is in, or else that was just edited, in the file that has the focus.
    pub(super) fn level_under_cursor(&self) -> Option<usize> {
        let document = self.workspace.document(self.focus.as_ref()?)?;
        let offset = match self.cursor {
            Some(cursor) => self.client.capabilities.encoding.offset(document.source(), cursor),
            None => document.source().change?.inserted.start,
        };
        document.level_at(offset)
    }

    /// Brings the level under the cursor into view, if there is one.
    pub(super) fn follow_cursor(&mut self) {
        if let Some((path, level)) = self.focus.clone().zip(self.level_under_cursor())
            && self.open.contains_key(&path)
            && std::mem::replace(&mut self.viewed.entry(path).or_default().in_text, level) != level
        {
            self.publisher.outdate_hints();
        }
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
    fn levels(self) -> impl Iterator<Item = usize> {
        [self.in_text].into_iter().chain(self.on_board.filter(move |&level| level != self.in_text))
    }
}
