//! A grid of characters and nothing more, as it is pasted from a forum.

use std::collections::BTreeSet;

use super::builder::check_ends;
use crate::base::words::{count, list, printable, quoted, without_instructions};
use crate::base::{Grid, Pos, Refusal};
use crate::games::ice::syntax::bare_map::BareMap;
use crate::games::ice::syntax::tile::{Legend, Tile};
use crate::model::{Converted, ImportRequest, Importer, Input, Likeness};

pub const IMPORTER: Importer = Importer { name: "a bare grid of characters", recognise, read };

fn find(input: &Input) -> Option<BareMap> {
    BareMap::find(&input.source, input.tree(), &Legend::default())
}

fn recognise(input: &Input) -> Likeness {
    if find(input).is_some() { Likeness::Possible } else { Likeness::Unlike }
}

fn read(request: &ImportRequest<'_>) -> Result<Converted, Refusal> {
    let source = &request.input.source;
    let map = find(request.input).ok_or("there is no grid")?;
    let legend = Legend { own: map.guesses.clone() };
    let lines = source.line_of(map.range.start)..=source.line_of(map.range.end);
    let has_line_a_row = lines.clone().count() == map.rows.len();
    let row_name =
        |y| if has_line_a_row { format!("line {}", lines.start() + y + 1) } else { format!("row {}", y + 1) };
    let width = map.rows.iter().map(Vec::len).max().unwrap_or(0);
    // A short row may have lost its trailing spaces, but not where the other rows end in a wall.
    let whole_rows = map.rows.iter().enumerate().filter(|(y, _)| !map.padded.contains(y));
    let is_walled = whole_rows.filter_map(|(_, row)| legend.tile(*row.last()?)).all(|tile| tile == Tile::Wall);
    let short = map.rows.iter().position(|row| row.len() < width).or(map.padded.first().copied().filter(|_| is_walled));
    if let Some(y) = short {
        return Err(
            format!("{} is shorter than the longest row, which has {}", row_name(y), count(width, "cell")).into()
        );
    }
    let cells = Grid::from_fn(width, map.rows.len(), |pos| map.rows[pos.y][pos.x]);
    if let Some((pos, _)) = cells.iter().find(|&(_, &character)| character.is_control()) {
        return Err(format!("{} has a tab or another control character, which is no cell", row_name(pos.y)).into());
    }
    check_ends(&cells, &legend, |pos: Pos| format!("{}, cell {}", row_name(pos.y), pos.x + 1))?;

    let mut warnings = Vec::new();
    warnings.extend(map.padded.first().map(|&y| format!("short rows, such as {}, are filled with ice", row_name(y))));
    let has_open_left = (0..cells.height()).any(|y| legend.tile(cells[Pos::new(0, y)]) != Some(Tile::Wall));
    if map.margin > 0 && has_open_left && cells.cells().contains(&' ') {
        warnings
            .push(format!("{} before each row is taken for an indent, and not for ice", count(map.margin, "column")));
    }
    let others = (0..source.line_count()).filter(|line| !lines.contains(line));
    let others = others.map(|line| (line, source.line(line).trim_start_matches('\u{feff}').trim()));
    let others = Vec::from_iter(others.filter(|(_, text)| !text.is_empty() && !text.starts_with("```")));
    if let Some((first, _)) = others.first() {
        let amount = count(others.len(), "line");
        warnings.push(format!("the text outside the grid is kept as comments: {amount}, from line {}", first + 1));
    }
    let comment = |(_, text): &(usize, &str)| format!("# {}\n", without_instructions(&printable(text)));
    let mut text = String::from_iter(others.iter().map(comment)) + &map.grid_entry("\n") + "\n";
    if let Some((tiles, _)) = map.tiles_entry() {
        text += &format!("{tiles}\n");
        // Where some characters are not ours, the others may not mean what they mean to us either.
        let doubtful = BTreeSet::from_iter(cells.cells().iter().copied().filter(|&it| !" #SG".contains(it)));
        let meaning = |character| Some(format!("{} as {}", quoted(character), legend.tile(character)?.words()));
        let meanings = list(doubtful.into_iter().filter_map(meaning), "and");
        warnings.push(format!("the grid is read with {meanings}; if that is wrong, change `tiles`"));
    }
    Ok(Converted { text, warnings })
}
