//! The best variants so far.
//!
//! Only a fixed number of *leaders* steer the search, and they are listed first. So a longer list begins with a
//! shorter one, whatever lengths are asked for.

use super::Suggestion;
use super::change::Change;
use super::score::Score;

/// How many variants steer the search.
pub const LEADERS: usize = 8;
/// How many variants are kept in all, which is well over the longest list that can be asked for.
const MOST_KEPT: usize = 4096;

pub struct Entry {
    pub suggestion: Suggestion,
    pub changes: Vec<Change>,
    pub score: Score,
    /// Whether it beat the last leader when it was judged. Others are only measured to fill a long list.
    pub is_contender: bool,
}

/// When two results count as one idea, of which only the better is listed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Likeness {
    /// They are mirror images or rotations of each other.
    Image,
    /// They are that, or one changes at least half of the cells that the other does.
    Changes,
    /// They are either of those, have the same solution, or change some cell in the same way.
    Idea,
}

pub struct Ranking {
    likeness: Likeness,
    /// The best first. Of two with the same score, the earlier comes first.
    contenders: Vec<Entry>,
    others: Vec<Entry>,
    /// Indices into `contenders`.
    leaders: Vec<usize>,
}

impl Ranking {
    pub fn new(likeness: Likeness) -> Self {
        Self { likeness, contenders: Vec::new(), others: Vec::new(), leaders: Vec::new() }
    }

    /// Adds the results of a batch, and returns whether any of them may be a leader.
    pub fn extend(&mut self, entries: Vec<Entry>) -> bool {
        let has_contender = entries.iter().any(|entry| entry.is_contender);
        for entry in entries {
            let kept = if entry.is_contender { &mut self.contenders } else { &mut self.others };
            kept.insert(kept.partition_point(|old| old.score >= entry.score), entry);
            kept.truncate(MOST_KEPT);
        }
        if has_contender {
            self.leaders.clear();
            for (index, entry) in self.contenders.iter().enumerate() {
                if self.leaders.len() < LEADERS && self.is_new_idea(entry, self.leaders()) {
                    self.leaders.push(index);
                }
            }
        }
        has_contender
    }

    pub fn leaders(&self) -> impl ExactSizeIterator<Item = &Entry> {
        self.leaders.iter().map(|&index| &self.contenders[index])
    }

    /// The score that a variant must beat to be a contender, once there are enough leaders.
    pub fn threshold(&self) -> Option<Score> {
        self.leaders().nth(LEADERS - 1).map(|last| last.score)
    }

    /// The leaders, and as many more different ideas as it takes to have `top`.
    pub fn list(&self, top: usize) -> Vec<&Entry> {
        let mut list = Vec::from_iter(self.leaders());
        if top > LEADERS {
            let mut rest = Vec::from_iter(self.contenders.iter().chain(&self.others));
            rest.sort_by_key(|entry| std::cmp::Reverse(entry.score));
            for entry in rest {
                if list.len() < top && self.is_new_idea(entry, list.iter().copied()) {
                    list.push(entry);
                }
            }
        }
        list
    }

    fn is_new_idea<'a>(&self, entry: &Entry, mut listed: impl Iterator<Item = &'a Entry>) -> bool {
        !listed.any(|other| self.are_alike(&entry.suggestion, &other.suggestion))
    }

    fn are_alike(&self, a: &Suggestion, b: &Suggestion) -> bool {
        let shares_changes = || {
            let shared = a.changed.iter().filter(|cell| b.changed.contains(cell)).count();
            2 * shared >= a.changed.len().min(b.changed.len())
        };
        let shares_a_change =
            || a.changed.iter().any(|&cell| b.changed.contains(&cell) && a.grid.at(cell).eq(b.grid.at(cell)));
        (self.likeness == Likeness::Idea && (a.moves == b.moves || shares_a_change()))
            || (self.likeness != Likeness::Image && shares_changes())
            || a.grid.is_image_of(&b.grid)
    }
}
