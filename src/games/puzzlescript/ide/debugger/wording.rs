//! The words for objects, rules and movements that all parts of the debugger share.

use crate::base::words::{list, shortened};
use crate::base::{Object, Pos};
use crate::games::puzzlescript::engine::trace::{Blocker, Movement, Piece};
use crate::games::puzzlescript::syntax::file::ScriptFile;
use crate::games::puzzlescript::syntax::names::{Layer, Meaning};
use crate::games::puzzlescript::syntax::pattern::{Motion, Rewrite};

/// A sentence lists at most this many things, and then says how many more there are.
const MOST_LISTED: usize = 4;

#[derive(Clone, Copy)]
pub struct Wording<'a> {
    pub file: &'a ScriptFile,
}

impl<'a> Wording<'a> {
    pub fn rule(self, number: usize) -> &'a Rewrite {
        self.file.syntax.rules[number].rewrite()
    }

    pub fn line(self, rule: usize) -> usize {
        self.file.source.line_of(self.file.syntax.rules[rule].range.start) + 1
    }

    pub fn layer(self, object: Object) -> Layer {
        self.file.syntax.names.layer(object)
    }

    /// The line in `COLLISIONLAYERS` that gives an object its layer.
    pub fn layer_line(self, object: Object) -> usize {
        self.file.source.line_of(self.file.syntax.layers[self.layer(object)].start) + 1
    }

    pub fn object(self, object: Object) -> String {
        shortened(&self.file.syntax.names.objects[object].name)
    }

    /// Words such as "the Crate at (2,1)".
    pub fn object_at(self, object: Object, pos: Pos) -> String {
        format!("the {} at {pos}", self.object(object))
    }

    /// The name of what a term asks for.
    pub fn subject(self, subject: &Meaning) -> String {
        match subject {
            Meaning::Property(name, _) => shortened(name),
            _ => some_of(subject.members().iter().map(|&object| self.object(object))),
        }
    }

    /// The names of what a cell holds, apart from the background and one object. Absent if that is nothing.
    pub fn contents(self, pieces: &[Piece], except: Option<Object>) -> Option<String> {
        let background = self.file.syntax.names.get("background").map_or(&[][..], |name| name.meaning.members());
        let objects = pieces.iter().map(|piece| piece.object);
        let objects = objects.filter(|object| !background.contains(object) && Some(*object) != except);
        Some(some_of(objects.map(|object| self.object(object)))).filter(|names| !names.is_empty())
    }

    /// Says how an object's attempt to move ended. `target` is what the cell that it went to holds afterwards.
    pub fn movement(self, movement: &Movement, target: &[Piece]) -> String {
        let &Movement { object, from, direction, blocker } = movement;
        let (mover, direction, to) = (self.object_at(object, from), direction.name(), movement.to());
        match blocker {
            Some(Blocker::Edge) => format!("{mover} cannot move {direction}, off the board"),
            Some(Blocker::Object(other)) => format!(
                "{mover} cannot move {direction}: {} is in the same collision layer (line {})",
                self.object_at(other, to),
                self.layer_line(other)
            ),
            None => match self.contents(target, Some(object)) {
                Some(others) => format!("{mover} moves {direction}, onto {others} in another collision layer"),
                None => format!("{mover} moves {direction}"),
            },
        }
    }
}

/// What a rule does to an object when it gives it a movement, or takes that away. `is_past` chooses the tense.
pub fn steering(object: &str, motion: Option<Motion>, is_past: bool) -> String {
    let [gives, makes] = if is_past { ["gave", "made"] } else { ["gives", "makes"] };
    match motion {
        Some(Motion::Action) => format!("{gives} {object} `action`"),
        Some(motion) => format!("{makes} {object} move {}", motion.name()),
        None => format!("{makes} {object} stationary"),
    }
}

/// Joins the first few items with "and".
pub fn some_of(items: impl Iterator<Item = String>) -> String {
    let mut items: Vec<_> = items.collect();
    if items.len() > MOST_LISTED {
        let more = items.split_off(MOST_LISTED - 1).len();
        items.push(format!("{more} more"));
    }
    list(items, "and")
}

pub fn move_name(number: usize) -> String {
    if number == 0 { "the opening turn".to_owned() } else { format!("move {number}") }
}

/// Makes a sentence of a clause that starts with a word of ours.
pub fn sentence(clause: &str) -> String {
    let (first, rest) = clause.split_at(clause.ceil_char_boundary(1));
    format!("{}{rest}.", first.to_uppercase())
}
