//! A game's analysis as text: each level with its board, a table of rules against levels, and the curve.

use crate::analysis::intent_findings;
use crate::base::words::{list, printable};
use crate::base::{Pos, Severity};
use crate::cli::drawing;
use crate::cli::terminal::{BAD, BOLD, DOUBTFUL, say, table};
use crate::ide::{self, Analysed, LevelRef, RouteKind};
use crate::model::{Layout, PieceRole, Role, Use, Verdict};

const SPARE: char = '░';
const UNREACHABLE: char = '×';
/// How many characters of a rule the table shows.
const RULE_WIDTH: usize = 48;
/// How many levels stand side by side in one table.
const LEVELS_A_TABLE: usize = 16;
/// How many characters of the curve stand for one point of challenge.
const BAR_SCALE: f64 = 4.0;

type Levels<'a> = [(LevelRef<'a>, Analysed)];

pub fn print(file: &str, levels: &Levels<'_>) {
    for (level, analysed) in levels {
        let has_several = level.analysis.document.level_count() > 1;
        let name = if has_several { format!("{file} level {}", level.index + 1) } else { file.to_owned() };
        say(format_args!("{BOLD}{}{BOLD:#}: {}", printable(&name), ide::describe_verdict(&analysed.outcome)));
        print_board(*level, analysed);
        print_facts(*level, analysed);
        say("");
    }
    print_tables(levels);
    if levels.len() > 1 {
        print_curve(levels);
    }
}

fn print_board(level: LevelRef<'_>, analysed: &Analysed) {
    let (Some(board), Some(layout)) = (level.grid().board(), &analysed.design.layout) else { return };
    let idle: Vec<_> = layout.pieces.iter().filter(|piece| piece.is_idle).map(|piece| piece.pos).collect();
    let is_empty = |pos: &&Pos| layout.pieces.iter().all(|piece| piece.pos != **pos);
    let unreachable: Vec<_> = layout.unreachable.iter().filter(is_empty).map(|&pos| (pos, UNREACHABLE)).collect();
    let spare: Vec<_> = layout.spare.iter().map(|&pos| (pos, SPARE)).collect();
    let keys = [
        (idle.len(), "[ ] idle piece".to_owned()),
        (spare.len(), format!("{SPARE} spare cell")),
        (unreachable.len(), format!("{UNREACHABLE} unreachable cell")),
    ];
    let mut idle = idle;
    idle.sort_unstable();
    for row in drawing::rows(level.grid(), &board, &idle, &[spare, unreachable].concat()) {
        say(format_args!(" {}", row.trim_end()));
    }
    let key = Vec::from_iter(keys.into_iter().filter(|&(cells, _)| cells > 0).map(|(_, key)| key)).join("   ");
    if !key.is_empty() {
        say(format_args!("  {key}"));
    }
}

fn print_facts(level: LevelRef<'_>, Analysed { outcome, design }: &Analysed) {
    let fact = |text: String| say(format_args!("  {}", printable(&text)));
    for finding in intent_findings(level.claims(), design.checks.as_deref().unwrap_or_default()) {
        let style = if finding.severity == Severity::Error { BAD } else { DOUBTFUL };
        say(format_args!("  {style}{}{style:#}: {}", finding.lint.id, printable(&finding.message)));
    }
    ide::design_notes(design).into_iter().for_each(fact);
    let solution = outcome.solution();
    let mut skipped = Vec::<(&str, Vec<String>)>::new();
    for (name, role) in ide::named_roles(level, design) {
        // That the level is lost without something that it needs is no news.
        let is_expected = role.usage == Use::Needed && *role.without == Verdict::Unsolvable;
        if !is_expected && !matches!(*role.without, Verdict::Unknown { .. }) && !role.without.is_like(&outcome.verdict)
        {
            fact(format!("With {name} deleted, it is {}.", role.without.in_brief()));
        }
        let Some(moves) = role.usage.witness() else { continue };
        match skipped.iter_mut().find(|(known, _)| *known == moves) {
            Some((_, names)) => names.push(name),
            None => skipped.push((moves, vec![name])),
        }
    }
    for (moves, names) in skipped {
        let route = if solution.is_some_and(|solution| solution.moves == moves) { "The solution" } else { moves };
        fact(format!("{route} wins without using {}.", list(names, "or")));
    }
    design.layout.as_deref().and_then(|layout| untouched(level, layout)).into_iter().for_each(fact);
    for route in ide::routes(level, solution, design) {
        if matches!(route.kind, RouteKind::Shortest | RouteKind::Different) {
            fact(format!("{}: {}", route.title, route.moves));
        }
    }
}

fn untouched(level: LevelRef<'_>, layout: &Layout) -> Option<String> {
    const MOST_NAMED: usize = 8;
    let pieces: Vec<_> = layout.pieces.iter().filter(|piece| piece.untouched_by.is_some()).collect();
    let name = |piece: &&PieceRole| format!("{} {}", level.object_name(piece.object), piece.pos);
    let more = (pieces.len() > MOST_NAMED).then(|| format!("{} more", pieces.len() - MOST_NAMED));
    pieces.first().map(|_| {
        format!("Untouched by some win: {}.", list(pieces.iter().take(MOST_NAMED).map(name).chain(more), "and"))
    })
}

fn print_tables(levels: &Levels<'_>) {
    let Some((first, _)) = levels.first() else { return };
    let document = &first.analysis.document;
    let source = document.source();
    let rules = document.rule_ranges().iter().map(|&rule| {
        let text = Vec::from_iter(source.text()[rule].split_whitespace()).join(" ");
        let cut = text.char_indices().nth(RULE_WIDTH).map(|(end, _)| format!("{}…", &text[..end]));
        [(source.line_of(rule.start) + 1).to_string(), cut.unwrap_or(text)]
    });
    let mechanics = document.mechanics().iter().map(|mechanic| [String::new(), mechanic.name.clone()]);
    let labels: Vec<_> = mechanics.chain(rules).collect();
    if labels.is_empty() {
        return;
    }
    for levels in levels.chunks(LEVELS_A_TABLE) {
        let column = |(level, analysed): &(LevelRef<'_>, Analysed)| {
            Vec::from_iter(
                ide::named_roles(*level, &analysed.design).map(|(_, role)| symbol(role, &analysed.outcome.verdict)),
            )
        };
        let columns: Vec<_> = levels.iter().map(column).collect();
        let heading = if document.rule_ranges().is_empty() { ["", "tile"] } else { ["line", "rule"] };
        let heading =
            heading.map(str::to_owned).into_iter().chain(levels.iter().map(|(level, _)| (level.index + 1).to_string()));
        let row = |(index, label): (usize, &[String; 2])| {
            label.iter().cloned().chain(columns.iter().map(|column| column[index].to_string())).collect()
        };
        table(heading.collect(), labels.iter().enumerate().map(row));
        say("");
    }
    say("● needed   ○ optional   · never   ? unknown   - used, but the level cannot be won");
}

fn symbol(role: &Role, verdict: &Verdict) -> char {
    match role.usage {
        Use::Needed if *verdict == Verdict::Unsolvable => '-',
        Use::Needed => '●',
        Use::Optional(_) => '○',
        Use::Never => '·',
        Use::Unknown => '?',
    }
}

fn print_curve(levels: &Levels<'_>) {
    let row = |(level, Analysed { outcome, design }): &(LevelRef<'_>, Analysed)| {
        let challenge = design.structure.as_ref().map(|structure| structure.challenge);
        let score = challenge.map_or("-".to_owned(), |challenge| challenge.shown_score());
        let bar = "█".repeat(challenge.map_or(0, |challenge| (challenge.score * BAR_SCALE).round() as usize));
        vec![(level.index + 1).to_string(), outcome.verdict.in_brief(), score, bar]
    };
    say("");
    table(
        ["level", "length", "challenge"].map(str::to_owned).into_iter().chain([String::new()]).collect(),
        levels.iter().map(row),
    );
}
