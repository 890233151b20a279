//! What a tile, a key or a move means in this level.

use crate::base::words::{count, list};
use crate::base::{Dir, Markup, Pos, TextRange};
use crate::games::ice::engine::piece::Piece;
use crate::games::ice::engine::solver::{IcePuzzle, Reach, Review, STATES_FOR_A_HOVER};
use crate::games::ice::engine::{Ending, Run};
use crate::games::ice::syntax::file::IceFile;
use crate::games::ice::syntax::level::IceLevel;
use crate::games::ice::syntax::schema::SCHEMA;
use crate::games::ice::syntax::tile::Tile;
use crate::model::{Context, Outcome};

pub fn hover(
    file: &IceFile,
    puzzle: Option<&IcePuzzle>,
    offset: usize,
    context: &Context,
) -> Option<(TextRange, Markup)> {
    let with_challenge =
        |markup: Markup| markup.text(context.challenge(0).map(ToString::to_string).unwrap_or_default());
    if let Some((pos, cell)) = file.rows.cell_at(offset) {
        let markup = tile(puzzle, pos, file.legend.tile(cell.character)?, context.outcome(0));
        return Some((cell.range, with_challenge(markup)));
    }
    let mut moves = file.solution.iter().flatten().enumerate();
    match moves.find(|(_, written)| written.range.contains(offset)) {
        Some((index, written)) => Some((written.range, describe_move(file, index)?)),
        None => {
            let (range, markup) = SCHEMA.describe_at(&file.tree, offset)?;
            let is_under_lens = file.grid_key.is_some_and(|key| key.touches(offset));
            Some((range, if is_under_lens { with_challenge(markup) } else { markup }))
        }
    }
}

fn tile(puzzle: Option<&IcePuzzle>, pos: Pos, tile: Tile, outcome: Option<&Outcome>) -> Markup {
    let markup = Markup::titled(&tile.words(), &pos.to_string()).prose(tile.doc());
    let Some(puzzle) = puzzle else { return markup };
    let level = &puzzle.level;
    let mut facts = Vec::new();
    match tile {
        Tile::Warp => facts.extend(level.partner(pos).map(|partner| format!("Its partner is at {partner}."))),
        Tile::Plate => {
            facts.extend(level.find(Tile::Barrier).map(|barrier| format!("It opens the barrier at {barrier}.")))
        }
        Tile::Barrier => facts.extend(level.find(Tile::Plate).map(|plate| format!("The plate at {plate} opens it."))),
        Tile::Coals => {
            facts.push(format!("Here the player survives {}.", count(level.health / IceLevel::COALS_DAMAGE, "landing")))
        }
        _ => {}
    }
    if !matches!(tile, Tile::Wall | Tile::Start) {
        facts.push(describe_reach(puzzle.reach(), pos, tile));
    }
    if tile == Tile::Goal && !puzzle.reach().winning.is_empty() {
        let side = |dir: &Dir| ["below", "above", "the right", "the left"][*dir as usize];
        facts.push(format!("It is entered from {}.", list(puzzle.reach().winning.iter().map(side), "and")));
    }
    if outcome.and_then(Outcome::review::<Review>).is_some_and(|review| review.deceptive_ends.contains(&pos)) {
        facts.push("A deceptive move ends here.".to_owned());
    }
    let markup = markup.text(facts.join(" "));
    match outcome.and_then(Outcome::solution) {
        Some(solution) => markup.text(solution.summary(puzzle.effort(STATES_FOR_A_HOVER))),
        None => markup,
    }
}

/// A sentence that says how soon the player can reach a cell.
fn describe_reach(reach: &Reach, pos: Pos, tile: Tile) -> String {
    match (reach.first_stop[pos], reach.first_entry[pos], reach.horizon) {
        (Some(stop), Some(entry), _) if entry < stop => {
            format!("First entered on move {entry}, and first stood on after move {stop}.")
        }
        (Some(stop), ..) => format!("First reached on move {stop}."),
        (None, Some(entry), None) if tile != Tile::Lava => {
            format!("First entered on move {entry}, but never stood on.")
        }
        (None, Some(entry), _) => format!("First entered on move {entry}."),
        (None, None, None) => "Never reachable.".to_owned(),
        (None, None, Some(horizon)) => format!("Not reached within {}.", count(horizon, "move")),
    }
}

/// The hover for one move of `solution`, which shows what the move does and the board after it.
fn describe_move(file: &IceFile, index: usize) -> Option<Markup> {
    let level = file.level()?;
    let moves = file.solution.as_ref()?;
    let title = format!("move {} of {}", index + 1, moves.len());
    let dir = moves[index].dir;
    let mut run = Run::new(level);
    if let Some(last) = moves[..index].iter().position(|written| run.play(written.dir) != Ending::Stops) {
        return Some(Markup::titled(&title, dir.name()).text(format!("The run does not get past move {}.", last + 1)));
    }
    let from = run.player();
    let ending = run.play(dir);
    let to = run.player();
    let mut description = match ending {
        Ending::Blocked => format!("The player cannot move {} from {from}.", dir.name()),
        Ending::Stops => format!("From {from} to {to}."),
        Ending::Wins => format!("From {from} to the goal at {to}."),
        Ending::Dies => format!("From {from} to {to}, where the player dies."),
    };
    if level.has(Tile::Coals) && ending != Ending::Dies {
        description += &format!(" Health: {}.", run.health());
    }
    Some(Markup::titled(&title, dir.name()).text(description).picture(picture(file, level, &run, from, dir)?))
}

/// The grid as it now is, with `@` for the player, `o` for holes, and an arrow where the move began.
fn picture(file: &IceFile, level: &IceLevel, run: &Run, from: Pos, dir: Dir) -> Option<Vec<String>> {
    let mut board = file.rows.grid()?;
    let rock = level.find(Tile::Rock).map_or('P', |rock| board[rock]);
    for (pos, objects) in run.board(level).iter() {
        let holds = |piece: Piece| objects.contains(&piece.object());
        if holds(Piece::Tile(Tile::Rock)) {
            board[pos] = rock;
        } else if holds(Piece::Hole) {
            board[pos] = 'o';
        } else if level.grid[pos].is_plain() || holds(Piece::OpenBarrier) {
            board[pos] = ' ';
        }
    }
    board[from] = dir.arrow();
    board[run.player()] = '@';
    Some(board.lines())
}
