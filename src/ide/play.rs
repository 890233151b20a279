//! Playing a level.

use std::sync::{Mutex, PoisonError};

use serde::{Deserialize, Serialize};

use super::breakpoints::{BreakpointHit, Breakpoints};
use super::outlook::{Outlook, outlook};
use super::{Error, LevelRef, Picture, Point};
use crate::base::{Board, Object};
use crate::model::{Frame, Key, Play, PlayOptions, Screen, Sprite, Status};
use crate::search::Limits;

/// A held key or a clock sends ever longer runs, so this is far more than a person presses.
const MOST_KEYS: usize = 100_000;
/// The most cells in all the frames of one answer.
const MOST_CELLS_IN_FRAMES: usize = 1 << 21;

#[derive(Default, Deserialize)]
pub struct RunRequest {
    /// Every key since the start, as `play --moves` takes them.
    #[serde(default)]
    pub keys: String,
    /// Decides the draws of a game that has random rules.
    pub seed: Option<String>,
}

impl RunRequest {
    pub(super) fn read_keys(&self) -> Result<Vec<Key>, Error> {
        if self.keys.len() > MOST_KEYS {
            return Err(Error::BadInput(format!("a run is limited to {MOST_KEYS} keys")));
        }
        Key::read_all(&self.keys).map_err(|problem| Error::BadInput(problem.to_string()))
    }

    pub(super) fn seed(&self) -> &str {
        self.seed.as_deref().unwrap_or(PlayOptions::USUAL_SEED)
    }
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct PlayRequest {
    #[serde(flatten)]
    pub run: RunRequest,
    /// Whether to solve the rest of the level too.
    #[serde(default)]
    pub solve: bool,
    /// Asks for the turns of the keys from this index on.
    pub frames_from: Option<usize>,
    /// The lines of the rules whose firing stops the run.
    #[serde(default)]
    pub breakpoints: Vec<usize>,
    /// The index of the first key that a breakpoint stops at.
    #[serde(default)]
    pub break_from: usize,
}

/// Where a run has got to.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct PlayState {
    status: &'static str,
    /// Why it was lost.
    cause: Option<&'static str>,
    moves: String,
    par: Option<usize>,
    health: Option<u64>,
    #[serde(flatten)]
    picture: Picture,
    screen: Option<Screen>,
    #[serde(skip_serializing_if = "Option::is_none")]
    frames: Option<Vec<FrameView>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    outlook: Option<Outlook>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stopped_at: Option<BreakpointHit>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct FrameView {
    /// The cells that differ from the frame before.
    changes: Vec<CellChange>,
    screen: Option<Screen>,
    is_again: bool,
    message: Option<String>,
    is_checkpoint: bool,
}

#[derive(Serialize)]
struct CellChange {
    #[serde(flatten)]
    point: Point,
    sprites: Vec<Object>,
}

/// The run that was played last. A client sends all its keys each time, and only the new ones need to be played.
#[derive(Default)]
pub struct LastRun(Mutex<Option<Run>>);

struct Run {
    /// The puzzle's key, its par, the seed, and whether the rules that fire are listed.
    start: (Option<u128>, Option<usize>, String, bool),
    keys: Vec<Key>,
    play: Box<dyn Play>,
}

impl LastRun {
    /// Frees the run, which holds on to its whole game.
    pub fn forget(&self) {
        self.replace(None);
    }

    fn replace(&self, run: Option<Run>) -> Option<Run> {
        std::mem::replace(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner), run)
    }
}

/// Starts a run. Cancelling the limits stops a slow turn.
pub fn start_play(level: LevelRef<'_>, seed: &str, limits: &Limits) -> Result<Box<dyn Play>, Error> {
    Ok(level.playable()?.play(PlayOptions { seed, par: level.par(), limits, lists_rules: false }))
}

/// Plays some keys from the start. The limits are for solving the rest, and cancelling them stops it all.
pub fn play(level: LevelRef<'_>, request: &PlayRequest, limits: &Limits, last: &LastRun) -> Result<PlayState, Error> {
    let mut keys = request.run.read_keys()?;
    let breakpoints = Breakpoints::on_lines(&*level.analysis.document, &request.breakpoints);
    let lists_rules = !breakpoints.is_empty();
    let options = PlayOptions { seed: request.run.seed(), par: level.par(), limits, lists_rules };
    let start = (level.key(), options.par, options.seed.to_owned(), lists_rules);
    let frames_from = request.frames_from.unwrap_or(usize::MAX);
    let break_from = if lists_rules { request.break_from } else { usize::MAX };
    // Solving uses a run up, so it leaves the last one for the next key.
    let known = if request.solve { None } else { last.replace(None) };
    let (played, mut play) = match known {
        Some(run)
            if run.start == start && keys.starts_with(&run.keys) && run.keys.len() <= frames_from.min(break_from) =>
        {
            (run.keys.len(), run.play)
        }
        _ => (0, level.playable()?.play(options)),
    };
    play.set_limits(limits);

    let mut frames = if keys.is_empty() && request.frames_from.is_some() { play.frames() } else { Vec::new() };
    let mut stopped_at = if keys.is_empty() { breakpoints.hit(&*play, 0) } else { None };
    for (index, &key) in keys.iter().enumerate().skip(played) {
        let pressed = play.press(key);
        if limits.monitor.is_cancelled() {
            return Err(Error::Cancelled);
        }
        pressed?;
        if index >= frames_from {
            add_frames(&mut frames, play.frames());
        }
        stopped_at = if index >= break_from { breakpoints.hit(&*play, index + 1) } else { None };
        if stopped_at.is_some() {
            keys.truncate(index + 1);
            break;
        }
    }
    // The opening turn can be cancelled too, and its board is then meaningless.
    if limits.monitor.is_cancelled() {
        return Err(Error::Cancelled);
    }

    let mut state = PlayState { stopped_at, ..describe(level, &*play, request.frames_from.map(|_| frames)) };
    if request.solve {
        state.outlook = outlook(level, play, limits);
    } else {
        last.replace(Some(Run { start, keys, play }));
    }
    Ok(state)
}

/// Adds the frames of one key. Once there are too many, each takes the place of the one before. Frames with a message
/// have twice the room.
fn add_frames(frames: &mut Vec<Frame>, new: Vec<Frame>) {
    for frame in new {
        let (width, height) = frame.board.size();
        let cells = frames.len() * width * height;
        frames.pop_if(|last| cells > MOST_CELLS_IN_FRAMES * if last.message_rule.is_some() { 2 } else { 1 });
        frames.push(frame);
    }
}

fn describe(level: LevelRef<'_>, play: &dyn Play, frames: Option<Vec<Frame>>) -> PlayState {
    let (status, board) = (play.status(), play.board());
    PlayState {
        status: status.name(),
        cause: if let Status::Lost(cause) = status { Some(cause) } else { None },
        moves: play.moves(),
        par: level.par(),
        health: play.health(),
        picture: Picture::new(level.grid(), &board),
        screen: level.presentation().screen(play.player(), board.size()),
        frames: frames.map(|frames| describe_frames(level, &frames, &board)),
        outlook: None,
        stopped_at: None,
    }
}

/// The first frame is described by how it differs from `board`, which the client is sent whole.
fn describe_frames(level: LevelRef<'_>, frames: &[Frame], board: &Board) -> Vec<FrameView> {
    let sprites = level.grid().sprites();
    let presentation = level.presentation();
    let boards_before = std::iter::once(board).chain(frames.iter().map(|frame| &frame.board));
    let describe = |(frame, before): (&Frame, &Board)| {
        let changed = frame.board.iter().filter(|&(pos, objects)| objects != before.at(pos));
        let change = |(pos, objects): (_, &[Object])| CellChange {
            point: Point::from(pos),
            sprites: Sprite::stacked(objects, &sprites),
        };
        FrameView {
            changes: changed.map(change).collect(),
            screen: presentation.screen(frame.player, board.size()),
            is_again: frame.is_again,
            message: frame.message_rule.and_then(|rule| level.rule_message(rule)).map(str::to_owned),
            is_checkpoint: frame.is_checkpoint,
        }
    };
    frames.iter().zip(boards_before).map(describe).collect()
}
