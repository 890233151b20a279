//! Recognises a map that was pasted into a file without `grid:`, and turns it into a level.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::schema::LARGEST_SIDE;
use super::spacing::without_separators;
use super::tile::{Legend, Tile};
use crate::base::words::{list, quoted};
use crate::base::{Finding, Fix, Source, TextEdit, TextRange};
use crate::yaml::edit::scalar;
use crate::yaml::{SCHEMA, Style, Tree, YAML_SYNTAX};

/// What maps from elsewhere write for the start and the goal, the likeliest first.
const STARTS: &str = "s@Pp";
const GOALS: &str = "FEgfexX$*";
/// The most lines of text that may touch a map.
const MOST_CAPTIONS: usize = 20;

/// The rows of a map, with the text that they stand in.
struct Drawing {
    range: TextRange,
    rows: Vec<Vec<char>>,
    /// How many characters before each row were taken for an indent.
    margin: usize,
}

/// A map that stands in a text without the key `grid`.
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
    pub fn find(source: &Source, tree: &Tree, legend: &Legend) -> Option<Self> {
        let Drawing { range, rows: drawn, margin } = listed(tree).or_else(|| drawn(source))?;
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
        let item = |row: &Vec<char>| format!("{newline}  - {}", scalar(&String::from_iter(row), Style::DoubleQuoted));
        format!("grid:{}", String::from_iter(self.rows.iter().map(item)))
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

/// If a file that has no `grid` holds a map, replaces the errors that the map causes by one that names it.
pub fn explain(source: &Source, tree: &Tree, legend: &Legend, errors: &mut Vec<Finding>) {
    let Some(map) = BareMap::find(source, tree, legend) else { return };
    let (range, newline) = (map.range, source.newline());
    let grid = map.grid_entry(newline);
    let mut fixes = Vec::new();
    if let Some((tiles, meanings)) = map.tiles_entry() {
        let edit = TextEdit::replace(range, format!("{grid}{newline}{tiles}"));
        fixes.push(Fix::new(format!("Put the map under `grid`, with {meanings}"), [edit]));
    }
    fixes.push(Fix::new("Put the map under `grid`", [TextEdit::replace(range, grid)]));
    let is_caused_by_map = |error: &Finding| {
        error.lint == &YAML_SYNTAX
            || error.range.meets(range)
            || error.detail.get("key").is_some_and(|key| key == "grid")
    };
    errors.retain(|error| !is_caused_by_map(error));
    let message = "this is a bare map; a level has its rows under the key `grid`";
    let finding = Finding::new(&SCHEMA, source.rest_of_line(range.start), message);
    errors.push(finding.detail("key", "grid").detail("trap", "bare_map").fixes(fixes));
}

/// The map of a file that is only a list of rows in quotes.
fn listed(tree: &Tree) -> Option<Drawing> {
    let root = tree.root.as_ref().filter(|root| (1..=LARGEST_SIDE).contains(&root.items().len()))?;
    let rows = root.items().iter().map(|item| match item.style()? {
        Style::SingleQuoted | Style::DoubleQuoted => Some(item.text()?.chars().collect()),
        _ => None,
    });
    Some(Drawing { range: root.range, rows: rows.collect::<Option<_>>()?, margin: 0 })
}

/// The longest run of lines that could be rows. It reads the text, since YAML takes some rows for comments or syntax.
fn drawn(source: &Source) -> Option<Drawing> {
    let lines: Vec<_> = lines(source).collect();
    if lines.iter().any(|(_, line)| has_key(line, "grid")) {
        return None;
    }
    let is_row = |line: &str| {
        let is_yaml = line.contains([':', '"', '\''])
            || matches!(line.trim_end(), "---")
            || line.len() < 2 && line.trim().is_empty();
        // Forums put a map between such lines.
        let is_fence = line.trim_start().starts_with("```")
            || line.trim() == "~~~"
            || line.trim().to_lowercase().ends_with("code]");
        !is_yaml && !is_fence && !is_remark(line) && line.len() <= LARGEST_SIDE * 8
    };
    let run = lines.split(|(_, line)| !is_row(line)).map(without_captions).min_by_key(|run| Reverse(run.len()))?;
    // A quotation in an e-mail or a forum has `>` before each row.
    let indent = |line: &str| line.len() - line.trim_start_matches([' ', '\t', '>']).len();
    let margin = run.iter().filter(|(_, line)| !line.trim().is_empty()).map(|(_, line)| indent(line)).min()?;
    // Indented lines below a key are its value.
    let is_value = run[0].1.starts_with(' ')
        && margin > 0
        && lines.iter().any(|(_, line)| line.contains(':') && !line.starts_with('#'));
    if is_value || run.len() > LARGEST_SIDE {
        return None;
    }
    let rows = || run.iter().map(|(_, line)| line.get(margin..).unwrap_or_default());
    // Spaces at the end of a row are cells only in a map that has spaces elsewhere, and only up to its last column.
    let has_spaces = rows().any(|row| row.trim_end().contains(' '));
    let width = rows().map(|row| row.trim_end().chars().count()).max()?;
    let rows = rows().map(|row| if has_spaces { row } else { row.trim_end() }.chars().take(width).collect()).collect();
    Some(Drawing { range: run[0].0.cover(run[run.len() - 1].0), rows, margin })
}

/// A run of lines without those at its ends that are no rows: words, a size such as `6 5`, or a ruled line.
fn without_captions<'a, 'b>(mut run: &'a [(TextRange, &'b str)]) -> &'a [(TextRange, &'b str)] {
    let is_caption = |line: &str, others: &[(TextRange, &str)]| {
        let others = || others.iter().take(LARGEST_SIDE).map(|&(_, other)| other);
        let is_word = |word: &str| BTreeSet::from_iter(word.chars()).len() >= 3;
        let has_word = !line.contains('#') && line.split(|it: char| !it.is_ascii_lowercase()).any(is_word);
        let is_foreign =
            line.split_whitespace().flat_map(str::chars).all(|it| others().all(|other| !other.contains(it)));
        let is_as_wide = others().any(|other| other.chars().count() == line.chars().count());
        if line.trim().is_empty() {
            return !is_as_wide || others().all(|other| !other.trim().contains(' '));
        }
        has_word || (others().count() > 1 && is_foreign && !is_as_wide)
    };
    for _ in 0..MOST_CAPTIONS {
        run = match run {
            [(_, first), others @ ..] if is_caption(first, others) => others,
            [others @ .., (_, last)] if is_caption(last, others) => others,
            _ => break,
        };
    }
    run
}

/// Each line with its range, without the byte order mark.
fn lines(source: &Source) -> impl Iterator<Item = (TextRange, &str)> {
    (0..source.line_count()).map(|number| {
        let line = source.line(number).trim_start_matches('\u{feff}');
        let end = source.line_range(number).end;
        (TextRange::new(end - line.len(), end), line)
    })
}

fn has_key(line: &str, key: &str) -> bool {
    line.split_once(':').is_some_and(|(name, _)| name.trim().eq_ignore_ascii_case(key))
}

/// Whether a line is a comment in words, rather than a row that starts with a wall.
fn is_remark(line: &str) -> bool {
    let is_word = |word: &str| word.len() >= 3 && word.chars().all(char::is_alphabetic);
    line.strip_prefix("# ").is_some_and(|rest| !rest.trim_end().ends_with('#') && rest.split(' ').any(is_word))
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
            ^^^^^^^^^^ error: this is a bare map; a level has its rows under the key `grid`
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
