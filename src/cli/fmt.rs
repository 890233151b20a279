//! `levelsmith fmt`.

use std::path::PathBuf;

use super::paths::shown;
use super::selection::{Location, Selection};
use super::terminal::{refuse, remark, say};
use super::{Status, report};
use crate::base::Refusal;
use crate::base::words::printable;
use crate::workspace::{Analysis, write};

const NO_ICE_LEVEL: &str = "there is no ice level here, and no other file is formatted";

#[derive(clap::Args)]
pub struct Arguments {
    /// Files and folders
    paths: Vec<PathBuf>,
    #[command(flatten)]
    location: Location,
    /// Change nothing; name the files that are not tidy, and fail if there are any
    #[arg(long)]
    check: bool,
}

pub fn run(arguments: &Arguments) -> Result<Status, Refusal> {
    let mut selection = Selection::load(&arguments.paths, &arguments.location);
    let analyses = selection.analyses();
    let mut statuses: Vec<_> = selection.refusals.iter().map(|(_, refusal)| refuse(refusal)).collect();
    statuses.extend(
        analyses
            .iter()
            .filter_map(|analysis| Some(tidy(analysis, arguments.check)?.unwrap_or_else(|refusal| refuse(&refusal)))),
    );
    match statuses.into_iter().max() {
        Some(status) => Ok(status),
        // A project that has only other games' levels has nothing untidy, and its commits must pass.
        None if arguments.check => {
            remark(NO_ICE_LEVEL);
            Ok(Status::Fine)
        }
        None => Err(NO_ICE_LEVEL.into()),
    }
}

/// Formats one file, or only checks it. Returns `None` for a kind of file that has no formatter.
fn tidy(analysis: &Analysis, only_check: bool) -> Option<Result<Status, Refusal>> {
    let source = analysis.source();
    let name = shown(&analysis.source().path);
    let unread = || analysis.game().is_none().then(|| Err("it does not load".into()));
    Some(match analysis.document.format().or_else(unread)? {
        Err(reason) => {
            analysis
                .findings
                .iter()
                .filter(|finding| finding.is_load_error())
                .for_each(|finding| remark(report::for_people(source, finding)));
            Err(format!("{name} was left alone: {reason}").into())
        }
        Ok(text) if text == source.text() => Ok(Status::Fine),
        Ok(_) if only_check => {
            say(format_args!("not tidy: {}", printable(&name)));
            Ok(Status::Broken)
        }
        Ok(text) => write::rewrite(source, &text).map_err(|error| super::unwritable(&source.path, &error)).map(|()| {
            say(format_args!("tidied {}", printable(&name)));
            Status::Fine
        }),
    })
}
