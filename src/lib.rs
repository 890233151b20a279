//! A language server and command line that solve a game level while its author types it.
//!
//! The product is the `levelsmith` binary. This library only lets another program embed it.

mod analysis;
mod base;
mod cli;
#[cfg(any(test, fuzzing))]
pub mod fuzzing;
mod games;
mod ide;
mod lsp;
mod mcp;
mod model;
mod search;
#[cfg(test)]
mod testing;
mod tiled;
mod transform;
mod workspace;
mod yaml;

use std::ffi::OsString;
use std::process::ExitCode;

/// Runs the command line. The first argument is the program's name, as in [`std::env::args_os`].
pub fn run(arguments: impl IntoIterator<Item = impl Into<OsString>>) -> ExitCode {
    cli::run(arguments.into_iter().map(Into::into).collect())
}
