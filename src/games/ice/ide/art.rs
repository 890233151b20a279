//! How ice levels are drawn. Each piece has a shape of its own, and ice is translucent so that it suits any theme.

use crate::base::{Board, Grid, Object};
use crate::games::ice::engine::piece::Piece;
use crate::games::ice::syntax::tile::{Legend, Tile};
use crate::model::{Art, SQUARE, Sprite};

const ICE: (&str, u32, f64) = ("M.3 .3h19.4v19.4H.3z", 0x58b4e640, 0.0);
const HOLE: &str = "M3 7l4-4 4 1 5-1 1 6 1 4-4 4-5-1-4 1-2-5z";
const BODY: &str = "M10 2c4 0 6 4 6.5 9S14 17.5 10 17.5 3 16 3.5 11 6 2 10 2z";
const POSTS: &str = "M1.5 2h3v16h-3zM15.5 2h3v16h-3z";

/// The art of each piece, in the order of [`Piece::object`].
const ART: &[Art] = &[
    Art {
        name: "ice",
        layer: 0,
        glyph: '·',
        colour: 0x6aa8c8ff,
        shapes: &[ICE, ("M4 8l4-4M6 10l2-2", 0xffffff48, 0.7)],
    },
    Art {
        name: "wall",
        layer: 0,
        glyph: '#',
        colour: 0x76859bff,
        shapes: &[
            (SQUARE, 0x4b586eff, 0.0),
            ("M1 1h18v8.5H1zM1 10.5h8.5V19H1zM10.5 10.5H19V19h-8.5z", 0x5f6e87ff, 0.0),
        ],
    },
    Art {
        name: "start",
        layer: 0,
        glyph: 'S',
        colour: 0x3d8fd1ff,
        shapes: &[ICE, ("M4 7V4h3M13 4h3v3M16 13v3h-3M7 16H4v-3", 0x3d8fd1ff, 1.3)],
    },
    Art {
        name: "goal",
        layer: 0,
        glyph: 'G',
        colour: 0x2fa85aff,
        shapes: &[
            ICE,
            ("M.3 .3h19.4v19.4H.3z", 0x2fa85a50, 0.0),
            ("M7 3.5l9.5 3.8L7 11z", 0x2fbf62ff, 0.0),
            ("M6.5 3v14M4 17h5", 0x1f8a48ff, 1.4),
        ],
    },
    Art {
        name: "dirt",
        layer: 0,
        glyph: '.',
        colour: 0xa97c50ff,
        shapes: &[(SQUARE, 0xa97c50ff, 0.0), ("M4 5h1M12 4h1M16 9h.5M8 10h1M4 15h.5M13 15h1.5", 0x6f4d2cff, 1.6)],
    },
    Art {
        name: "coals",
        layer: 0,
        glyph: 'X',
        colour: 0xe8862eff,
        shapes: &[
            (SQUARE, 0x3d2c2aff, 0.0),
            ("M10 2c1 4 6 6 6 11a6 5 0 0 1-12 0c0-2 1-4 3-5 0 2 1 2 1 2 1-2 0-5 2-8z", 0xf08a2cff, 0.0),
            ("M10 11c3 3 3 6 0 6s-3-3 0-6z", 0xffd75eff, 0.0),
        ],
    },
    Art {
        name: "lava",
        layer: 0,
        glyph: '~',
        colour: 0xe5432fff,
        shapes: &[(SQUARE, 0xd93a26ff, 0.0), ("M2 6q2-3 4 0t4 0 4 0 4 0M2 14q2-3 4 0t4 0 4 0 4 0", 0xffb347ff, 1.3)],
    },
    Art {
        name: "thin_ice",
        layer: 0,
        glyph: 'i',
        colour: 0x3fb6c9ff,
        shapes: &[
            ICE,
            ICE,
            ("M10 10L4 3M10 10l7-5M10 10l6 7M10 10l-2 8M10 10l-8 2M7 6.5l3-3M13 13.5l4-1", 0x2a8fb0ff, 0.9),
        ],
    },
    Art {
        name: "warp",
        layer: 0,
        glyph: 'W',
        colour: 0xa465e8ff,
        shapes: &[
            ICE,
            ("M10 2a8 8 0 1 0 .01 0z", 0x7a42c9ff, 0.0),
            ("M10 10a1.2 1.2 0 0 1 2.4 0 2.7 2.7 0 0 1-5.4 0 4.2 4.2 0 0 1 8.4 0", 0xe9d9ffff, 1.1),
        ],
    },
    Art {
        name: "rock",
        layer: 1,
        glyph: 'P',
        colour: 0xb09a82ff,
        shapes: &[("M3 12l2-7 6-2.5 6 4 .5 7-5 4H6z", 0x8a7967ff, 0.0), ("M5 5l6-2.5 6 4-6 3.5z", 0xb5a38dff, 0.0)],
    },
    Art {
        name: "plate",
        layer: 0,
        glyph: '*',
        colour: 0xd9a514ff,
        shapes: &[ICE, ("M10 3l7 7-7 7-7-7z", 0xb8860bff, 0.0), ("M10 6l4 4-4 4-4-4z", 0xffd34dff, 0.0)],
    },
    Art {
        name: "barrier",
        layer: 0,
        glyph: 'B',
        colour: 0xd9a514ff,
        shapes: &[ICE, ("M4 6l3-2 3 4 3-4 3 2M4 14l3-2 3 4 3-4 3 2", 0xe5432fff, 1.3), (POSTS, 0xd9a514ff, 0.0)],
    },
    Art {
        name: "hole",
        layer: 0,
        glyph: 'o',
        colour: 0x2b6cb0ff,
        shapes: &[ICE, (HOLE, 0x12355bff, 0.0), (HOLE, 0x7cc4eeff, 0.7)],
    },
    Art { name: "open_barrier", layer: 0, glyph: ':', colour: 0xd9a514ff, shapes: &[ICE, (POSTS, 0xd9a51470, 0.0)] },
    Art {
        name: "player",
        layer: 2,
        glyph: '@',
        colour: 0xff6b9dff,
        shapes: &[
            (BODY, 0x24304aff, 0.0),
            (BODY, 0x9fb4d8ff, 0.7),
            ("M10 6c1-2 4-1 4 2l.5 4c0 3-2 4.5-4.5 4.5S5.5 15 5.5 12L6 8c0-3 3-4 4-2z", 0xffffffff, 0.0),
            ("M8.2 7.7v.1M11.8 7.7v.1", 0x24304aff, 1.3),
            ("M8.5 9h3L10 11zM5 17h4v1.5H5zM11 17h4v1.5h-4z", 0xf59e2cff, 0.0),
        ],
    },
];

pub fn sprites() -> Vec<Sprite> {
    ART.iter().map(Art::sprite).collect()
}

/// What a cell holds before play begins.
pub fn objects(tile: Tile) -> impl Iterator<Item = Object> {
    let (ground, above) = match tile {
        Tile::Rock => (Tile::Ice, Some(Piece::Tile(tile))),
        _ => (tile, (tile == Tile::Start).then_some(Piece::Player)),
    };
    std::iter::once(Piece::Tile(ground)).chain(above).map(Piece::object)
}

/// The board that a grid of characters starts as. A character that is not in the legend leaves its cell empty.
pub fn board(characters: &Grid<char>, legend: &Legend) -> Board {
    Board::from_fn(characters.width(), characters.height(), |pos, found| {
        found.extend(legend.tile(characters[pos]).into_iter().flat_map(objects))
    })
}
