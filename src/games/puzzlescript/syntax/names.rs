//! Objects, and the names that stand for them.

use std::collections::HashMap;
use std::sync::Arc;

use crate::base::{Object, Spanned, TextRange};

pub type Layer = usize;

#[derive(Default)]
pub struct Names {
    pub all: Vec<Name>,
    pub objects: Vec<Definition>,
    by_text: HashMap<String, usize>,
    /// The index of each one-character name, by its lower-case code point. A level has many characters, so looking one
    /// up must be quick.
    by_character: Vec<Option<u32>>,
}

pub struct Name {
    /// The name as it was written.
    pub text: String,
    pub range: TextRange,
    pub meaning: Meaning,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Meaning {
    Object(Object),
    /// Any one of these objects. A rule infers a property by its name, so two with the same members still differ.
    Property(Arc<str>, Arc<[Object]>),
    /// All of these objects at once.
    Aggregate(Arc<[Object]>),
}

impl Meaning {
    pub fn members(&self) -> &[Object] {
        match self {
            Self::Object(object) => std::slice::from_ref(object),
            Self::Property(_, members) | Self::Aggregate(members) => members,
        }
    }

    pub fn is_property(&self) -> bool {
        matches!(self, Self::Property(..))
    }

    pub fn is_aggregate(&self) -> bool {
        matches!(self, Self::Aggregate(_))
    }
}

/// An entry of the `OBJECTS` section.
#[derive(Default)]
pub struct Definition {
    pub name: String,
    pub name_range: TextRange,
    pub range: TextRange,
    pub colours: Vec<Spanned<String>>,
    /// Rows of digits and dots. Without any, the object is a square of its first colour.
    pub sprite: Vec<String>,
    pub layer: Option<Layer>,
    /// The object's position among the objects of all layers, which is the order in which `random` counts them.
    pub rank: usize,
}

impl Names {
    pub fn add(&mut self, name: Name) {
        let lower = name.text.to_lowercase();
        if let Some(character) = only_character(&name.text) {
            self.by_character.resize(self.by_character.len().max(lower_case_index(character) + 1), None);
            self.by_character[lower_case_index(character)] = Some(self.all.len() as u32);
        }
        self.by_text.insert(lower, self.all.len());
        self.all.push(name);
    }

    /// Whether the two have the same names for the same things.
    pub fn agrees_with(&self, other: &Self) -> bool {
        self.all
            .iter()
            .map(|name| (&name.text, &name.meaning))
            .eq(other.all.iter().map(|name| (&name.text, &name.meaning)))
    }

    pub fn index_of(&self, text: &str) -> Option<usize> {
        self.by_text.get(&text.to_lowercase()).copied()
    }

    pub fn get(&self, text: &str) -> Option<&Name> {
        Some(&self.all[self.index_of(text)?])
    }

    pub fn index_of_character(&self, character: char) -> Option<usize> {
        self.by_character.get(lower_case_index(character))?.map(|index| index as usize)
    }

    /// The characters that a level may use.
    pub fn characters(&self) -> impl Iterator<Item = (char, &Name)> {
        self.all
            .iter()
            .filter(|name| !name.meaning.is_property())
            .filter_map(|name| Some((only_character(&name.text)?, name)))
    }

    /// Finds a character that stands for exactly these objects. It may leave out the background that is `implied`.
    pub fn character_for(&self, objects: &[Object], implied: Option<Object>) -> Option<char> {
        let is_spelled = |members: &[Object]| {
            members.iter().all(|member| objects.contains(member))
                && objects.iter().all(|object| members.contains(object) || Some(*object) == implied)
        };
        self.characters().find(|(_, name)| is_spelled(name.meaning.members())).map(|(character, _)| character)
    }

    /// A character that stands for a name, or for one of its objects alone.
    pub fn character_of(&self, name: &str) -> Option<char> {
        let meaning = &self.get(name)?.meaning;
        let stands_for = |members: &[Object]| match members {
            [only] if !meaning.is_aggregate() => meaning.members().contains(only),
            _ => meaning.is_aggregate() && meaning.members() == members,
        };
        self.characters().find(|(_, name)| stands_for(name.meaning.members())).map(|(character, _)| character)
    }

    pub fn layer(&self, object: Object) -> Layer {
        self.objects[object].layer.unwrap_or_default()
    }

    /// Some objects, after the level's `background` unless one of them is on its layer.
    pub fn on_background(&self, members: &[Object], background: Option<Object>) -> Vec<Object> {
        let shows = |&background: &Object| members.iter().all(|&member| self.layer(member) != self.layer(background));
        background.filter(shows).into_iter().chain(members.iter().copied()).collect()
    }

    /// The layer that all the members share, if they do.
    pub fn common_layer(&self, members: &[Object]) -> Option<Layer> {
        let layer = self.objects[*members.first()?].layer?;
        members.iter().all(|&member| self.objects[member].layer == Some(layer)).then_some(layer)
    }

    /// The names of some objects.
    pub fn spell(&self, members: &[Object]) -> impl Iterator<Item = &str> {
        members.iter().map(|&member| self.objects[member].name.as_str())
    }
}

pub fn only_character(text: &str) -> Option<char> {
    text.chars().next().filter(|first| first.len_utf8() == text.len())
}

fn lower_case_index(character: char) -> usize {
    let lower = if character.is_ascii() { None } else { character.to_lowercase().next() };
    lower.unwrap_or(character.to_ascii_lowercase()) as usize
}
