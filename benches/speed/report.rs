//! Markdown tables, and the summary that sets each headline figure against its goal.

use std::fmt::Display;

#[derive(Default)]
pub struct Report {
    summary: Vec<[String; 4]>,
}

#[derive(Clone, Copy)]
pub enum Goal {
    AtLeast(f64),
    AtMost(f64),
}

impl Report {
    /// Adds a figure to the summary. `unit` follows both it and its goal.
    pub fn goal(&mut self, what: &str, measured: f64, goal: Goal, unit: &str) {
        let (is_met, goal) = match goal {
            Goal::AtLeast(least) => (measured >= least, format!("at least {least}{unit}")),
            Goal::AtMost(most) => (measured <= most, format!("at most {most}{unit}")),
        };
        let verdict = if is_met { "yes" } else { "**no**" };
        self.summary.push([what.to_owned(), format!("{}{unit}", figure(measured)), goal, verdict.to_owned()]);
    }

    /// Hands on what a measurement needs, or else says why the measurement is skipped.
    pub fn needs<T>(&mut self, what: &str, need: Result<T, String>) -> Option<T> {
        need.inspect_err(|reason| {
            println!("\nSkipped: {what}, because {reason}.");
            self.summary.push([what.to_owned(), format!("skipped: {reason}"), String::new(), String::new()]);
        })
        .ok()
    }

    pub fn summarise(self) {
        if !self.summary.is_empty() {
            println!("\n## Summary");
            let table = Table::new(["Work", "Measured", "Goal", "Met"]);
            self.summary.into_iter().for_each(|row| table.row(row));
        }
    }
}

pub fn section(title: &str, method: &str) {
    println!("\n## {title}\n\n{method}");
}

/// Prints each row as it comes, so that a long run shows its progress.
pub struct Table<const COLUMNS: usize>;

impl<const COLUMNS: usize> Table<COLUMNS> {
    pub fn new(headings: [&str; COLUMNS]) -> Self {
        println!("\n| {} |\n|---|{}", headings.join(" | "), "--:|".repeat(COLUMNS - 1));
        Self
    }

    pub fn row(&self, cells: [String; COLUMNS]) {
        println!("| {} |", cells.join(" | "));
    }
}

/// A whole number, or a fraction to about three digits.
pub fn figure(value: f64) -> String {
    if value < 100.0 && value.fract() != 0.0 {
        let decimals = [1.0, 10.0].iter().filter(|&&limit| value < limit).count() + 1;
        return format!("{value:.decimals$}");
    }
    let mut digits = format!("{value:.0}");
    for at in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(at, ',');
    }
    digits
}

pub fn ms(millis: f64) -> String {
    format!("{} ms", figure(millis))
}

pub fn mib(bytes: f64) -> String {
    format!("{} MiB", figure(bytes / f64::from(1 << 20)))
}

pub fn times(ratio: f64) -> String {
    format!("{}×", figure(ratio))
}

pub fn or_dash(cell: Option<impl Display>) -> String {
    cell.map_or("-".to_owned(), |cell| cell.to_string())
}
