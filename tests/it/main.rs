//! Black-box tests: each one drives the built binary, as an editor or a shell would.

mod authoring;
mod board;
mod cli;
mod design;
mod formats;
mod kitchen;
mod layers;
mod lsp;
mod mcp;
mod puzzlescript;
mod release;
mod shared;
mod support;
mod transform;
