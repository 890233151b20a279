//! Comments that keep suggestions off some cells of a level: `levelsmith: lock 3,4 5,1-7,2`.

use std::collections::BTreeSet;

use crate::base::words::{INSTRUCTION_MARK, quoted};
use crate::base::{Finding, Pos, TextEdit, TextRange, declare_lint};
use crate::model::Document;

declare_lint! {
    /// A `levelsmith: lock` comment cannot be read, names a cell outside the grid, or stands in no level.
    ///
    /// It takes cells such as `3,4` and rectangles such as `5,1-7,2`, counted from 0. Until it is mended, its level gets
    /// no suggestions, since they might change a cell that was meant to stay.
    LOCK_INVALID: Warning;
}

const VERB: &str = "lock";

/// One comment that locks cells.
struct Lock {
    comment: TextRange,
    /// The text that lists the cells.
    list: TextRange,
    /// The index of the level that it stands in.
    level: Option<usize>,
}

fn locks(document: &dyn Document) -> impl Iterator<Item = Lock> {
    document.comments().iter().filter_map(|&comment| {
        let list = cell_list(&document.source().text()[comment])?;
        let level =
            document.level_at(comment.start).filter(|&level| document.level(level).range().contains(comment.start));
        Some(Lock { comment, list: TextRange::sized(comment.start + list.start, list.len()), level })
    })
}

/// Where a comment lists its cells, if it is a lock.
pub(super) fn cell_list(comment: &str) -> Option<TextRange> {
    let inside = if comment.starts_with('(') { comment.strip_suffix(')').unwrap_or(comment) } else { comment };
    let rest = inside.split_once(INSTRUCTION_MARK)?.1.trim_start();
    let (verb, list) = rest.split_at(rest.find(|character: char| !character.is_alphabetic()).unwrap_or(rest.len()));
    verb.eq_ignore_ascii_case(VERB).then(|| TextRange::sized(inside.len() - list.len(), list.trim_end().len()))
}

impl Lock {
    fn cells(&self, document: &dyn Document) -> Result<Vec<Pos>, Box<Finding>> {
        let invalid = |message: String| Box::new(Finding::new(&LOCK_INVALID, self.comment, message));
        let level =
            self.level.ok_or_else(|| invalid("this lock stands in no level; put it just above one".to_owned()))?;
        let list = document.source().text()[self.list].replace(", ", ",").replace(" - ", "-");
        let mut cells = Vec::new();
        for item in list.split_whitespace() {
            let unreadable =
                || invalid(format!("{} is no cell such as `3,4`, or rectangle such as `5,1-7,2`", quoted(item)));
            let (from, to) = item.split_once('-').unwrap_or((item, item));
            let (a, b) = cell(from).zip(cell(to)).ok_or_else(unreadable)?;
            // While the grid has errors, nothing is suggested anyway.
            let Some((width, height)) = document.level(level).grid().size() else { continue };
            if a.x.max(b.x) >= width || a.y.max(b.y) >= height {
                return Err(invalid(format!("{} is not inside the {width}×{height} grid", quoted(item))));
            }
            cells.extend(a.rectangle_to(b));
        }
        Ok(cells)
    }
}

fn cell(text: &str) -> Option<Pos> {
    let (x, y) = text.split_once(',')?;
    Some(Pos::new(x.parse().ok()?, y.parse().ok()?))
}

pub fn findings(document: &dyn Document) -> impl Iterator<Item = Finding> {
    locks(document).filter_map(|lock| lock.cells(document).err()).map(|finding| *finding)
}

/// The locked cells of the level with some index, or the finding about a comment that cannot be read.
pub fn cells(document: &dyn Document, level: usize) -> Result<BTreeSet<Pos>, Box<Finding>> {
    let lists = locks(document).filter(|lock| lock.level == Some(level)).map(|lock| lock.cells(document));
    Ok(lists.collect::<Result<Vec<_>, _>>()?.into_iter().flatten().collect())
}

/// The edits that make these a level's only locked cells.
pub fn edits(document: &dyn Document, level: usize, cells: &BTreeSet<Pos>) -> Vec<TextEdit> {
    let source = document.source();
    let list = rectangles(cells.clone());
    let mut old = locks(document).filter(|lock| lock.level == Some(level));
    let kept = match cells.is_empty() {
        true => None,
        false => match old.next() {
            Some(first) => TextEdit::minimal(source.text(), first.list, &list),
            None => {
                let place = document.level(level).lens_range();
                place.and_then(|place| document.add_comment(place.start, &format!("{INSTRUCTION_MARK} {VERB}{list}")))
            }
        },
    };
    kept.into_iter().chain(old.map(|lock| source.removal(lock.comment))).collect()
}

/// The edits that keep a level's locks on their cells when those move or go.
pub fn follow(document: &dyn Document, level: usize, target: impl Fn(Pos) -> Option<Pos>) -> Vec<TextEdit> {
    let before = cells(document, level).unwrap_or_default();
    let after = before.iter().filter_map(|&pos| target(pos)).collect();
    if before == after { Vec::new() } else { edits(document, level, &after) }
}

/// Writes some cells as a few rectangles, each after a space.
fn rectangles(mut cells: BTreeSet<Pos>) -> String {
    let mut list = String::new();
    while let Some(&first) = cells.first() {
        let is_full = |last: &Pos| first.rectangle_to(*last).all(|pos| cells.contains(&pos));
        let right = (first.x..).map(|x| Pos::new(x, first.y)).take_while(is_full).last().unwrap_or(first);
        let last = (first.y..).map(|y| Pos::new(right.x, y)).take_while(is_full).last().unwrap_or(right);
        first.rectangle_to(last).for_each(|pos| _ = cells.remove(&pos));
        list += &format!(" {},{}", first.x, first.y);
        if last != first {
            list += &format!("-{},{}", last.x, last.y);
        }
    }
    list
}
