//! Playing a level, and asking whether it can still be won.

use serde::{Deserialize, Serialize};

use super::{Error, LevelRef, Picture};
use crate::model::{Key, Play, PlayOptions, Request, Status, Verdict};
use crate::search::Limits;

/// A held key sends ever longer runs, so this is far more than a person presses.
const MOST_KEYS: usize = 100_000;

#[derive(Deserialize)]
pub struct PlayRequest {
    /// Every key since the start, as `play --moves` takes them.
    #[serde(default)]
    pub keys: String,
    /// Decides the draws of a game that has random rules.
    pub seed: Option<String>,
    /// Whether to solve the rest of the level too.
    #[serde(default)]
    pub solve: bool,
}

/// Where a run has got to.
#[derive(Serialize)]
pub struct PlayState {
    status: &'static str,
    /// Why it was lost.
    cause: Option<&'static str>,
    moves: String,
    par: Option<usize>,
    health: Option<u64>,
    #[serde(flatten)]
    picture: Picture,
    #[serde(skip_serializing_if = "Option::is_none")]
    outlook: Option<Outlook>,
}

/// The verdict on the rest of a level.
#[derive(Serialize)]
pub struct Outlook {
    status: &'static str,
    /// The moves that win from here.
    pub moves: Option<String>,
    pub text: String,
}

/// Starts a run. Cancelling the limits stops a slow turn.
pub fn start_play(level: LevelRef<'_>, seed: &str, limits: &Limits) -> Result<Box<dyn Play>, Error> {
    Ok(level.playable()?.play(PlayOptions { seed, par: level.par(), limits }))
}

/// Plays some keys from the start. The limits are for solving the rest, and cancelling them stops it all.
pub fn play(level: LevelRef<'_>, request: &PlayRequest, limits: Limits) -> Result<PlayState, Error> {
    let mut play = start_play(level, request.seed.as_deref().unwrap_or("0"), &limits)?;
    if request.keys.len() > MOST_KEYS {
        return Err(Error::BadInput(format!("a run is limited to {MOST_KEYS} keys")));
    }
    for key in Key::read_all(&request.keys).map_err(|problem| Error::BadInput(problem.to_string()))? {
        let pressed = play.press(key);
        if limits.monitor.is_cancelled() {
            return Err(Error::Cancelled);
        }
        pressed?;
    }
    let status = play.status();
    Ok(PlayState {
        status: status.name(),
        cause: if let Status::Lost(cause) = status { Some(cause) } else { None },
        moves: play.moves(),
        par: level.par(),
        health: play.health(),
        picture: Picture::new(level.grid(), &play.board()),
        outlook: if request.solve { outlook(level, play, limits) } else { None },
    })
}

/// Solves the rest of a run. Absent if it is won already.
pub fn outlook(level: LevelRef<'_>, play: Box<dyn Play>, limits: Limits) -> Option<Outlook> {
    if play.status() == Status::Won {
        return None;
    }
    let made = play.moves().len();
    let verdict = play.solve(&Request::verdict(limits)).verdict;
    let moves = if let Verdict::Solved(solution) = &verdict { Some(solution.moves.clone()) } else { None };
    Some(Outlook { status: verdict.name(), moves, text: verdict.outlook(made, level.par()) })
}
