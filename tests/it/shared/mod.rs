//! Suites over data that lives outside the repository, in `../shared` or `$LEVELSMITH_SHARED`.
//!
//! Run them with `cargo test --profile suites --test it -- --ignored`.

mod formats;
mod ice;
mod kitchen;
mod puzzlescript;
