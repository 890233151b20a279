//! One cell of a rule, in terms of planes: what it must hold, and how it changes.

use super::{Plan, Plane, Summary};
use crate::games::puzzlescript::engine::bits::Bits;
use crate::games::puzzlescript::syntax::names::Layer;

pub struct Cell {
    pub test: Test,
    pub clear: Vec<Plane>,
    pub set: Vec<Plane>,
    /// The summary of the planes in [`Self::set`].
    pub adds: Summary,
    pub steered: Vec<Layer>,
    /// For each object that may be spawned, its plane and the planes that it displaces.
    pub spawns: Vec<(Plane, Vec<Plane>)>,
    /// The first movement plane of each layer that is pushed at random.
    pub pushed_at_random: Vec<Plane>,
}

/// What a cell must hold to match.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Test {
    pub all: Vec<Plane>,
    pub none: Vec<Plane>,
    /// Lists of planes. The cell must be in at least one plane of each list.
    pub any: Vec<Vec<Plane>>,
    /// The plane of a test that asks for one plane and nothing else. Most do, and they need not go through the lists.
    pub only: Option<Plane>,
    /// How many operations on planes the test takes, including the shift that follows it.
    pub cost: usize,
}

impl Test {
    pub fn any_of(planes: &[Plane]) -> Self {
        Self { any: vec![planes.to_vec()], ..Self::default() }.finished()
    }

    /// Fills in the fields that follow from the lists of planes, once those are complete.
    pub(super) fn finished(self) -> Self {
        let planes = self.all.len() + self.none.len() + self.any.iter().map(Vec::len).sum::<usize>();
        let only = if let ([plane], [], []) = (&*self.all, &*self.none, &*self.any) { Some(*plane) } else { None };
        Self { only, cost: 3 + planes, ..self }
    }

    /// The cells among `within` that pass, given the cells of each plane that is wanted and of each that is not.
    #[inline(always)]
    pub fn passing_by<const N: usize>(
        &self,
        mut within: Bits<N>,
        wanted: impl Fn(Plane) -> Bits<N>,
        unwanted: impl Fn(Plane) -> Bits<N>,
    ) -> Bits<N> {
        if let Some(plane) = self.only {
            return within & wanted(plane);
        }
        for &plane in &self.all {
            within = within & wanted(plane);
        }
        for &plane in &self.none {
            within = within & !unwanted(plane);
        }
        for choices in &self.any {
            within = within & choices.iter().fold(Bits::EMPTY, |any, &plane| any | wanted(plane));
        }
        within
    }

    /// Each list of planes of which a cell must have one.
    pub fn choices(&self) -> impl Iterator<Item = &[Plane]> {
        self.all.chunks(1).chain(self.any.iter().map(Vec::as_slice))
    }

    /// Every plane that it looks at.
    pub fn planes(&self) -> impl Iterator<Item = Plane> {
        self.all.iter().chain(&self.none).chain(self.any.iter().flatten()).copied()
    }

    /// The planes of a test that asks for any one of them, and for nothing else.
    pub fn alternatives(&self) -> Option<&[Plane]> {
        match (&*self.all, &*self.none, &*self.any) {
            ([_], [], []) => Some(&self.all),
            ([], [], [choices]) => Some(choices),
            _ => None,
        }
    }

    /// Whether a cell that passes can hold the object of a plane.
    pub fn admits(&self, plan: &Plan, plane: Plane) -> bool {
        let is_rival = |&other: &Plane| other != plane && plan.layer_of.get(other) == Some(&plan.layer_of[plane]);
        !self.none.contains(&plane) && !self.choices().any(|choices| choices.iter().all(is_rival))
    }
}

impl Cell {
    /// Every plane that it may set, whatever is drawn.
    pub fn added(&self) -> impl Iterator<Item = Plane> {
        let spawned = self.spawns.iter().map(|&(plane, _)| plane);
        let pushes = self.pushed_at_random.iter().flat_map(|&first| first..first + 4);
        self.set.iter().copied().chain(spawned).chain(pushes)
    }

    /// Every plane that it may clear, whatever is drawn.
    pub fn cleared(&self) -> impl Iterator<Item = Plane> {
        self.clear.iter().chain(self.spawns.iter().flat_map(|(_, displaced)| displaced)).copied()
    }

    pub fn draws(&self) -> bool {
        !self.spawns.is_empty() || !self.pushed_at_random.is_empty()
    }
}
