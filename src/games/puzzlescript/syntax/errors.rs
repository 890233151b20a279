//! What the parser and the compiler report. Whatever the official compiler only warns of is only a warning here.

use crate::base::{Lint, declare_lint};

declare_lint! {
    /// The game uses syntax of PuzzleScript Plus or PuzzleScript Next.
    ///
    /// levelsmith reads only the original language. This one message stands for all the errors that follow from that.
    FORK_SYNTAX: LoadError;

    /// A section is missing, repeated or out of order, or has text after its header; or a rule is outside `RULES`.
    ///
    /// The order is `OBJECTS`, `LEGEND`, `SOUNDS`, `COLLISIONLAYERS`, `RULES`, `WINCONDITIONS`, `LEVELS`.
    SECTION: LoadError;

    /// A line before `OBJECTS` is no known option, or lacks its value.
    PRELUDE: LoadError;

    /// A colour or palette is unknown, or an object has no colour or more than ten.
    ///
    /// Write a name such as `darkblue`, or `#` with three or six hexadecimal digits.
    COLOUR: LoadError;

    /// A sprite has something other than digits and dots, or a digit for which there is no colour.
    SPRITE: LoadError;

    /// A name is defined twice. Letter case makes no difference.
    DUPLICATE_NAME: LoadError;

    /// A name is no object or legend entry. A legend entry can only use the names above it.
    UNKNOWN_NAME: LoadError;

    /// The game defines no `Player` or no `Background`.
    MISSING_OBJECT: LoadError;

    /// A legend entry is none of `A = B`, `A = B or C` and `A = B and C`.
    LEGEND_SYNTAX: LoadError;

    /// An aggregate, which is defined with `and`, is mixed with a property, or is used in a layer, in a sound or after
    /// `no`.
    AGGREGATE_MISUSE: LoadError;

    /// A sound is neither an event and a number, nor an object, a verb and a number.
    SOUND_SYNTAX: LoadError;

    /// There is no collision layer, or one holds something other than names and commas.
    LAYER_SYNTAX: LoadError;

    /// An object is in no collision layer.
    UNLAYERED_OBJECT: LoadError;

    /// The background is an aggregate, shares its line in `COLLISIONLAYERS`, or is spread over several layers.
    BACKGROUND: LoadError;

    /// An aggregate or a rule puts two objects of one layer in a cell, or both places and removes an object.
    LAYER_CLASH: LoadError;

    /// A line in `RULES` is not made of prefixes, brackets, one arrow, brackets and commands.
    RULE_SYNTAX: LoadError;

    /// A bracket after the arrow has another number of cells than its match before the arrow.
    RULE_SHAPE: LoadError;

    /// An ellipsis shares its cell, stands at the end of a bracket, has no match across the arrow, or is a third.
    ELLIPSIS: LoadError;

    /// A late rule has a movement, or is rigid.
    LATE_MOVEMENT: LoadError;

    /// A property after the arrow does not say which object it means.
    ///
    /// It must stand in the same cell before the arrow, or else exactly once there.
    AMBIGUOUS_PROPERTY: LoadError;

    /// A word such as `moving` after the arrow does not say which direction it means.
    ///
    /// It must stand before the same object in the same cell before the arrow, or else exactly once there.
    AMBIGUOUS_MOVEMENT: LoadError;

    /// `startloop` and `endloop` do not pair up, or one stands inside a `+` group.
    LOOP_MARKER: LoadError;

    /// The game passes a limit: 10,000 objects, 1,000 layers, 10,000 levels, 30 rigid groups, rules that expand to
    /// 500,000 cells, or uses of names that expand to 10,000,000 objects.
    ///
    /// A rule has a copy for each direction, and for each object of every property that spans layers or moves to
    /// another cell. Split the rule, or put the property's objects in one layer.
    GAME_LIMIT: LoadError;

    /// A win condition is not `all`, `some` or `no` and an object, with an optional `on` and a second object.
    WIN_SYNTAX: LoadError;

    /// A level has a character that is not in the legend, or that stands for a property.
    UNKNOWN_TILE: LoadError;

    /// A level has more than 65,536 cells, as many as 256 by 256, or is over 16,384 cells wide or high.
    GRID_SHAPE: LoadError;

    /// The game has neither a level nor a message.
    NO_LEVELS: LoadError;

    /// The game plays here, but the official compiler refuses it, or the official engine fails on it.
    ///
    /// Mend it before you publish the game. Common causes are an emoji in a level, a comment on the line of `startloop`
    /// or right after a word of a rule, two ellipses in a row, and more than 100 warnings.
    OFFICIAL_FAILURE: Warning;

    /// A `+` group mixes late rules with others, or `random` can draw an object whose layer the same cell already fills.
    ///
    /// The late rules of a group run after movement, apart from the rest. Of two objects of one layer, levelsmith keeps
    /// the one that was drawn, and the official engine keeps both.
    DOUBTFUL_RULE: Warning;

    /// Some text stands where the official compiler ignores it, or only just understands it.
    STRAY_TEXT: Warning;

    /// An option in the prelude is repeated, obsolete, or has a value that cannot be used.
    IGNORED_OPTION: Warning;

    /// A name is also a keyword, such as `v` or `win`.
    ///
    /// A level can use it, but a rule takes it for the keyword. Rename it if a rule needs it.
    KEYWORD_NAME: Warning;

    /// A sprite is not 5 pixels wide and 5 high.
    SPRITE_SIZE: Warning;

    /// Something is written twice, or has no effect.
    ///
    /// A legend entry or a layer lists a name twice, or an event has two sounds. In a rule, a `no` is repeated or follows
    /// from the layers, a property includes an object that its cell excludes, or `random` has nothing to choose from.
    REDUNDANT: Warning;

    /// An object is in more than one collision layer. The last counts.
    SEVERAL_LAYERS: Warning;

    /// A rule never runs: its brackets do not pair up, or it asks for an object and for its absence.
    RULE_IGNORED: Warning;

    /// A rule plays a sound that `SOUNDS` does not define.
    UNDEFINED_SOUND: Warning;

    /// A message between levels, the title or the author does not fit on the official player's screen.
    ///
    /// Lines have 34 characters and break at spaces. A message has 12 of them, and the title and the author share 5.
    LONG_MESSAGE: Warning;
}

/// Whether a load error keeps the game from being played. A half-typed sprite, or an error in one level, does not.
pub fn blocks_play(lint: &Lint) -> bool {
    ![&COLOUR, &SPRITE, &SOUND_SYNTAX, &UNKNOWN_TILE, &GRID_SHAPE].contains(&lint)
}
