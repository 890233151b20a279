//! How a kitchen plays. It has no solver, so this only estimates times and scores.

pub mod figures;
