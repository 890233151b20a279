//! Design analysis: what a level needs, what it could do without, and how hard it is. It knows no particular game, and
//! works through each game's [`crate::model::Probe`].
//!
//! As with verdicts, a claim is proven or it is unknown, and where a route shows it, the route comes with it.
//!
//! Each question becomes a level to solve. A rule is needed if the level is unsolvable with its firing forbidden. It
//! never fires if the level is unsolvable with its firing as the goal. Each route that is found settles many such
//! questions at once (`evidence.rs`), and `allowance.rs` asks the rest in rounds with growing limits. Dead ends, other
//! routes and challenge all come from one stored graph (`graph.rs`).

mod allowance;
mod challenge;
mod dead_ends;
mod evidence;
mod firing;
mod graph;
mod intent;
mod layout;
mod needs;
mod roles;
mod routes;
mod structure;
mod unfired;

pub use self::firing::{Firing, shortest_firing};
pub use self::intent::{INTENT_BROKEN, INTENT_UNCHECKED, check_claims, intent_findings};
pub use self::layout::layout;
pub use self::needs::needed_events;
pub use self::roles::roles;
pub use self::structure::{challenge, structure};
pub use self::unfired::{SearchedLevel, unfired_rules};
