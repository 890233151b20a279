//! The difficulties, and what each asks of a level.

use std::ops::RangeInclusive;

use crate::yaml::schema::Choice;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Difficulty {
    Tutorial,
    Easy,
    Medium,
    Hard,
    Expert,
}

/// The name and documentation of each difficulty, in the order of [`Difficulty::ALL`].
pub const DIFFICULTIES: &[Choice] = &[
    Choice { name: "tutorial", doc: "2 to 6 moves. Most design rules are relaxed." },
    Choice { name: "easy", doc: "6 to 12 moves, 3 quadrants, a deceptive path and 2 mechanics." },
    Choice { name: "medium", doc: "10 to 17 moves, 3 quadrants, 2 deceptive paths and 3 mechanics." },
    Choice { name: "hard", doc: "14 to 24 moves, all 4 quadrants, 2 deceptive paths and 4 mechanics." },
    Choice { name: "expert", doc: "18 moves or more, all 4 quadrants, 2 deceptive paths and 4 mechanics." },
];

impl Difficulty {
    pub const ALL: [Self; 5] = [Self::Tutorial, Self::Easy, Self::Medium, Self::Hard, Self::Expert];

    pub fn name(self) -> &'static str {
        DIFFICULTIES[self as usize].name
    }
}

/// What a difficulty asks of a level. All the fields but `moves` are minimums.
pub struct Requirements {
    pub moves: RangeInclusive<usize>,
    pub quadrants: usize,
    pub deceptive_paths: usize,
    pub mechanics: usize,
}

impl Requirements {
    pub fn of(difficulty: Option<Difficulty>) -> Self {
        let (moves, quadrants, deceptive_paths, mechanics) = match difficulty {
            Some(Difficulty::Tutorial) => (2..=6, 0, 0, 1),
            Some(Difficulty::Easy) => (6..=12, 3, 1, 2),
            Some(Difficulty::Medium) => (10..=17, 3, 2, 3),
            Some(Difficulty::Hard) => (14..=24, 4, 2, 4),
            Some(Difficulty::Expert) => (18..=usize::MAX, 4, 2, 4),
            None => (0..=usize::MAX, 3, 2, 1),
        };
        Self { moves, quadrants, deceptive_paths, mechanics }
    }
}
