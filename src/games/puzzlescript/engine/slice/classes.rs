//! Sorts objects into classes whose members play alike.

use std::collections::BTreeMap;

use crate::base::Object;
use crate::games::puzzlescript::syntax::names::Layer;

/// What a cell holds in one layer: an object, or nothing.
pub type Content = Option<Object>;

/// A partition of each layer's contents. It starts with one class a layer, and is only ever split.
///
/// An object in the same class as its empty layer makes no difference at all.
pub struct Classes<'a> {
    layer_of: &'a [Layer],
    /// For each object, its class, unless the level can never hold it. Class number `layer` is that of the empty layer.
    class_of: Vec<Option<usize>>,
    /// For each class, how many contents it has.
    sizes: Vec<usize>,
    /// For each layer, whether it has more than one class.
    is_split: Vec<bool>,
}

impl<'a> Classes<'a> {
    /// `layer_objects` lists the objects that each layer can hold.
    pub fn new(layer_of: &'a [Layer], layer_objects: &[Vec<Object>]) -> Self {
        let mut class_of = vec![None; layer_of.len()];
        layer_objects.iter().flatten().for_each(|&object| class_of[object] = Some(layer_of[object]));
        let sizes = layer_objects.iter().map(|objects| objects.len() + 1).collect();
        Self { layer_of, class_of, sizes, is_split: vec![false; layer_objects.len()] }
    }

    pub fn count(&self) -> usize {
        self.sizes.len()
    }

    /// Whether it can matter what a layer holds.
    pub fn is_split(&self, layer: Layer) -> bool {
        self.is_split[layer]
    }

    pub fn class(&self, layer: Layer, content: Content) -> usize {
        content.and_then(|object| self.class_of[object]).unwrap_or(layer)
    }

    /// Whether an object cannot be told from an empty layer.
    pub fn is_ignored(&self, object: Object) -> bool {
        let layer = self.layer_of[object];
        self.class(layer, Some(object)) == layer
    }

    /// Whether an object can be told from every other content of its layer.
    pub fn is_alone(&self, object: Object) -> bool {
        self.class_of[object].is_none_or(|class| self.sizes[class] == 1)
    }

    /// Splits each class that has contents both among these objects and outside them.
    pub fn separate(&mut self, objects: &[Object]) {
        let mut by_class = BTreeMap::<usize, Vec<Object>>::new();
        for &object in objects {
            if let Some(class) = self.class_of[object] {
                by_class.entry(class).or_default().push(object);
            }
        }
        for (class, mut members) in by_class {
            members.sort_unstable();
            members.dedup();
            if members.len() < self.sizes[class] {
                self.sizes[class] -= members.len();
                self.is_split[self.layer_of[members[0]]] = true;
                members.iter().for_each(|&member| self.class_of[member] = Some(self.sizes.len()));
                self.sizes.push(members.len());
            }
        }
    }

    /// For each object, the first object of its class. Absent for one that is ignored.
    pub fn representatives(&self) -> Vec<Option<Object>> {
        let mut firsts = vec![None; self.sizes.len()];
        let mut representative = |object: Object| {
            let class = self.class_of[object].filter(|_| !self.is_ignored(object))?;
            Some(*firsts[class].get_or_insert(object))
        };
        (0..self.class_of.len()).map(&mut representative).collect()
    }
}
