//! Levels that many tests share.

/// Free of findings: 11 moves, 2 solutions. The cell `(x, y)` is on line `4 + y`, in column `5 + x`, from 0.
pub const LAKE: &str = include_str!("levels/lake.yaml");

/// The canonical solution of [`LAKE`].
pub const LAKE_MOVES: &str = "DRDLURULURU";

/// The shortest route once the wall at (1, 5) of [`LAKE`] is gone.
pub const SHORTCUT_MOVES: &str = "DRRULURU";

/// [`LAKE`] without its wall at (1, 5), which breaks both `par` and `solution`.
pub fn lake_with_shortcut() -> String {
    lake_with("##.", "# .")
}

/// [`LAKE`] with the first `old` replaced.
#[track_caller]
pub fn lake_with(old: &str, new: &str) -> String {
    replaced(LAKE, old, new)
}

/// A game whose level 4 is about filling a pit, and can be won by walking round it. The rules on lines 83 and 85 never
/// fire.
pub const ECHO: &str = include_str!("levels/echo.puzzlescript");

/// Nothing can stop the player in line with the goal.
pub const UNSOLVABLE: &str = include_str!("levels/unsolvable.yaml");

/// Unsolvable. The fixes that are easiest to find go round its barrier, and leave its plate unused.
pub const BARRIER: &str = include_str!("levels/barrier.yaml");

/// Takes about 27,000 states: too many for the quick budget, yet done in a moment. Its par is wrong.
///
/// The way over the coals kills, but it keeps the solver's lower bounds from ruling out most states.
pub const SLOW: &str = include_str!("levels/slow.yaml");

/// The canonical solution of [`SLOW`], 23 moves long.
pub const SLOW_MOVES: &str = "DDDRRRRRRRRRDDLLLLLLLLL";

/// A search that never ends in a test's lifetime.
///
/// On paper the plate opens the way to the goal. Whoever presses it is stranded behind broken thin ice, but to prove
/// that, a search has to try every arrangement of the rocks.
pub const ENDLESS: &str = include_str!("levels/endless.yaml");

/// A recipe book. `soup` takes 6 seconds, needs a stove and scores 40; `slaw` takes 2, needs none and scores 20.
pub const BOOK: &str = include_str!("levels/book.yaml");

/// A kitchen that uses every key and has no finding. It has 22 floor cells, a travel of 7 and a bound of 480.
pub const CAFE: &str = include_str!("levels/cafe.yaml");

/// A Sokoban with no finding. Its two levels have one shortest solution each, `RR` and `RDLDR`.
pub const SHED: &str = include_str!("levels/shed.puzzlescript");

/// [`SHED`] with the first `old` replaced.
#[track_caller]
pub fn shed_with(old: &str, new: &str) -> String {
    replaced(SHED, old, new)
}

/// [`BOOK`] with the first `old` replaced.
#[track_caller]
pub fn book_with(old: &str, new: &str) -> String {
    replaced(BOOK, old, new)
}

/// [`CAFE`] with the first `old` replaced.
#[track_caller]
pub fn cafe_with(old: &str, new: &str) -> String {
    replaced(CAFE, old, new)
}

/// [`CAFE`] under another id. Just `order_pressure` and `time_budget` rise with its order.
pub fn kitchen(id: &str, order: usize) -> String {
    cafe_with("id: cafe", &format!("id: {id}"))
        .replace("order: 1", &format!("order: {order}"))
        .replace("concurrent: 2", &format!("concurrent: {}", 1 + order))
        .replace("target_score: 100", &format!("target_score: {}", 99 + order))
}

/// A text with the first `old` replaced. There must be one.
#[track_caller]
pub fn replaced(text: &str, old: &str, new: &str) -> String {
    assert!(text.contains(old), "no {old:?} in:\n{text}");
    text.replacen(old, new, 1)
}

/// [`SHED`] with up to 1,024 levels that all differ, and are each won in one move.
pub fn trivial_levels(count: usize) -> String {
    let (head, _) = SHED.split_once("message").unwrap();
    let walls = |number: usize| String::from_iter((0..10).map(|bit| if number >> bit & 1 == 1 { '#' } else { '.' }));
    let levels: Vec<_> = (0..count).map(|number| format!("P*O#######\n##########\n{}\n", walls(number))).collect();
    head.to_owned() + &levels.join("\n")
}

/// [`SHED`] with other text below `LEVELS`.
pub fn shed_with_levels(levels: &str) -> String {
    format!("{}LEVELS\n\n{levels}\n", SHED.split_once("LEVELS").unwrap().0)
}

/// A game of two levels that has an opening turn, messages, a checkpoint and `again`. `RRR` and then `D` win it.
pub const CELLAR: &str = include_str!("levels/cellar.puzzlescript");
