//! The keys of an ice level.

use super::difficulty::DIFFICULTIES;
use super::tile::TILES;
use crate::yaml::schema::Presence::{Default, Optional, Required};
use crate::yaml::schema::{Choice, Dialect, Field, Mapping, Schema, Type};

pub const LARGEST_SIDE: usize = 256;
/// The least and the most cells on a side that the game itself loads.
pub const GAME_SIDES: [usize; 2] = [5, 25];

pub static SCHEMA: Schema = Schema { root: &LEVEL, dialect: Dialect::Lenient };

static LEVEL: Mapping = Mapping {
    name: "an ice level",
    fields: &[
        Field::new(
            "game",
            Type::Choice(&[Choice { name: "ice", doc: "A sliding puzzle." }]),
            Optional,
            "Marks the file as an ice level. A file named `*.ice.yaml` needs no mark.",
        ),
        Field::new("id", Type::NonEmptyText, Optional, "Unique in its folder. Without it, the file's name is the id."),
        Field::new("name", Type::Text, Optional, "The title that players see."),
        Field::new("author", Type::Text, Optional, "Who made the level."),
        Field::new("notes", Type::Text, Optional, "Anything else worth saying."),
        Field::new("order", Type::at_least(1), Optional, "The level's place in its folder's campaign."),
        Field::new(
            "difficulty",
            Type::Choice(DIFFICULTIES),
            Optional,
            "Sets how long the solution should be, and how much the design rules ask.",
        ),
        Field::new(
            "par",
            Type::at_least(1),
            Optional,
            "The moves that the player is allowed. It should equal the length of the shortest solution.",
        ),
        Field::new(
            "needs",
            Type::List { item: &Type::Choice(TILES), least: 0 },
            Optional,
            "The tiles that every win must use, such as `[rock, warp]`. A tile is used when a slide enters it, a rock \
             when it is pushed, and a wall when it stops a slide.",
        ),
        Field::new(
            "avoids",
            Type::List { item: &Type::Choice(TILES), least: 0 },
            Optional,
            "The tiles that no shortest solution may use, such as `[coals]`.",
        ),
        Field::new(
            "health",
            Type::at_least(0),
            Default("20"),
            "Each landing on coals costs 5. Below 0, the player dies.",
        ),
        Field::new(
            "grid",
            Type::Rows,
            Required,
            "The map, as rows in quotes or as one block after `grid: |`. Space or `_` is ice, `#` wall, `S` start, `G` \
             goal, `.` dirt, `X` coals, `~` lava, `i` thin ice, `1` to `9` and `W` warps, `P` rock, `*` plate, `B` barrier.",
        ),
        Field::new(
            "tiles",
            Type::Map { key: &Type::Character, value: &Type::Choice(TILES) },
            Optional,
            "More characters for the grid, or new meanings for the usual ones: `{\".\": ice, F: goal}`.",
        ),
        Field::new(
            "solution",
            Type::Words,
            Optional,
            "Moves that win: the letters `U` `D` `L` `R`, arrows, or the words `up` `down` `left` `right`.",
        ),
        Field::new("transform", Type::Text, Optional, "Rules that vary this level, for the transformer."),
    ],
};
