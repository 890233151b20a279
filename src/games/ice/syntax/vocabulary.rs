//! What transform rules call the tiles. Every tile but ice is an object, and all share one layer.

use super::tile::{Legend, Tile};
use crate::base::Object;
use crate::model::{ObjectGroup, Quantifier, Vocabulary};

/// The objects after the tiles are the warps, one for each character.
pub const FIRST_WARP: Object = Tile::ALL.len();

pub fn vocabulary(legend: &Legend) -> Vocabulary {
    let warps: Vec<_> = legend.characters(Tile::Warp).zip(FIRST_WARP..).collect();
    let all_warps = || warps.iter().map(|&(_, object)| object);
    let count = FIRST_WARP + warps.len();
    let mut groups = Vec::new();
    for tile in Tile::ALL {
        let name: String =
            tile.name().split('_').flat_map(|word| [word[..1].to_uppercase(), word[1..].to_owned()]).collect();
        groups.push(match tile {
            Tile::Ice => ObjectGroup {
                quantifier: Quantifier::None,
                ..ObjectGroup::new(&name, 0..count, "A cell with no other tile.")
            },
            Tile::Warp => ObjectGroup::new(&name, all_warps(), tile.doc()),
            _ => ObjectGroup::new(&name, [tile as Object], tile.doc()),
        });
    }
    groups.extend(
        [("Player", Tile::Start), ("thin_ice", Tile::ThinIce)]
            .map(|(name, tile)| ObjectGroup::new(name, [tile as Object], tile.doc())),
    );
    groups.extend(
        warps
            .iter()
            .map(|&(character, object)| ObjectGroup::new(&format!("Warp{character}"), [object], Tile::Warp.doc())),
    );
    let singles =
        [Tile::Start, Tile::Goal, Tile::Plate, Tile::Barrier].map(|tile| tile as Object).into_iter().chain(all_warps());
    Vocabulary {
        layers: vec![0; count],
        groups,
        player: vec![Tile::Start as Object],
        singles: singles.collect(),
        ground: None,
    }
    .completed()
}
