//! PuzzleScript in brief, from the tables that hovers use.

use crate::games::puzzlescript::syntax::LARGEST_SIDE;
use crate::games::puzzlescript::syntax::keywords::{self, Table};
use crate::model::{Handbook, Term};

const SUMMARY: &str = "A PuzzleScript file is a whole game: its objects, legend, rules, win conditions and levels. A move \
    is `U`, `D`, `L`, `R`, or `X` for action. Levels are numbered from 1, and messages are not counted. Comments such as \
    `(par: 5)` and `(solution: RURDD)` above a level are checked. PuzzleScript Plus and Next are not supported.";

const TABLES: [(&str, Table); 11] = [
    ("section", keywords::SECTIONS),
    ("option", keywords::OPTIONS),
    ("flag", keywords::FLAGS),
    ("legend operator", keywords::LEGEND_OPERATORS),
    ("sound event", keywords::SOUND_EVENTS),
    ("sound verb", keywords::SOUND_VERBS),
    ("direction", keywords::DIRECTIONS),
    ("rule prefix", keywords::RULE_PREFIXES),
    ("modifier", keywords::MODIFIERS),
    ("command", keywords::COMMANDS),
    ("quantifier", keywords::QUANTIFIERS),
];

pub fn handbook() -> Handbook {
    let terms = |(kind, table): (_, Table)| table.iter().map(move |&(name, doc)| Term::new(kind, name, doc));
    Handbook {
        summary: SUMMARY,
        example: include_str!("../template.puzzlescript"),
        terms: TABLES.into_iter().flat_map(terms).collect(),
        sides: [1, LARGEST_SIDE],
        ..Handbook::default()
    }
}
