//! Times the binary beside its peers, checks that the answers agree, and prints Markdown.
//!
//! `cargo bench` runs every topic, and `cargo bench -- ice latency` just those. A row whose peer or data is missing is
//! reported as skipped. [`outside`] names the variables that locate them.

#[expect(dead_code, unused_imports, reason = "the tests use the rest")]
#[path = "../../tests/it/support/mod.rs"]
mod support;

mod analysis;
mod budget;
mod campaign;
mod cores;
mod ice;
mod latency;
mod machine;
mod measure;
mod memory;
mod outside;
mod puzzlescript;
mod release;
mod release_answers;
mod report;
mod samples;
mod scale;
mod scheduling;
mod server;
mod suggestions;
mod transform;
mod typing;
mod verdicts;

use std::process::ExitCode;

use report::Report;

type Topic = (&'static str, fn(&mut Report));

const TOPICS: [Topic; 17] = [
    ("ice", ice::run),
    ("puzzlescript", puzzlescript::run),
    ("latency", latency::run),
    ("typing", typing::run),
    ("memory", memory::run),
    ("cores", cores::run),
    ("transform", transform::run),
    ("harder", suggestions::harder),
    ("mend", suggestions::mend),
    ("scale", scale::run),
    ("campaign", campaign::run),
    ("scheduling", scheduling::run),
    ("budget", budget::run),
    ("verdicts", verdicts::run),
    ("challenge", analysis::challenge),
    ("analysis", analysis::uses),
    ("release", release::run),
];

fn main() -> ExitCode {
    let (flags, wanted): (Vec<_>, Vec<_>) = std::env::args().skip(1).partition(|word| word.starts_with('-'));
    // `cargo test --all-targets` runs this too, over a debug build.
    if !flags.iter().any(|flag| flag == "--bench") {
        eprintln!("The benchmarks run only under `cargo bench`.");
        return ExitCode::SUCCESS;
    }
    let names = TOPICS.map(|(name, _)| name);
    if let Some(unknown) = wanted.iter().find(|word| !names.contains(&word.as_str())) {
        eprintln!("There is no topic `{unknown}`. The topics are: {}.", names.join(", "));
        return ExitCode::FAILURE;
    }

    println!("{}", machine::describe());
    let mut report = Report::default();
    for (name, run) in TOPICS {
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            run(&mut report);
        }
    }
    report.summarise();
    ExitCode::SUCCESS
}
