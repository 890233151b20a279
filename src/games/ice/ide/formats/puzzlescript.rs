//! Writes ice levels as a PuzzleScript game with the same rules of play.

use super::playable;
use crate::base::words::{count, list, quoted};
use crate::base::{Grid, Pos, Refusal};
use crate::games::ice::syntax::level::IceLevel;
use crate::games::ice::syntax::schema::LARGEST_SIDE;
use crate::games::ice::syntax::tile::Tile;
use crate::games::script_text::{comment, credits, message};
use crate::model::{Converted, ExportedLevel};

/// All of the game but its credits, warps and levels. A word in braces marks where a part about warps goes.
const GAME: &str = include_str!("game.template");
const WARP_COLOURS: [&str; 10] =
    ["#7a42c9", "#e0409a", "#1f7ac4", "#17a089", "#e07b1a", "#6b8e23", "#b03030", "#5560e0", "#8a5a2b", "#404a5a"];
/// Each landing on coals that the player survives is a heart below the level.
const MOST_HEARTS: usize = 100;
const FRAME: char = '-';
const HEART: char = 'H';

/// `title` names a campaign. A single level gives the game its own name.
pub fn write(levels: &[ExportedLevel<'_>], title: &str) -> Result<Converted, Refusal> {
    let mut authors = Vec::new();
    let mut warnings = Vec::new();
    let mut texts = String::new();
    let mut pairs = 0;
    for exported in levels {
        let (file, level) = playable(exported)?;
        let id = quoted(exported.level().id());
        let landings = if level.has(Tile::Coals) { level.health / IceLevel::COALS_DAMAGE } else { 0 };
        let hearts = usize::try_from(landings).map_or(MOST_HEARTS, |landings| landings.min(MOST_HEARTS));
        let is_capped = (hearts as u64) < landings;
        if is_capped {
            warnings.push(format!("in {id}, the player survives {hearts} landings on coals, and not {landings}"));
        }
        let cells = cells(level, hearts);
        if cells.height() > LARGEST_SIDE {
            return Err(format!("with its hearts, {id} is over the limit of {LARGEST_SIDE} rows").into());
        }
        // A solution of more moves than there are hearts may need the health that was cut.
        let moves = exported.moves.as_deref().filter(|moves| !is_capped || moves.len() <= hearts);
        let shortest = exported.shortest().filter(|_| moves.is_some());
        let name = exported.level().title().unwrap_or(exported.level().id());
        let par = file.par.or(shortest).map(|par| format!(" - par {}", count(par, "move")));
        let parts = [
            "\n".to_owned(),
            message(&format!("{name}{}", par.unwrap_or_default())),
            comment("author", file.tree.text_of("author").unwrap_or_default()),
            comment("notes", file.tree.text_of("notes").unwrap_or_default()),
            comment("par", &shortest.map(|length| length.to_string()).unwrap_or_default()),
            comment("solution", moves.unwrap_or_default()),
            cells.lines().join("\n") + "\n",
        ];
        texts += &parts.concat();
        authors.extend(file.tree.text_of("author").filter(|author| !authors.contains(author)));
        pairs = pairs.max(level.warps.len());
    }
    let title = if let [only] = levels { only.level().title().unwrap_or(title) } else { title };
    let text = [credits(title, &list(authors, "and")), with_warps(pairs), texts].concat();
    Ok(Converted { text, warnings })
}

/// The level in the game's legend, above its rows of hearts.
fn cells(level: &IceLevel, hearts: usize) -> Grid<char> {
    let mut tiles = level.grid.map(|&tile| b".#SGDX~I.P*B"[tile as usize].into());
    for (ends, character) in level.warps.iter().zip(warp_characters()) {
        ends.iter().for_each(|&end| tiles[end] = character);
    }
    // The rule that takes a heart looks for a cell without one to its right, so each row of hearts ends in frame.
    let width = tiles.width().max(2);
    let heart_or_frame = |pos: Pos| {
        let index = pos.y.checked_sub(tiles.height()).map(|row| row * (width - 1) + pos.x);
        if pos.x + 1 < width && index.is_some_and(|index| index < hearts) { HEART } else { FRAME }
    };
    let height = tiles.height() + hearts.div_ceil(width - 1);
    Grid::from_fn(width, height, |pos| tiles.get(pos).copied().unwrap_or_else(|| heart_or_frame(pos)))
}

/// PuzzleScript ignores letter case, so after the digits come letters that have none.
fn warp_characters() -> impl Iterator<Item = char> {
    "1234567890".chars().chain('\u{4e00}'..)
}

/// The game with an object and a rule for each pair of warps.
fn with_warps(pairs: usize) -> String {
    let parts = |part: &dyn Fn(usize) -> String| String::from_iter((1..=pairs).map(part));
    let object = |pair: usize| {
        let colour = WARP_COLOURS[(pair - 1) % WARP_COLOURS.len()];
        format!("\nWarp{pair}\n{colour} #f3eaff\n.000.\n01110\n01010\n01110\n.000.\n")
    };
    let legend = (1..=pairs).zip(warp_characters()).map(|(pair, character)| format!("{character} = Warp{pair}\n"));
    let rule = |pair| {
        format!("late [ Sliding Warp{pair} ] [ no Player Warp{pair} ] -> [ Warp{pair} ] [ Standing Warp{pair} ]\n")
    };
    let heading = if pairs > 0 { "\n(A warp ends the move on its partner.)\n" } else { "" };
    GAME.replace("{warp objects}", &parts(&object))
        .replace("{warp legend}", &String::from_iter(legend))
        .replace("{warp names}", &parts(&|pair| format!(" or Warp{pair}")))
        .replace("{warp rules}", &(heading.to_owned() + &parts(&rule)))
}
