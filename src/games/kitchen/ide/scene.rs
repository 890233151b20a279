//! A kitchen as a picture. Each station has a shape of its own, so that colour is never the only clue.

use crate::base::{Board, Object, Pos};
use crate::games::kitchen::syntax::file::KitchenFile;
use crate::games::kitchen::syntax::hazard::Point;
use crate::games::kitchen::syntax::kinds::Terrain;
use crate::games::kitchen::syntax::legend::Tile;
use crate::model::{Arrow, Art, Brush, Overlay, SQUARE, Scene, Sprite};

const TOP: (&str, u32, f64) = ("M2.5 1.5h15l1 1v15l-1 1h-15l-1-1v-15z", 0xd9dee5ff, 0.0);

/// The art of each terrain and then of each station, in the order of their enums.
const ART: &[Art] = &[
    Art {
        name: "floor",
        layer: 0,
        glyph: '.',
        colour: 0xb9a488ff,
        shapes: &[("M.3 .3h19.4v19.4H.3z", 0xe2d4b8e0, 0.0)],
    },
    Art {
        name: "counter",
        layer: 0,
        glyph: '=',
        colour: 0xc08b4fff,
        shapes: &[(SQUARE, 0x9a6a38ff, 0.0), ("M1 1h18v16H1z", 0xc9975aff, 0.0), ("M3 6h14M3 12h14", 0xb07e45ff, 0.7)],
    },
    Art {
        name: "wall",
        layer: 0,
        glyph: '#',
        colour: 0x8c6259ff,
        shapes: &[
            (SQUARE, 0x5e423dff, 0.0),
            ("M1 1h18v8.5H1zM1 10.5h8.5V19H1zM10.5 10.5H19V19h-8.5z", 0x7d564eff, 0.0),
        ],
    },
    Art {
        name: "void",
        layer: 0,
        glyph: ' ',
        colour: 0x808080ff,
        shapes: &[("M0 20L20 0M0 10L10 0M10 20l10-10", 0x80808038, 0.6)],
    },
    Art {
        name: "spawn_shelf",
        layer: 1,
        glyph: 'S',
        colour: 0x58a83cff,
        shapes: &[
            ("M2 8h16v10H2z", 0x8a5a2bff, 0.0),
            ("M7 2.5a3.5 3.5 0 1 0 .01 0z", 0xe0483aff, 0.0),
            ("M13 3a3.5 3.5 0 1 0 .01 0z", 0x63b843ff, 0.0),
            ("M2 8.5h16v3.5H2zM2 13.5h16V17H2z", 0xc08b4fff, 0.0),
        ],
    },
    Art {
        name: "chop_board",
        layer: 1,
        glyph: 'C',
        colour: 0xd9b36cff,
        shapes: &[
            TOP,
            ("M3.5 5h13v10h-13z", 0xd9a85cff, 0.0),
            ("M5 14l7-8 2 2-4 5z", 0xffffffff, 0.0),
            ("M13 7l3-3", 0x3a3a44ff, 1.8),
        ],
    },
    Art {
        name: "stove",
        layer: 1,
        glyph: 'T',
        colour: 0xe8602eff,
        shapes: &[
            ("M2.5 1.5h15l1 1v15l-1 1h-15l-1-1v-15z", 0x3a3f4aff, 0.0),
            ("M10 4.5a5.5 5.5 0 1 0 .01 0zM10 8a2 2 0 1 0 .01 0z", 0xff7a3cff, 1.4),
        ],
    },
    Art {
        name: "prep",
        layer: 1,
        glyph: 'P',
        colour: 0x9db4d1ff,
        shapes: &[
            TOP,
            ("M10 3.5a6.5 6.5 0 1 0 .01 0z", 0xffffffff, 0.0),
            ("M10 3.5a6.5 6.5 0 1 0 .01 0zM10 6.5a3.5 3.5 0 1 0 .01 0z", 0x7f96b5ff, 0.7),
        ],
    },
    Art {
        name: "serve",
        layer: 1,
        glyph: 'V',
        colour: 0xe0b020ff,
        shapes: &[
            ("M2.5 1.5h15l1 1v15l-1 1h-15l-1-1v-15z", 0x2f7d55ff, 0.0),
            ("M4 13a6 6.5 0 0 1 12 0z", 0xffd75eff, 0.0),
            ("M3.5 14.5h13M10 5v1", 0xffd75eff, 1.4),
        ],
    },
    Art {
        name: "sink",
        layer: 1,
        glyph: 'K',
        colour: 0x4aa8e0ff,
        shapes: &[TOP, ("M4 7h12v7l-2 2.5H6L4 14z", 0x4aa8e0ff, 0.0), ("M10 10V5a1.5 1.5 0 0 1 3 0", 0x56606eff, 1.4)],
    },
    Art {
        name: "trash",
        layer: 1,
        glyph: 'X',
        colour: 0x8a929cff,
        shapes: &[
            ("M5 6.5h10L14 18H6z", 0x77808cff, 0.0),
            ("M4 5h12M8.5 3h3", 0x56606eff, 1.6),
            ("M8 9v6M12 9v6", 0xd9dee5ff, 0.9),
        ],
    },
];

pub fn sprites() -> Vec<Sprite> {
    ART.iter().map(Art::sprite).collect()
}

fn objects(tile: &Tile) -> impl Iterator<Item = Object> {
    std::iter::once(tile.terrain as Object).chain(tile.station.map(|station| Terrain::ALL.len() + station as Object))
}

/// The label that tells a station from others of its kind: its item, or else its id prefix.
fn label(tile: &Tile) -> Option<&String> {
    tile.item.as_ref().map(|item| &item.value).or(tile.id_prefix.as_ref())
}

pub fn scene(file: &KitchenFile) -> Option<Scene> {
    let characters = file.rows.grid()?;
    let (width, height) = characters.size();
    let board = Board::from_fn(width, height, |pos, found| {
        found.extend(file.legend.tile(characters[pos]).into_iter().flat_map(objects))
    });
    let brush = |(character, tile): (char, &Tile)| {
        let kind = tile.station.map_or(tile.terrain.name(), |station| station.name()).replace('_', " ");
        Brush {
            character,
            name: label(tile).map_or(kind.clone(), |label| format!("{kind}: {label}")),
            objects: objects(tile).collect(),
        }
    };
    let inside = |point: &Point| Some(point.pos()).filter(|&pos| characters.contains(pos));
    let cut_off = file.floor.iter().flat_map(|floor| floor.floor_cells().filter(|&pos| !floor.is_reachable(pos)));
    let spawns = file.spawns.iter().zip(1..).filter_map(|(spawn, number)| Some((inside(spawn)?, format!("P{number}"))));
    let mut hazards = Overlay::new("hazards", "Hazards", 0xd9412fff);
    for hazard in &file.hazards {
        let station = hazard.station.as_ref().and_then(|id| Some(file.floor.as_ref()?.station(&id.value)?.pos));
        let place = station.or(hazard.cell.as_ref().and_then(inside));
        hazards.spots.extend(place.zip(hazard.kind).map(|(pos, kind)| (pos, kind.name().to_owned())));
        let path: Vec<Pos> = hazard.path.iter().filter_map(inside).collect();
        hazards.arrows.extend(path.windows(2).map(|pair| Arrow { is_jump: true, ..Arrow::new(pair[0], pair[1]) }));
    }
    let items = characters
        .iter()
        .filter_map(|(pos, &character)| Some((pos, file.legend.tile(character)?.item.as_ref()?.value.clone())));
    let overlays = vec![
        Overlay { spots: items.collect(), ..Overlay::new("items", "Shelf items", 0x3f7d2cff) },
        Overlay {
            spots: cut_off.map(|pos| (pos, String::new())).collect(),
            ..Overlay::new("cutOff", "Floor that is cut off", 0x9b59d0ff)
        },
        hazards,
        Overlay { spots: spawns.collect(), ..Overlay::new("spawns", "Spawns", 0x1f7ac4ff) },
    ];
    Some(Scene {
        board,
        rows: file.rows.ranges(),
        palette: file.legend.tiles().map(brush).collect(),
        objects: Vec::new(),
        overlays,
    })
}
