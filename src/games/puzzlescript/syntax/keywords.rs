//! The language's own words, and what each means. Hover and completion both read these tables.

/// Words with their meanings, in Markdown.
pub type Table = &'static [(&'static str, &'static str)];

pub const SECTIONS: Table = &[
    (
        "OBJECTS",
        "Each object: a line with its name, a line of colours, and perhaps a sprite of 5 by 5 digits and dots.",
    ),
    (
        "LEGEND",
        "More names: `A = B` is a synonym, `A = B or C` a property, and `A = B and C` an aggregate. Levels use those of one character.",
    ),
    ("SOUNDS", "An event or an object's verb, and then the number of its sound."),
    ("COLLISIONLAYERS", "A layer on each line, from the bottom up. Two objects of one layer never share a cell."),
    ("RULES", "Patterns and their replacements. They run from top to bottom each turn, before anything moves."),
    ("WINCONDITIONS", "A level is won when all of these hold at the end of a turn."),
    ("LEVELS", "Maps and messages, in the order of play. A blank line ends a map."),
];

pub const OPTIONS: Table = &[
    ("title", "The game's name."),
    ("author", "Who made the game."),
    ("homepage", "The address that the game's page links to."),
    ("background_color", "The colour behind the board and the messages."),
    ("text_color", "The colour of the title screen and the messages."),
    ("color_palette", "The palette that gives colour names their values."),
    ("again_interval", "The seconds between the turns that `again` asks for."),
    ("key_repeat_interval", "The seconds between the moves of a held key."),
    ("realtime_interval", "A turn without input runs every so many seconds. Such a game is not solved."),
    ("flickscreen", "Shows the level one screen at a time, such as `20x15`."),
    ("zoomscreen", "Shows a window around the player, such as `20x15`."),
    ("youtube", "No longer does anything."),
];

pub const FLAGS: Table = &[
    ("run_rules_on_level_start", "Runs one turn without input when a level starts or restarts. That turn cannot win."),
    ("require_player_movement", "Cancels a turn in which no player left its cell."),
    ("noaction", "The game has no action key, so the solver does not try it."),
    ("noundo", "Turns off the undo key."),
    ("norestart", "Turns off the restart key."),
    ("norepeat_action", "Holding the action key acts only once."),
    ("throttle_movement", "Tapping a key moves the player no faster than holding it."),
    ("scanline", "Draws every other line of pixels."),
    ("debug", "The official editor prints the compiled rules."),
    ("verbose_logging", "The official editor prints each rule as it applies."),
];

pub const LEGEND_OPERATORS: Table = &[
    ("or", "Makes a property, which matches any one of its objects."),
    ("and", "Makes an aggregate, which is all of its objects in one cell."),
];

pub const SOUND_EVENTS: Table = &[
    ("titlescreen", "Plays on the title screen."),
    ("startgame", "Plays when the game starts."),
    ("endgame", "Plays when the game is won."),
    ("startlevel", "Plays when a level starts."),
    ("endlevel", "Plays when a level is won."),
    ("showmessage", "Plays when a message opens."),
    ("closemessage", "Plays when a message closes."),
    ("undo", "Plays on undo."),
    ("restart", "Plays on a restart."),
    ("cancel", "Plays when a rule cancels a turn."),
];

pub const SOUND_VERBS: Table = &[
    ("move", "Plays when the object moves. Directions may follow."),
    ("cantmove", "Plays when the object is blocked. Directions may follow."),
    ("action", "Plays when the object takes the action key."),
    ("create", "Plays when a rule makes the object."),
    ("destroy", "Plays when a rule removes the object."),
];

pub const DIRECTIONS: Table = &[
    ("up", "Before a rule, reads it upward. Before an object, it is about to move up."),
    ("down", "Before a rule, reads it downward. Before an object, it is about to move down."),
    ("left", "Before a rule, reads it leftward. Before an object, it is about to move left."),
    ("right", "Before a rule, reads it rightward. Before an object, it is about to move right."),
    ("horizontal", "Left or right."),
    ("vertical", "Up or down."),
    ("orthogonal", "Any of the four directions."),
];

pub const RULE_PREFIXES: Table = &[
    ("late", "The rule runs after everything has moved."),
    ("rigid", "If a movement that this rule sets is blocked, the turn is run again without the rule's group."),
    (
        "random",
        "Before a rule, only one match in its group is replaced, drawn by chance. Before a property, one of its objects is spawned.",
    ),
    ("+", "Joins the group of the rule above. A group runs until none of its rules changes anything."),
    ("startloop", "The groups up to `endloop` run until none of them changes anything."),
    ("endloop", "Ends a `startloop`."),
];

pub const MODIFIERS: Table = &[
    ("no", "The object is absent. After the arrow, it is removed."),
    (">", "The object is about to move the way that the rule is read."),
    ("<", "The object is about to move against the way that the rule is read."),
    ("^", "The object is about to move a quarter turn anticlockwise from the way that the rule is read."),
    ("v", "The object is about to move a quarter turn clockwise from the way that the rule is read."),
    ("action", "The object has been given the action key."),
    ("moving", "Any direction, or the action key."),
    ("stationary", "The object is not about to move. After the arrow, it is stopped."),
    ("parallel", "`>` or `<`."),
    ("perpendicular", "`^` or `v`."),
    ("randomdir", "The object is sent in a direction that is drawn by chance."),
    ("...", "Any number of cells, or none."),
];

pub const COMMANDS: Table = &[
    ("again", "Runs another turn without input, if this one changed the board and that one would too."),
    ("cancel", "Takes back the whole turn."),
    ("checkpoint", "A restart comes back to the board as this turn leaves it."),
    ("restart", "Goes back to the level's start, or to the last checkpoint."),
    ("win", "Wins the level, whatever the win conditions say."),
    ("message", "Shows the rest of the line. A `(` in it opens no comment."),
];

pub const QUANTIFIERS: Table = &[
    ("all", "`all A on B`: every cell that holds an A also holds a B."),
    ("some", "`some A`, or `some A on B`: at least one cell holds it."),
    ("any", "The same as `some`."),
    ("no", "`no A`, or `no A on B`: no cell holds it."),
    ("on", "In the same cell as."),
];

pub fn words(table: Table) -> impl Iterator<Item = &'static str> {
    table.iter().map(|(word, _)| *word)
}

pub fn meaning(table: Table, word: &str) -> Option<&'static str> {
    table.iter().find(|(known, _)| known.eq_ignore_ascii_case(word)).map(|(_, meaning)| *meaning)
}

pub fn has(table: Table, word: &str) -> bool {
    meaning(table, word).is_some()
}

/// Whether a word is one of `sfx0` to `sfx10`.
pub fn is_sound_effect(word: &str) -> bool {
    let number = word.split_at_checked(3).filter(|(start, _)| start.eq_ignore_ascii_case("sfx"));
    number.is_some_and(|(_, number)| matches!(number.as_bytes(), [b'0'..=b'9'] | b"10"))
}

/// Whether a rule would take a name for a keyword.
pub fn is_reserved(word: &str) -> bool {
    let is_command = has(COMMANDS, word) && !word.eq_ignore_ascii_case("checkpoint");
    let tables = [SECTIONS, DIRECTIONS, MODIFIERS, SOUND_EVENTS, SOUND_VERBS];
    let others = ["late", "rigid", "random", "all", "some", "any", "[", "]", "|"];
    is_command
        || is_sound_effect(word)
        || tables.iter().any(|table| has(table, word))
        || others.iter().any(|other| other.eq_ignore_ascii_case(word))
}
