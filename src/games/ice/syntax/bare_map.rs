//! Recognises a map that was pasted into a file as it is, and turns it into a level.

use std::collections::BTreeMap;

use super::drawing::{self, Drawing, has_key, lines};
use super::spacing::without_separators;
use super::tile::{Legend, Tile};
use crate::base::words::{list, quoted};
use crate::base::{Finding, Fix, Source, TextEdit, TextRange};
use crate::yaml::edit::{remove_entry, scalar};
use crate::yaml::{Entry, SCHEMA, Style, Tree, YAML_SYNTAX};

/// What maps from elsewhere write for the start and the goal, the likeliest first.
const STARTS: &str = "s@Pp";
const GOALS: &str = "FEgfexX$*";

/// A map that stands in a text without being the rows of its `grid`.
pub struct BareMap {
    pub range: TextRange,
    pub rows: Vec<Vec<char>>,
    /// The indices of the rows that were filled up with spaces.
    pub padded: Vec<usize>,
    pub margin: usize,
    /// The meanings that its characters seem to have, where those are not the usual ones.
    pub guesses: BTreeMap<char, Tile>,
}

impl BareMap {
    /// The map of a text that has no key `grid`.
    pub fn find(source: &Source, tree: &Tree, legend: &Legend) -> Option<Self> {
        let all = Vec::from_iter(lines(source));
        let has_grid = all.iter().any(|(_, line)| has_key(line, "grid"));
        let drawn = || if has_grid { None } else { drawing::longest(&all) };
        Self::of(drawing::listed(tree).or_else(drawn)?, source, legend)
    }

    /// A map that was pasted below `grid:`, with that key in its range. Indented rows in our own characters are no such
    /// map, since they are only a block that may lack its `|`.
    fn below_key(source: &Source, grid: &Entry, legend: &Legend) -> Option<Self> {
        let key_line = source.rest_of_line(grid.key.range.start);
        let is_bare_key = source.text()[key_line].trim_end_matches([' ', '|']).ends_with(':');
        if !is_bare_key || !grid.value.items().is_empty() {
            return None;
        }
        let below = Vec::from_iter(lines(source).filter(|(range, _)| range.start > key_line.end));
        let map = Self::of(drawing::leading(&below)?, source, legend)?;
        let is_foreign = map.guesses.keys().filter(|&&character| legend.tile(character).is_none()).count() > 1;
        (map.margin == 0 || is_foreign).then(|| Self { range: key_line.cover(map.range), ..map })
    }

    /// A map that was pasted into a level which has a grid already, where it breaks the YAML.
    fn beside_grid(source: &Source, grid: &Entry, legend: &Legend, errors: &[Finding]) -> Option<Self> {
        let syntax_errors = || errors.iter().filter(|error| error.lint == &YAML_SYNTAX);
        // Most keystrokes that leave an error leave none of this kind, and need no search.
        syntax_errors().next()?;
        let is_in_grid = |range: TextRange| grid.range().meets(range);
        let others = lines(source).map(|(range, line)| (range, if is_in_grid(range) { "" } else { line }));
        let map = Self::of(drawing::longest(&Vec::from_iter(others))?, source, legend)?;
        syntax_errors().any(|error| error.range.meets(map.range)).then_some(map)
    }

    fn of(Drawing { range, rows: drawn, margin }: Drawing, source: &Source, legend: &Legend) -> Option<Self> {
        let width = drawn.iter().map(Vec::len).max()?;
        let short = Vec::from_iter((0..drawn.len()).filter(|&y| drawn[y].len() < width));
        let rows = rectangle(drawn, legend)?;
        let padded = if rows.iter().all(|row| row.len() == rows[0].len()) { short } else { Vec::new() };
        // A file that has its own `tiles` has said what the characters mean.
        let has_tiles = lines(source).any(|(_, line)| has_key(line, "tiles"));
        let guesses = if has_tiles { BTreeMap::new() } else { guess_tiles(&rows) };
        let guessed = Legend { own: legend.own.iter().chain(&guesses).map(|(&a, &b)| (a, b)).collect() };
        looks_like_map(&rows, &guessed).then_some(Self { range, rows, padded, margin, guesses })
    }

    /// The key `grid` with the rows.
    pub fn grid_entry(&self, newline: &str) -> String {
        grid_entry(self.rows.iter().map(String::from_iter), newline)
    }

    /// The key `tiles` with the guesses, and the same in words. Absent if there are none.
    pub fn tiles_entry(&self) -> Option<(String, String)> {
        let guesses = Some(&self.guesses).filter(|guesses| !guesses.is_empty())?;
        let entry =
            |(key, tile): (&char, &Tile)| format!("{}: {}", scalar(&key.to_string(), Style::DoubleQuoted), tile.name());
        let meanings = list(guesses.iter().map(|(key, tile)| format!("{} as {}", quoted(key), tile.words())), "and");
        Some((format!("tiles: {{{}}}", Vec::from_iter(guesses.iter().map(entry)).join(", ")), meanings))
    }
}

/// The key `grid` with some rows in quotes. It does not end with a line break.
pub fn grid_entry(rows: impl IntoIterator<Item = String>, newline: &str) -> String {
    let item = |row: String| format!("{newline}  - {}", scalar(&row, Style::DoubleQuoted));
    format!("grid:{}", String::from_iter(rows.into_iter().map(item)))
}

/// If a file holds a bare map, replaces the errors that the map causes by one that names it. Returns whether the map
/// stands in the place of the grid's rows.
pub fn explain(source: &Source, tree: &Tree, legend: &Legend, errors: &mut Vec<Finding>) -> bool {
    let (map, replaced) = match tree.entry("grid") {
        _ if errors.is_empty() => (None, None),
        None => (BareMap::find(source, tree, legend), None),
        Some(grid) => match BareMap::below_key(source, grid, legend) {
            None => (BareMap::beside_grid(source, grid, legend, errors), Some(grid)),
            below => (below, None),
        },
    };
    let Some(map) = map else { return false };
    let (range, newline) = (map.range, source.newline());
    let removal = replaced.and_then(|grid| remove_entry(source, tree.root.as_ref()?, grid));
    let title = if replaced.is_some() { "Replace the grid with this map" } else { "Put the map under `grid`" };
    let fix = |title: String, text: String| {
        Fix::new(title, removal.clone().into_iter().chain([TextEdit::replace(range, text)]))
    };
    let grid = map.grid_entry(newline);
    let guessed = map
        .tiles_entry()
        .map(|(tiles, meanings)| fix(format!("{title}, with {meanings}"), format!("{grid}{newline}{tiles}")));
    let fixes = guessed.into_iter().chain([fix(title.to_owned(), grid)]);
    let is_caused_by_map = |error: &Finding| {
        error.lint == &YAML_SYNTAX
            || error.range.meets(range)
            || error.detail.get("key").is_some_and(|key| key == "grid")
    };
    errors.retain(|error| !is_caused_by_map(error));
    let message = "this is a bare map; a level has its rows in quotes under the key `grid`";
    let finding = Finding::new(&SCHEMA, source.rest_of_line(range.start), message);
    errors.push(finding.detail("key", "grid").detail("trap", "bare_map").fixes(fixes));
    replaced.is_none()
}

/// The rows without separators, and with the trailing spaces that they have lost. `None` if their lengths are so
/// different that they are no map.
fn rectangle(mut rows: Vec<Vec<char>>, legend: &Legend) -> Option<Vec<Vec<char>>> {
    let width = rows.iter().map(Vec::len).max()?;
    let shortest = rows.iter().map(Vec::len).min()?;
    if rows.iter().any(|row| row.is_empty() || row.contains(&' ')) {
        rows.iter_mut().for_each(|row| row.resize(width, ' '));
    } else if shortest < width {
        // The rows are left as they are, for the finding about a short row to point at.
        return (shortest * 2 > width).then_some(rows);
    }
    Some(without_separators(&rows, legend).unwrap_or(rows))
}

/// Tells a map from prose, and from a comment in a frame.
fn looks_like_map(rows: &[Vec<char>], legend: &Legend) -> bool {
    let cells = || rows.iter().flatten().copied();
    let count = |tile| cells().filter(|&character| legend.tile(character) == Some(tile)).count();
    let ends = count(Tile::Start).min(1) + count(Tile::Goal).min(1);
    let is_all_comments = rows.iter().all(|row| row.first() == Some(&'#'));
    let is_prose = cells().filter(char::is_ascii_lowercase).count() * 2 > cells().count();
    let unknown = tally(rows).into_keys().filter(|&character| Legend::default().tile(character).is_none()).count();
    rows.len() >= 2 && ends > usize::from(is_all_comments) && !is_prose && unknown <= 5
}

fn tally(rows: &[Vec<char>]) -> BTreeMap<char, usize> {
    let mut counts = BTreeMap::new();
    rows.iter().flatten().for_each(|&character| *counts.entry(character).or_default() += 1);
    counts
}

/// The meanings that a map's characters seem to have, where those are not the usual ones.
fn guess_tiles(rows: &[Vec<char>]) -> BTreeMap<char, Tile> {
    let counts = tally(rows);
    let usual = Legend::default();
    let has = |tile| counts.keys().any(|&character| usual.tile(character) == Some(tile));
    // A digit is a warp only if it is one of a pair.
    let is_unknown =
        |character: &char| usual.tile(*character).is_none_or(|tile| tile == Tile::Warp && counts[character] != 2);
    let mut guesses = BTreeMap::new();
    if !has(Tile::Ice) {
        let commonest = counts.keys().copied().filter(is_unknown).max_by_key(|character| counts[character]);
        // Where a map is written in ones and zeros, the ones are its walls.
        let zero = (counts.contains_key(&'0') && commonest == Some('1')).then_some('0');
        let dot = counts.contains_key(&'.').then_some('.');
        let ice = dot.or(zero).or(commonest.filter(|character| counts[character] > 1));
        guesses.extend(ice.map(|ice| (ice, Tile::Ice)));
    }
    for (tile, candidates) in [(Tile::Start, STARTS), (Tile::Goal, GOALS)] {
        let single = candidates.chars().find(|character| counts.get(character) == Some(&1));
        guesses.extend(single.filter(|_| !has(tile)).map(|character| (character, tile)));
    }
    for character in counts.keys().copied().filter(is_unknown) {
        guesses.entry(character).or_insert(Tile::Wall);
    }
    guesses
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use crate::base::apply_edits;
    use crate::games::fixture::{findings, load};
    use crate::games::ice::fixture::{check, check_fix};
    use crate::model::Request;
    use crate::search::Limits;

    const PASTED: &str = "\
.....0...S
....0.....
0.....0..0
...0....0.
.F......0.
.0........
.......0..
.0.0..0..0
0.........
.00.....0.
";

    /// Checks that a text has one finding, and returns the solution of the level that its first fix makes.
    #[track_caller]
    fn solution_after_fix(text: &str) -> String {
        let found = findings(&*load("a.ice.yaml", text));
        assert!(found.len() == 1 && found[0].message.contains("bare map"), "{text}\n{found:?}");
        let fixed = apply_edits(text, &found[0].fixes[0].edits);
        let puzzle = load("a.ice.yaml", &fixed).level(0).puzzle().unwrap_or_else(|| panic!("{fixed}"));
        puzzle.solve(&Request::verdict(Limits::states(10_000))).solution().unwrap().moves.clone()
    }

    #[test]
    fn a_map_from_elsewhere_gets_its_legend() {
        check(
            "SCHEMA",
            PASTED,
            expect![[r#"
            .....0...S
            ^^^^^^^^^^ error: this is a bare map; a level has its rows in quotes under the key `grid`
        "#]],
        );
        check_fix(
            "SCHEMA",
            PASTED,
            expect![[r#"
            grid:
              - ".....0...S"
              - "....0....."
              - "0.....0..0"
              - "...0....0."
              - ".F......0."
              - ".0........"
              - ".......0.."
              - ".0.0..0..0"
              - "0........."
              - ".00.....0."
            tiles: {".": ice, "0": wall, "F": goal}
        "#]],
        );
        expect!["DLDRURULULDRDLD"].assert_eq(&solution_after_fix(PASTED));
    }

    #[test]
    fn a_map_is_found_whatever_yaml_makes_of_it() {
        let maps = [
            "#####\n#S  #\n#  G#\n#####\n",
            "#####\n#P__#\n#__x#\n#####",
            "# a pond\nname: Pond\nS..\n..G\npar: 2\n",
            "@..\n..$\n",
            "  S..\n  ..G\n",
            "S\n  G\n",
            "S00\n00G\n111\n",
            "# # # # #\n# S . . #\n# . . G #\n# # # # #\n",
            "S,.,.\n.,.,.\n.,.,G\n",
            "- \"S  \"\n- \"  G\"\n",
            "[\"S..\", \"..G\"]\n",
            "name: Pond\ngrid:\n#####\n#S  #\n#  G#\n#####\n",
            "grid:\nS..\n..G\npar: 2\n",
            "grid: |\n  S..0\n  ..F0\n",
            "difficulty: tutorial\ngrid:\n  - \"S____\"\n  - \"_____\"\n  - \"_____\"\n  - \"_____\"\n  - \"G____\"\n\nS..\n..F\n",
            "tiles: {o: ice}\nSoo\n__G\n",
        ];
        for map in maps {
            assert_eq!(solution_after_fix(map), "DR", "{map}");
        }
    }

    #[test]
    fn other_text_is_no_map() {
        let texts = [
            "Some notes on a\nGood level to make\n",
            "########\n# Snow #\n########\n",
            "notes: |\n  S..\n  ..G\n",
            "gird:\n- \"S..\"\n- \"..G\"\n",
            "- milk\n- eggs\n",
            "name: Pond\n",
        ];
        for text in texts {
            let found = findings(&*load("a.ice.yaml", text));
            assert!(!found.is_empty() && found.iter().all(|finding| !finding.message.contains("bare map")), "{text}");
        }
    }
}
