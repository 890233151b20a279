//! The colours of tiles in the text. The games share one list, since the editors' themes name each entry.

use crate::base::TileStyle;

pub static WALL: TileStyle = TileStyle { name: "wall", fallback: "comment" };
pub static VOID: TileStyle = TileStyle { name: "void", fallback: "comment" };
pub static ICE: TileStyle = TileStyle { name: "ice", fallback: "operator" };
pub static FLOOR: TileStyle = TileStyle { name: "floor", fallback: "operator" };
pub static START: TileStyle = TileStyle { name: "start", fallback: "function" };
pub static GOAL: TileStyle = TileStyle { name: "goal", fallback: "keyword" };
pub static DIRT: TileStyle = TileStyle { name: "dirt", fallback: "string" };
pub static COUNTER: TileStyle = TileStyle { name: "counter", fallback: "string" };
pub static COALS: TileStyle = TileStyle { name: "coals", fallback: "regexp" };
pub static LAVA: TileStyle = TileStyle { name: "lava", fallback: "regexp" };
pub static THIN_ICE: TileStyle = TileStyle { name: "thinIce", fallback: "variable" };
pub static WARP: TileStyle = TileStyle { name: "warp", fallback: "enumMember" };
pub static ROCK: TileStyle = TileStyle { name: "rock", fallback: "type" };
pub static PLATE: TileStyle = TileStyle { name: "plate", fallback: "number" };
pub static BARRIER: TileStyle = TileStyle { name: "barrier", fallback: "macro" };
pub static STATION: TileStyle = TileStyle { name: "station", fallback: "type" };
pub static SHELF: TileStyle = TileStyle { name: "shelf", fallback: "function" };
pub static SERVE: TileStyle = TileStyle { name: "serve", fallback: "keyword" };

pub static TILE_STYLES: &[&TileStyle] = &[
    &WALL, &VOID, &ICE, &FLOOR, &START, &GOAL, &DIRT, &COUNTER, &COALS, &LAVA, &THIN_ICE, &WARP, &ROCK, &PLATE,
    &BARRIER, &STATION, &SHELF, &SERVE,
];
