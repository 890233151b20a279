//! What a game's objects are called, and how they share a cell.

use crate::base::Object;

/// The objects of a game, and the names that transform rules can use for them.
#[derive(Clone, Default)]
pub struct Vocabulary {
    /// The layer of each object. A cell holds at most one object of a layer.
    pub layers: Vec<usize>,
    pub groups: Vec<ObjectGroup>,
    pub player: Vec<Object>,
    /// The objects that a level has one of, or one pair, which symmetry leaves alone.
    pub singles: Vec<Object>,
    /// The layer that is never empty.
    pub ground: Option<usize>,
}

/// A name that transform rules can use for one or more objects.
#[derive(Clone, Debug, PartialEq)]
pub struct ObjectGroup {
    pub name: String,
    pub members: Vec<Object>,
    pub quantifier: Quantifier,
    pub doc: String,
}

/// How many of a group's members a cell must hold to match it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quantifier {
    /// Any one of the members.
    Any,
    All,
    /// None of the members.
    None,
}

impl ObjectGroup {
    pub fn new(name: &str, members: impl IntoIterator<Item = Object>, doc: impl Into<String>) -> Self {
        Self {
            name: name.to_owned(),
            members: members.into_iter().collect(),
            quantifier: Quantifier::Any,
            doc: doc.into(),
        }
    }
}

impl Vocabulary {
    /// Adds the names `Obstacle` and `Placeholder` unless the game has its own, and the layer for placeholders.
    pub fn completed(mut self) -> Self {
        if self.get("Obstacle").is_none() {
            let blocks =
                |object: &Object| self.player.iter().any(|&player| self.layers[player] == self.layers[*object]);
            let members: Vec<_> = (0..self.layers.len()).filter(blocks).collect();
            self.groups.push(ObjectGroup::new(
                "Obstacle",
                members,
                "The player, and everything that it collides with.",
            ));
        }
        if self.get("Placeholder").is_none() {
            let doc = "A scratch mark. It collides with nothing, and is gone from the result.";
            self.groups.push(ObjectGroup::new("Placeholder", [self.layers.len()], doc));
        }
        self.layers.push(self.layers.iter().max().map_or(0, |top| top + 1));
        self
    }

    /// The layer of the placeholder object, which is the last layer.
    pub fn scratch_layer(&self) -> usize {
        self.layers[self.layers.len() - 1]
    }

    /// Finds a group by its name, in any letter case. A later group hides an earlier one of the same name.
    pub fn get(&self, name: &str) -> Option<&ObjectGroup> {
        let name = name.to_lowercase();
        self.groups.iter().rfind(|group| group.name.to_lowercase() == name)
    }
}
