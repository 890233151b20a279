//! The tiles, and the characters that stand for them.

use std::collections::BTreeMap;

use crate::base::{Object, Token};
use crate::model::{Event, Mechanic};
use crate::yaml::schema::Choice;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Tile {
    Ice,
    Wall,
    Start,
    Goal,
    Dirt,
    Coals,
    Lava,
    ThinIce,
    Warp,
    Rock,
    Plate,
    Barrier,
}

/// The name and documentation of each tile, in the order of [`Tile::ALL`].
pub const TILES: &[Choice] = &[
    Choice { name: "ice", doc: "The player keeps sliding." },
    Choice { name: "wall", doc: "The player stops in the cell before it." },
    Choice { name: "start", doc: "The player begins here. After that it is ice." },
    Choice { name: "goal", doc: "The player stops on it and wins." },
    Choice { name: "dirt", doc: "The player stops on it." },
    Choice {
        name: "coals",
        doc: "The player stops on them and loses 5 health, and dies when health goes below 0. In the game, standing \
              here burns 5 more each second; the solver assumes that the player moves on at once.",
    },
    Choice { name: "lava", doc: "The player dies." },
    Choice {
        name: "thin_ice",
        doc: "The player keeps sliding, and may come to rest on it. It becomes a hole as the player leaves, and \
              entering a hole kills.",
    },
    Choice { name: "warp", doc: "The player lands on the other cell with the same character, and the move ends." },
    Choice {
        name: "rock",
        doc: "The player pushes it one cell and stops where it was. It moves only onto free ice; otherwise it is a wall.",
    },
    Choice { name: "plate", doc: "The player keeps sliding, and the barrier opens for good." },
    Choice {
        name: "barrier",
        doc: "It kills while it is closed. Once the plate has been crossed, it is ice for the player.",
    },
];

impl Tile {
    pub const ALL: [Self; 12] = [
        Self::Ice,
        Self::Wall,
        Self::Start,
        Self::Goal,
        Self::Dirt,
        Self::Coals,
        Self::Lava,
        Self::ThinIce,
        Self::Warp,
        Self::Rock,
        Self::Plate,
        Self::Barrier,
    ];

    /// The tiles that only matter if a move ends on them.
    pub const HAZARDS: [Self; 4] = [Self::Dirt, Self::Coals, Self::Lava, Self::ThinIce];

    /// The tiles that make a level more than sliding between walls.
    pub const MECHANICS: [Self; 8] =
        [Self::Dirt, Self::Coals, Self::Lava, Self::ThinIce, Self::Warp, Self::Rock, Self::Plate, Self::Barrier];

    /// The tile as something that a level can need or avoid.
    pub fn mechanic(self) -> Mechanic {
        Mechanic { name: self.name().to_owned(), events: vec![Event::Object(self as Object)] }
    }

    pub fn name(self) -> &'static str {
        TILES[self as usize].name
    }

    /// The name as it reads in a sentence.
    pub fn words(self) -> String {
        self.name().replace('_', " ")
    }

    pub fn doc(self) -> &'static str {
        TILES[self as usize].doc
    }

    /// The characters that mean this tile unless the file says otherwise.
    fn usual_characters(self) -> &'static str {
        [" _", "#", "S", "G", ".", "X", "~", "i", "123456789W", "P", "*", "B"][self as usize]
    }

    /// Whether a slide can go on across this tile.
    pub fn is_slippery(self) -> bool {
        self.is_plain() || matches!(self, Self::ThinIce | Self::Plate | Self::Barrier)
    }

    /// What happens to a player who dies here.
    pub fn death(self) -> &'static str {
        match self {
            Self::ThinIce => "the player falls through the broken ice",
            Self::Coals => "the player burns out on the coals",
            Self::Barrier => "the player hits the closed barrier",
            _ => "the player slides into the lava",
        }
    }

    pub fn token(self) -> Token {
        use crate::games::tile_styles::*;
        Token::Tile(
            [&ICE, &WALL, &START, &GOAL, &DIRT, &COALS, &LAVA, &THIN_ICE, &WARP, &ROCK, &PLATE, &BARRIER]
                [self as usize],
        )
    }

    /// Whether the ground is plain ice, where a rock can lie.
    pub fn is_plain(self) -> bool {
        matches!(self, Self::Ice | Self::Start | Self::Rock)
    }
}

/// What each character of a grid means.
#[derive(Clone, Debug, Default)]
pub struct Legend {
    pub own: BTreeMap<char, Tile>,
}

impl Legend {
    pub fn tile(&self, character: char) -> Option<Tile> {
        let usual = || Tile::ALL.into_iter().find(|tile| tile.usual_characters().contains(character));
        self.own.get(&character).copied().or_else(usual)
    }

    /// The characters that mean a tile, the usual ones first.
    pub fn characters(&self, tile: Tile) -> impl Iterator<Item = char> {
        let own = self.own.keys().copied().filter(move |&own| !tile.usual_characters().contains(own));
        tile.usual_characters().chars().chain(own).filter(move |&character| self.tile(character) == Some(tile))
    }

    /// The characters for ice, with whitespace last because editors may trim it.
    pub fn ice(&self) -> Vec<char> {
        let mut characters: Vec<_> = self.characters(Tile::Ice).collect();
        characters.sort_by_key(|character| character.is_whitespace());
        characters
    }
}
