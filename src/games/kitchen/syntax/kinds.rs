//! The closed sets of words in the format.

use crate::yaml::schema::Choice;

/// Declares an enum together with the schema's choices, so that the two cannot drift apart.
macro_rules! kinds {
    ($name:ident, $choices:ident: $($variant:ident $word:literal $doc:literal,)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum $name {
            $($variant,)+
        }

        pub const $choices: &[Choice] = &[$(Choice { name: $word, doc: $doc },)+];

        impl $name {
            pub const ALL: &[Self] = &[$(Self::$variant,)+];

            pub fn name(self) -> &'static str {
                $choices[self as usize].name
            }
        }
    };
}

kinds! { Terrain, TERRAINS:
    Floor "floor" "Cooks can walk on it. A station must stand on floor to be reached.",
    Counter "counter" "A work surface. It blocks the way.",
    Wall "wall" "It blocks the way.",
    Void "void" "Outside the kitchen. It blocks the way.",
}

kinds! { StationKind, STATIONS:
    SpawnShelf "spawn_shelf" "Hands out the tile's `item`.",
    ChopBoard "chop_board" "Where ingredients are chopped.",
    Stove "stove" "Where ingredients are cooked.",
    Prep "prep" "Where a dish is put together.",
    Serve "serve" "The window where orders are handed over.",
    Sink "sink" "Where plates are washed.",
    Trash "trash" "Where mistakes go.",
}

kinds! { Form, FORMS:
    Raw "raw" "As it comes from a shelf. A level must stock it.",
    Chopped "chopped" "After the chopping board.",
    Cooking "cooking" "On the stove.",
    Cooked "cooked" "After the stove.",
    Burnt "burnt" "Left on the stove too long.",
    Plated "plated" "On a plate.",
    Dirty "dirty" "In need of the sink.",
}

kinds! { StepKind, STEPS:
    Pick "pick" "Take an item.",
    Chop "chop" "Chop it.",
    Cook "cook" "Cook it.",
    Wash "wash" "Wash it.",
    Plate "plate" "Put it on a plate.",
    Serve "serve" "Hand it over.",
}

kinds! { HazardKind, HAZARDS:
    Fire "fire" "Breaks out at a `station`, or at `x` and `y`.",
    Spill "spill" "Appears at a `station`, or at `x` and `y`.",
    MovingObstacle "moving_obstacle" "Follows `path`, once every `period_s` seconds. It cuts no floor off.",
    Rush "rush" "Affects the whole level, as strongly as its `intensity` says.",
}
