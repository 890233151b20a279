//! How much design analysis settles on other people's games, and how well its challenge agrees with people.

use serde_json::Value;

use crate::machine::OneCore;
use crate::measure::{median, number, timed};
use crate::outside::{shared, shared_files};
use crate::report::{Goal, Report, Table, figure, section};
use crate::support::data::read_table;
use crate::support::people::{self, failure_rates, spearman};
use crate::support::{Folder, column, items, levelsmith, string};

const FOLDS: usize = 10;
const SHUFFLES: u64 = 20;

fn percent(part: usize, whole: usize) -> f64 {
    100.0 * part as f64 / whole as f64
}

pub fn uses(report: &mut Report) {
    const WHAT: &str = "Rules of corpus levels that get a `use` in 2 s";
    section(
        "Design analysis of published games",
        "`analyse --time 2` on each level of PuzzleScript's solver benchmark that `solve --time 0.25` proves shortest, on \
         one core.",
    );
    let Some(games) = report.needs(WHAT, shared_files("puzzlescript/corpus")) else { return };
    let _pinned = OneCore::pin_or_warn();
    let mut levels = Vec::new();
    for game in &games {
        let answers = timed(levelsmith().args(["solve", "--json", "--time", "0.25"]).arg(game)).0.json_lines();
        for answer in answers.iter().filter(|answer| answer["optimal"] == true) {
            let arguments = ["analyse", "--json", "--time", "2", "--level", string(&answer["level"])];
            levels.push(timed(levelsmith().args(arguments).arg(game)).0.json());
        }
    }
    let uses: Vec<_> = levels.iter().flat_map(|level| column(&level["rules"], "use")).collect();
    let table = Table::new(["Figure", "Count", "Share"]);
    let row = |name: &str, part: usize, whole: usize| {
        table.row([name.to_owned(), figure(part as f64), format!("{:.1}%", percent(part, whole))]);
    };
    let levels_where = |name, is_so: &dyn Fn(&Value) -> bool| {
        row(name, levels.iter().filter(|level| is_so(level)).count(), levels.len());
    };
    levels_where("levels", &|_| true);
    levels_where("with no rule unknown", &|level| !column(&level["rules"], "use").contains(&"unknown"));
    levels_where("with every piece and cell judged", &|level| level["undecided"] == 0);
    levels_where("with a score", &|level| !level["challenge"].is_null());
    levels_where("with a score from the whole graph", &|level| level["challenge"]["is_estimate"] == false);
    row("rules, once for each level", uses.len(), uses.len());
    for word in ["needed", "optional", "never", "unknown"] {
        row(word, uses.iter().filter(|&&found| found == word).count(), uses.len());
    }
    let withouts = levels.iter().flat_map(|level| items(&level["rules"])).map(|rule| &rule["without"]["status"]);
    row("with a verdict `without`", withouts.filter(|&status| status != "unknown").count(), uses.len());
    let known = uses.iter().filter(|&&found| found != "unknown").count();
    report.goal(WHAT, percent(known, uses.len()), Goal::AtLeast(80.0), "%");
}

pub fn challenge(report: &mut Report) {
    const WHAT: &str = "Challenge: cross-validated Spearman with people's failures, above length's";
    section(
        "Challenge against people",
        &format!(
            "`analyse` with its default budgets on the Sokoban levels of Chu, Zheng and Fan (2025). Spearman's correlation \
             with the share of plays that failed. To cross-validate, the weights are fitted again by least squares on the \
             log-odds of failure, in {FOLDS} folds (median of {SHUFFLES} shuffles), or with each author left out."
        ),
    );
    let Some(path) = report.needs(WHAT, shared("sokoban/people.tsv")) else { return };
    let rows = read_table(&path);
    let folder = Folder::with(&[("people.puzzlescript", &people::game(&rows))]);
    let levels = timed(&mut folder.command(&["analyse", "--json", "people.puzzlescript"])).0.json_lines();
    let (scored, rows): (Vec<_>, Vec<_>) =
        levels.iter().map(|level| &level["challenge"]).zip(rows).filter(|(challenge, _)| !challenge.is_null()).unzip();
    let failures = failure_rates(&rows);
    let term = |key: &str, scale: fn(f64) -> f64| Vec::from_iter(scored.iter().map(|parts| scale(number(parts, key))));
    let logarithm = |value: f64| (1.0 + value).log2();
    let formula = vec![term("stalled", logarithm), term("risk", logarithm), term("dead_share", |share| share)];
    let authors: Vec<_> =
        rows.iter().map(|row| rows.iter().position(|first| first["author"] == row["author"]).unwrap()).collect();
    let table = Table::new(["Figure", "As it is", "Cross-validated", "By author"]);
    let row = |name: &str, shown: Vec<f64>, terms: &[Vec<f64>]| {
        let shuffled = |seed| {
            let mut folds: Vec<_> = (0..rows.len()).map(|level| level % FOLDS).collect();
            fastrand::Rng::with_seed(seed).shuffle(&mut folds);
            held_out(terms, &failures, &folds)
        };
        let figures =
            [spearman(&shown, &failures), median((0..SHUFFLES).map(shuffled)), held_out(terms, &failures, &authors)];
        let [plain, folded, by_author] = figures.map(|figure| format!("{figure:.3}"));
        table.row([name.to_owned(), plain, folded, by_author]);
        figures
    };
    let [length, ..] = row("length", term("length", |length| length), &[term("length", logarithm)]);
    let [_, score, _] = row("challenge", term("score", |score| score), &formula);
    let estimates = scored.iter().filter(|parts| parts["is_estimate"] == true).count();
    println!("\n{} of {} levels have a score, and {estimates} of those are estimates.", scored.len(), levels.len());
    report.goal(
        "Levels that people played which get a score",
        percent(scored.len(), levels.len()),
        Goal::AtLeast(95.0),
        "%",
    );
    report.goal(WHAT, score - length, Goal::AtLeast(0.07), "");
}

/// The correlation of failures with what a fit predicts for each fold, when it is made on the other folds.
fn held_out(terms: &[Vec<f64>], failures: &[f64], folds: &[usize]) -> f64 {
    let inputs = |level: usize| Vec::from_iter([1.0].into_iter().chain(terms.iter().map(|term| term[level])));
    let predict = |level: usize| {
        let others = (0..folds.len()).filter(|&other| folds[other] != folds[level]);
        let weights = least_squares(&Vec::from_iter(
            others.map(|other| (inputs(other), (failures[other] / (1.0 - failures[other])).ln())),
        ));
        inputs(level).iter().zip(weights).map(|(input, weight)| input * weight).sum()
    };
    spearman(&Vec::from_iter((0..folds.len()).map(predict)), failures)
}

/// The weights that bring some inputs nearest to their outputs, by Gauss–Jordan elimination of the normal equations.
fn least_squares(samples: &[(Vec<f64>, f64)]) -> Vec<f64> {
    let size = samples[0].0.len();
    let sum = |row: usize, column| {
        samples.iter().map(|(inputs, output)| inputs[row] * inputs.get(column).unwrap_or(output)).sum()
    };
    let mut equations: Vec<Vec<f64>> =
        (0..size).map(|row| (0..=size).map(|column| sum(row, column)).collect()).collect();
    for pivot in 0..size {
        let scaled: Vec<_> = equations[pivot].iter().map(|value| value / equations[pivot][pivot]).collect();
        for equation in &mut equations {
            let factor = equation[pivot];
            equation.iter_mut().zip(&scaled).for_each(|(value, scaled)| *value -= factor * scaled);
        }
        equations[pivot] = scaled;
    }
    equations.iter().map(|equation| equation[size]).collect()
}
