//! A game played by a person in the terminal, from one level through to its end.

use std::collections::VecDeque;
use std::io;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::drawing;
use super::play::status_line;
use super::screen::{Screen, UserAction};
use super::terminal::BOLD;
use crate::base::Refusal;
use crate::base::words::printable;
use crate::ide::{self, LevelRef};
use crate::model::{Frame, Key, Play, Presentation, Status};
use crate::search::Limits;

const WIDEST_MESSAGE: usize = 60;

pub struct Playthrough<'a> {
    pub level: LevelRef<'a>,
    pub play: Box<dyn Play>,
    seed: &'a str,
    limits: Limits,
    presentation: Presentation,
    /// Every key of this level's run.
    keys: Vec<Key>,
    shown: Frame,
    /// The turns that have been played and are yet to be shown.
    frames: VecDeque<Frame>,
    /// The first is on show, and play waits until there are none.
    messages: VecDeque<String>,
    note: String,
    is_paused: bool,
    /// Whether the last level has been won and left.
    is_over: bool,
    /// When the clock last ticked, or a frame was last shown.
    last_step: Instant,
}

impl<'a> Playthrough<'a> {
    pub fn start(level: LevelRef<'a>, seed: &'a str, limits: Limits) -> Result<Self, Refusal> {
        let play = ide::start_play(level, seed, &limits)?;
        let mut presentation = level.presentation();
        Ok(Self {
            level,
            seed,
            limits,
            keys: Vec::new(),
            shown: Frame::still(play.board(), play.player()),
            frames: play.frames().into(),
            messages: std::mem::take(&mut presentation.messages_before).into(),
            note: String::new(),
            is_paused: false,
            is_over: false,
            last_step: Instant::now(),
            presentation,
            play,
        })
    }

    /// Lets the user play until they quit.
    pub fn run(&mut self, screen: &Screen) -> io::Result<()> {
        loop {
            self.show_frames(|frame| !frame.is_again);
            screen.show(&self.lines(screen.width()))?;
            match screen.next_action(self.pause().map(|pause| self.last_step + pause))? {
                None => self.step(),
                Some(UserAction::Press(key)) => self.on_key(key),
                Some(UserAction::Hint) if self.messages.is_empty() => {
                    "solving…".clone_into(&mut self.note);
                    screen.show(&self.lines(screen.width()))?;
                    self.note = self.hint_unless_stopped(screen)?;
                }
                Some(UserAction::Pause) => {
                    self.is_paused = !self.is_paused && self.presentation.tick_interval.is_some()
                }
                Some(UserAction::Quit) => return Ok(()),
                Some(UserAction::Hint | UserAction::Redraw) => {}
            }
        }
    }

    /// How long it is from one step to the next, if the game goes on by itself now.
    fn pause(&self) -> Option<Duration> {
        if !self.messages.is_empty() {
            None
        } else if !self.frames.is_empty() {
            Some(self.presentation.again_interval)
        } else {
            self.presentation.tick_interval.filter(|_| !self.is_paused && self.play.status() == Status::Playing)
        }
    }

    /// Shows the next `again` turn, or else ticks the clock.
    fn step(&mut self) {
        self.last_step = Instant::now();
        match self.frames.pop_front() {
            Some(frame) => self.show(frame),
            None => self.press(Key::Wait),
        }
    }

    /// Shows frames without a pause, up to one that is not `is_due` or that has a message.
    fn show_frames(&mut self, is_due: impl Fn(&Frame) -> bool) {
        while self.messages.is_empty()
            && self.frames.front().is_some_and(&is_due)
            && let Some(frame) = self.frames.pop_front()
        {
            self.show(frame);
        }
    }

    fn show(&mut self, frame: Frame) {
        self.messages.extend(frame.message_rule.and_then(|rule| self.level.rule_message(rule)).map(str::to_owned));
        if frame.is_checkpoint {
            "checkpoint".clone_into(&mut self.note);
        }
        if !self.frames.is_empty() {
            self.last_step = Instant::now();
        }
        self.shown = frame;
    }

    fn on_key(&mut self, key: Key) {
        if !self.messages.is_empty() {
            if key == Key::Action {
                self.messages.pop_front();
                self.last_step = Instant::now();
            }
            return;
        }
        self.note.clear();
        // A key cuts an animation short, but never skips a message.
        self.show_frames(|_| true);
        match key {
            _ if !self.messages.is_empty() || self.is_over => {}
            Key::Action if self.play.status() == Status::Won => self.leave_level(),
            _ => self.press(key),
        }
    }

    fn press(&mut self, key: Key) {
        self.keys.push(key);
        match self.play.press(key) {
            Ok(()) => self.frames.extend(self.play.frames()),
            Err(refusal) => self.note = refusal.to_string(),
        }
    }

    fn leave_level(&mut self) {
        let (next, count) = (self.level.index + 1, self.level.analysis.document.level_count());
        if next < count {
            match Self::start(LevelRef { index: next, ..self.level }, self.seed, self.limits.clone()) {
                Ok(started) => *self = started,
                Err(refusal) => self.note = format!("level {}: {refusal}", next + 1),
            }
        } else if count > 1 || !self.presentation.messages_after.is_empty() {
            self.messages.extend(self.presentation.messages_after.drain(..));
            self.is_over = true;
        }
    }

    fn lines(&self, width: usize) -> Vec<String> {
        let level = self.level;
        let count = level.analysis.document.level_count();
        let number = if count > 1 { format!(" · level {} of {count}", level.index + 1) } else { String::new() };
        let title = printable(level.title().unwrap_or(level.id()));
        let mut lines = vec![format!(" {BOLD}{title}{BOLD:#}{number}"), String::new()];
        let foot = if let Some(message) = self.messages.front() {
            lines.extend(wrapped(&printable(message), WIDEST_MESSAGE.min(width.saturating_sub(2))));
            vec!["X continues · Q quits".to_owned()]
        } else if self.is_over {
            vec!["the end · Q quits".to_owned()]
        } else {
            let Frame { board, player, .. } = &self.shown;
            lines.extend(drawing::screen(level.grid(), board, self.presentation.screen(*player, board.size()), &[]));
            let paused = if self.is_paused { " · paused" } else { "" };
            vec![status_line(&*self.play, level.par()) + paused, self.note.clone(), self.help()]
        };
        lines.push(String::new());
        lines.extend(foot.iter().map(|line| format!(" {line}")));
        lines
    }

    /// Lists the keys that do something now.
    fn help(&self) -> String {
        let Presentation { controls, tick_interval, messages_after, .. } = &self.presentation;
        let is_won = self.play.status() == Status::Won;
        let goes_on = self.level.analysis.document.level_count() > 1 || !messages_after.is_empty();
        let keys = [
            (!is_won, "arrows or WASD move"),
            (is_won && goes_on, "X continues"),
            (!is_won && controls.action, "X acts"),
            (controls.undo, "Z undoes"),
            (controls.restart, "R restarts"),
            (!is_won, "H hints"),
            (!is_won && tick_interval.is_some(), "P pauses"),
            (!is_won && controls.wait, ". waits"),
            (true, "Q quits"),
        ];
        Vec::from_iter(keys.into_iter().filter_map(|(works, key)| works.then_some(key))).join(" · ")
    }

    /// Searches for a hint. Any key stops the search, and then has its usual effect.
    fn hint_unless_stopped(&self, screen: &Screen) -> io::Result<String> {
        let limits = Limits { monitor: Arc::default(), ..self.limits.clone() };
        let (level, seed, keys) = (self.level, self.seed, &self.keys);
        std::thread::scope(|scope| {
            let search = scope.spawn(|| hint(level, seed, keys, &limits));
            let mut has_action = Ok(false);
            while !search.is_finished() && matches!(has_action, Ok(false)) {
                std::thread::sleep(Duration::from_millis(10));
                has_action = screen.has_action();
            }
            limits.monitor.cancel();
            has_action.map(|_| search.join().ok().flatten().unwrap_or_default())
        })
    }
}

/// Solves the rest of a level and words a hint. Solving consumes a run, so the keys are replayed on a new one.
fn hint(level: LevelRef<'_>, seed: &str, keys: &[Key], limits: &Limits) -> Option<String> {
    let mut play = ide::start_play(level, seed, limits).ok()?;
    keys.iter().for_each(|&key| _ = play.press(key));
    let outlook = ide::outlook(level, play, limits)?;
    let first = outlook.moves.and_then(|moves| moves.chars().next());
    let advice = first.map(|letter| match Key::from_letter(letter) {
        Some(Key::Go(dir)) => format!(" · try {}", dir.name()),
        _ => format!(" · try {letter}"),
    });
    Some(outlook.text + &advice.unwrap_or_default())
}

/// Breaks a message into indented lines, between words.
fn wrapped(message: &str, width: usize) -> Vec<String> {
    textwrap::wrap(message, width).iter().map(|line| format!(" {line}")).collect()
}
