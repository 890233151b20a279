//! The keys of a kitchen level and of the recipe book.

use super::kinds::{FORMS, HAZARDS, STATIONS, STEPS, TERRAINS};
use crate::yaml::schema::Presence::{Default, Optional, Required};
use crate::yaml::schema::{Dialect, Field, LowerBound, Mapping, Schema, Type};

pub const LARGEST_SIDE: usize = 64;

pub static LEVEL_SCHEMA: Schema = Schema { root: &LEVEL, dialect: Dialect::Python };
pub static BOOK_SCHEMA: Schema = Schema { root: &BOOK, dialect: Dialect::Python };

const SECONDS: Type = Type::Number(LowerBound::AboveZero);
const POINT: Type = Type::Pair { item: &Type::at_least(i64::MIN), shape: "a pair [x, y]" };

const fn list(item: &'static Type, least: usize) -> Type {
    Type::List { item, least }
}

static LEVEL: Mapping = Mapping {
    name: "a kitchen level",
    fields: &[
        Field::new("id", Type::NonEmptyText, Required, "Unique in the campaign, and best equal to the file's name."),
        Field::new("name", Type::NonEmptyText, Required, "The title that players see."),
        Field::new("order", Type::at_least(1), Required, "The level's place in the campaign. Ties go by `id`."),
        Field::new(
            "difficulty",
            Type::Integer { min: 1, max: 10 },
            Default("1"),
            "It may not fall from one level to the next.",
        ),
        Field::new("time_limit", SECONDS, Required, "How many seconds a round lasts. It must be at least 30."),
        Field::new("target_score", Type::at_least(1), Required, "The score that passes the level."),
        Field::new(
            "grid",
            Type::Rows,
            Required,
            "The map, as rows in quotes, at most 64 by 64. `tiles` says what each character is.",
        ),
        Field::new(
            "tiles",
            Type::Map { key: &Type::Character, value: &Type::Record(&TILE) },
            Required,
            "The legend. It covers the grid, the grid uses every entry, and exactly one entry is a `serve` station.",
        ),
        Field::new(
            "spawns",
            list(&POINT, 0),
            Required,
            "Where the cooks start, as `[x, y]`, from 0 and from the top left.",
        ),
        Field::new("orders", Type::Record(&ORDERS), Required, "What the customers ask for, and how often."),
        Field::new("hazards", list(&Type::Record(&HAZARD), 0), Default("[]"), "What gets in the cooks' way."),
        Field::new("station_limits", Type::Record(&LIMITS), Default("{}"), "How many plates and pots there are."),
        Field::new("blurb", Type::Text, Default("\"\""), "A line for players."),
        Field::new("escalation_notes", Type::Text, Default("\"\""), "How this level is harder than the one before."),
    ],
};

static TILE: Mapping = Mapping {
    name: "a tile",
    fields: &[
        Field::new("kind", Type::Choice(TERRAINS), Required, "The ground. Only `floor` can be walked on."),
        Field::new("station", Type::Choice(STATIONS), Optional, "The station on this tile."),
        Field::new("item", Type::Identifier, Optional, "What a `spawn_shelf` hands out. No other tile may have one."),
        Field::new(
            "id_prefix",
            Type::NonEmptyText,
            Optional,
            "Takes the place of the kind in this tile's station ids: `burner_1`.",
        ),
    ],
};

static ORDERS: Mapping = Mapping {
    name: "`orders`",
    fields: &[
        Field::new("pool", list(&Type::NonEmptyText, 1), Required, "The ids of the recipes that can be ordered."),
        Field::new("concurrent", Type::at_least(1), Required, "How many orders can be open at once."),
        Field::new(
            "spawn_interval",
            Type::Pair { item: &SECONDS, shape: "a pair [min, max]" },
            Required,
            "The least and the most seconds between two orders.",
        ),
        Field::new("deadline", SECONDS, Required, "How many seconds an order stays open."),
        Field::new("penalty", Type::at_least(0), Default("10"), "The score that a missed order costs."),
    ],
};

static HAZARD: Mapping = Mapping {
    name: "a hazard",
    fields: &[
        Field::new("type", Type::Choice(HAZARDS), Required, "What it is, which decides how it is placed."),
        Field::new(
            "station",
            Type::NonEmptyText,
            Optional,
            "The id of the station where a fire or spill is, such as `stove_0`.",
        ),
        Field::new("x", Type::at_least(0), Optional, "The column of a fire or spill. It goes with `y`."),
        Field::new("y", Type::at_least(0), Optional, "The row of a fire or spill. It goes with `x`."),
        Field::new(
            "chance_per_s",
            Type::Number(LowerBound::Zero),
            Optional,
            "Its chance each second. Without it, it is placed once at the start.",
        ),
        Field::new("respawn_s", SECONDS, Optional, "After how many seconds it comes back."),
        Field::new("path", list(&POINT, 2), Optional, "The cells that a moving obstacle passes, as `[x, y]`."),
        Field::new("period_s", SECONDS, Optional, "How many seconds a moving obstacle takes for its path."),
        Field::new(
            "intensity",
            Type::Number(LowerBound::None),
            Default("1.0"),
            "How strong it is. A rush needs more than 0.",
        ),
    ],
};

static LIMITS: Mapping = Mapping {
    name: "`station_limits`",
    fields: &[
        Field::new("plates", Type::at_least(0), Default("99"), "How many plates there are."),
        Field::new("pots", Type::at_least(0), Default("99"), "How many pots there are."),
    ],
};

static BOOK: Mapping = Mapping {
    name: "a recipe book",
    fields: &[
        Field::new(
            "ingredients",
            list(&Type::Identifier, 0),
            Default("[]"),
            "A catalogue of item kinds. If it is not empty, any other kind gets a warning.",
        ),
        Field::new(
            "recipes",
            Type::Map { key: &Type::NonEmptyText, value: &Type::Record(&RECIPE) },
            Required,
            "The recipes, each under its own `id`.",
        ),
    ],
};

static RECIPE: Mapping = Mapping {
    name: "a recipe",
    fields: &[
        Field::new("id", Type::NonEmptyText, Required, "What levels call it. It must equal the recipe's key."),
        Field::new("name", Type::NonEmptyText, Required, "What players see."),
        Field::new("base_score", Type::at_least(0), Required, "The score for serving it."),
        Field::new("ingredients", list(&Type::Record(&INGREDIENT), 1), Required, "What goes into it."),
        Field::new(
            "steps",
            list(&Type::Record(&STEP), 1),
            Required,
            "How it is made. A level needs each station that these name.",
        ),
        Field::new("requires_plating", Type::Boolean, Default("true"), "Whether it needs a plate."),
        Field::new("tags", list(&Type::Text, 0), Default("[]"), "Free labels."),
    ],
};

static INGREDIENT: Mapping = Mapping {
    name: "an ingredient",
    fields: &[
        Field::new("kind", Type::Identifier, Required, "The item kind, such as `tomato`."),
        Field::new("form", Type::Choice(FORMS), Required, "The state that it must be in."),
        Field::new("count", Type::at_least(1), Default("1"), "How many."),
    ],
};

static STEP: Mapping = Mapping {
    name: "a step",
    fields: &[
        Field::new("kind", Type::Choice(STEPS), Required, "What the cook does."),
        Field::new("station", Type::Choice(STATIONS), Required, "Where."),
        Field::new("seconds", Type::Number(LowerBound::Zero), Default("0"), "How long it takes."),
    ],
};
