//! What the objects of a level do, as its game's rules show. Presets are made from this, and never from names.

use crate::base::Object;

pub struct ObjectRoles {
    /// The role of each object.
    pub objects: Vec<ObjectRole>,
    pub pairs: Vec<Pair>,
    /// The contents of each cell that the legend can write.
    pub tiles: Vec<Vec<Object>>,
    /// The objects that a preset may add even if the level has none.
    pub supplies: Vec<Object>,
}

pub struct ObjectRole {
    /// What a sentence calls it.
    pub noun: String,
    /// Whether the noun takes no article and no plural, like "lava".
    pub is_mass_noun: bool,
    pub behaviour: Behaviour,
    /// Whether the test for a win looks at it.
    pub is_goal: bool,
    /// How many a level must have if it has any, where the game lays that down.
    pub exact_count: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Behaviour {
    /// It cannot affect a win.
    Decoration,
    Player,
    /// A player that collides with nothing, and moves the pieces that it stands on.
    Cursor,
    /// What encloses the level, or plays just like that.
    Wall,
    /// Something other than the wall that blocks the player and never changes.
    Blocker,
    /// It can move, appear or vanish.
    Changing,
    /// It stays where it is, and the player does not collide with it.
    Fixed,
}

/// A win condition that wants one kind of object on another.
pub struct Pair {
    pub subject: Vec<Object>,
    pub on: Vec<Object>,
    /// Whether every subject must be on one, and not only some.
    pub is_for_all: bool,
}
