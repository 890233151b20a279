//! Says in words how a variant differs from its level.

use super::parts::Parts;
use crate::base::words::{count, list, plural, printable, with_article};
use crate::base::{Object, Pos};
use crate::model::{Behaviour, LevelGrid};

/// Past this many, cells are counted rather than named, and clauses are left out.
const MOST_NAMED: usize = 3;

/// An object on a cell. The object is absent for a wall that is only a lack of floor.
type Placed = (Option<Object>, Pos);

/// A sentence without its full stop, such as "Add a wall at (3,3), move the crate at (2,2) to (4,2)". Cells are
/// numbered as in the level, even if the variant is cropped.
pub fn describe(parts: &Parts, original: &LevelGrid, variant: &LevelGrid) -> String {
    let whole = variant.restored(original);
    let (mut removed, mut added, mut others) = (Vec::new(), Vec::new(), Vec::new());
    for pos in whole.changes(original) {
        let [before, after] = [original, &whole].map(|grid| things(parts, grid, pos));
        removed.extend(before.iter().filter(|thing| !after.contains(thing)).map(|&thing| (thing, pos)));
        added.extend(after.iter().filter(|thing| !before.contains(thing)).map(|&thing| (thing, pos)));
        others.extend((before == after).then_some(pos));
    }
    let words = Words { parts };
    let moved = take_pairs(&mut removed, &mut added, |old, new| old.0 == new.0 && !words.is_wall(old.0));
    let turned = take_pairs(&mut removed, &mut added, |old, new| old.1 == new.1);
    let mut clauses = Vec::new();
    if variant.size() != original.size() {
        let (width, height) = variant.size();
        clauses.push(format!("crop to {width}×{height}"));
    }
    clauses.extend(
        moved.iter().map(|&((thing, from), (_, to))| format!("move the {} at {from} to {to}", words.noun(thing))),
    );
    clauses.extend(
        turned
            .iter()
            .map(|&((old, pos), (new, _))| format!("turn the {} at {pos} into {}", words.noun(old), words.one(new))),
    );
    clauses.extend(words.grouped("add", added, |thing| words.one(thing)));
    clauses.extend(words.grouped("remove", removed, |thing| format!("the {}", words.noun(thing))));
    clauses.extend(match others.len() {
        0 => None,
        1..=MOST_NAMED => Some(format!("change {}", list(&others, "and"))),
        many => Some(format!("change {}", count(many, "cell"))),
    });
    if clauses.len() > MOST_NAMED + 1 {
        let rest = clauses.drain(MOST_NAMED..).count();
        clauses.push(format!("and {rest} more"));
    }
    let mut sentence = clauses.join(", ");
    sentence.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
    sentence
}

/// What a designer would say that a cell holds. A designer's own rules can place objects that are of no known kind.
fn things(parts: &Parts, grid: &LevelGrid, pos: Pos) -> Vec<Option<Object>> {
    let cell = grid.cell(pos);
    let pieces = parts.kinds_at(grid, cell).map(|kind| parts.kinds[kind].object);
    pieces.chain(parts.decorated_layers(grid, cell).map(|layer| grid.get(cell, layer))).collect()
}

/// Takes out each removed thing that goes with an added one, and the nearest of those.
fn take_pairs(
    removed: &mut Vec<Placed>,
    added: &mut Vec<Placed>,
    go_together: impl Fn(Placed, Placed) -> bool,
) -> Vec<(Placed, Placed)> {
    let mut pairs = Vec::new();
    removed.retain(|&old| {
        let fitting = (0..added.len()).filter(|&index| go_together(old, added[index]));
        let nearest = fitting.min_by_key(|&index| added[index].1.manhattan(old.1));
        pairs.extend(nearest.map(|index| (old, added.remove(index))));
        nearest.is_none()
    });
    pairs
}

struct Words<'a> {
    parts: &'a Parts,
}

impl Words<'_> {
    fn is_wall(&self, thing: Option<Object>) -> bool {
        thing.is_none_or(|object| self.parts.roles.objects[object].behaviour == Behaviour::Wall)
    }

    fn is_mass_noun(&self, thing: Option<Object>) -> bool {
        thing.is_some_and(|object| self.parts.roles.objects[object].is_mass_noun)
    }

    fn noun(&self, thing: Option<Object>) -> String {
        thing.map_or("gap".to_owned(), |object| printable(&self.parts.roles.objects[object].noun))
    }

    fn one(&self, thing: Option<Object>) -> String {
        if self.is_mass_noun(thing) { self.noun(thing) } else { with_article(&self.noun(thing)) }
    }

    /// A clause for each kind among some things. `single` words a kind of which there is only one.
    fn grouped(&self, verb: &str, mut things: Vec<Placed>, single: impl Fn(Option<Object>) -> String) -> Vec<String> {
        things.sort_unstable();
        let clause = |group: &[Placed]| {
            let thing = group[0].0;
            let cells = list(group.iter().map(|(_, pos)| pos), "and");
            match (group.len(), self.is_mass_noun(thing)) {
                (1, _) | (..=MOST_NAMED, true) => format!("{verb} {} at {cells}", single(thing)),
                (..=MOST_NAMED, false) => format!("{verb} {} at {cells}", plural(&self.noun(thing))),
                (many, true) => format!("{verb} {many} cells of {}", self.noun(thing)),
                (many, false) => format!("{verb} {many} {}", plural(&self.noun(thing))),
            }
        };
        things.chunk_by(|a, b| a.0 == b.0).map(clause).collect()
    }
}
