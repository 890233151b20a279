//! The terminal while a game is played in it: drawing the whole screen, and reading keys.

use std::io::{self, IsTerminal, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use crossterm::terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute, queue};

use crate::base::Dir;
use crate::model::Key;

/// How long to wait for a key before checking whether a signal has arrived.
const POLL_INTERVAL: Duration = Duration::from_millis(100);

/// A guard that sets the terminal up for play, and restores it however play ends.
pub struct Screen {
    is_ended: Arc<AtomicBool>,
}

pub enum UserAction {
    Press(Key),
    Hint,
    Pause,
    Quit,
    Redraw,
}

impl Screen {
    pub fn enter() -> io::Result<Self> {
        let screen = Self { is_ended: Arc::default() };
        let (signalled, watched) = (screen.is_ended.clone(), screen.is_ended.clone());
        _ = ctrlc::set_handler(move || signalled.store(true, Ordering::Relaxed));
        // Once the terminal has hung up, the wait for a key never returns, and there may be no signal.
        std::thread::spawn(move || {
            while !watched.load(Ordering::Relaxed) && io::stdin().is_terminal() {
                std::thread::sleep(POLL_INTERVAL);
            }
            std::thread::sleep(10 * POLL_INTERVAL);
            restore_terminal();
            std::process::exit(130);
        });
        terminal::enable_raw_mode()?;
        execute!(io::stdout(), EnterAlternateScreen, cursor::Hide, terminal::DisableLineWrap)?;
        Ok(screen)
    }

    /// Draws over the last picture without clearing it first, which would make a real-time game flicker.
    pub fn show(&self, lines: &[String]) -> io::Result<()> {
        let mut out = anstream::stdout().lock();
        queue!(io::stdout(), cursor::MoveTo(0, 0))?;
        for (index, line) in lines.iter().enumerate() {
            write!(out, "{}{line}", if index == 0 { "" } else { "\r\n" })?;
            queue!(io::stdout(), Clear(ClearType::UntilNewLine))?;
        }
        execute!(io::stdout(), Clear(ClearType::FromCursorDown))
    }

    /// How many characters fit on a line.
    pub fn width(&self) -> usize {
        terminal::size().ok().map(|(columns, _)| usize::from(columns)).filter(|&columns| columns > 0).unwrap_or(80)
    }

    /// Whether a key or a signal is waiting to be read.
    pub fn has_action(&self) -> io::Result<bool> {
        Ok(self.is_ended.load(Ordering::Relaxed) || event::poll(Duration::ZERO)?)
    }

    /// Waits for the user. Returns `None` if the deadline comes first.
    pub fn next_action(&self, deadline: Option<Instant>) -> io::Result<Option<UserAction>> {
        loop {
            let left = deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
            if event::poll(left.map_or(POLL_INTERVAL, |left| left.min(POLL_INTERVAL)))? {
                return Ok(Some(action_of(&event::read()?)));
            }
            if self.is_ended.load(Ordering::Relaxed) {
                return Ok(Some(UserAction::Quit));
            }
            if left.is_some_and(|left| left <= POLL_INTERVAL) {
                return Ok(None);
            }
        }
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        restore_terminal();
    }
}

fn restore_terminal() {
    _ = execute!(io::stdout(), terminal::EnableLineWrap, cursor::Show, LeaveAlternateScreen);
    _ = terminal::disable_raw_mode();
}

fn action_of(event: &Event) -> UserAction {
    let &Event::Key(KeyEvent { code, modifiers, kind: KeyEventKind::Press | KeyEventKind::Repeat, .. }) = event else {
        return UserAction::Redraw;
    };
    let code = if let KeyCode::Char(letter) = code { KeyCode::Char(letter.to_ascii_lowercase()) } else { code };
    UserAction::Press(match code {
        KeyCode::Char('c' | 'd') if modifiers.contains(KeyModifiers::CONTROL) => return UserAction::Quit,
        KeyCode::Char('q') | KeyCode::Esc => return UserAction::Quit,
        KeyCode::Char('h' | '?') => return UserAction::Hint,
        KeyCode::Char('p') => return UserAction::Pause,
        KeyCode::Up | KeyCode::Char('w') => Key::Go(Dir::Up),
        KeyCode::Down | KeyCode::Char('s') => Key::Go(Dir::Down),
        KeyCode::Left | KeyCode::Char('a') => Key::Go(Dir::Left),
        KeyCode::Right | KeyCode::Char('d') => Key::Go(Dir::Right),
        KeyCode::Char('x' | ' ') | KeyCode::Enter => Key::Action,
        KeyCode::Char('z' | 'u') | KeyCode::Backspace => Key::Undo,
        KeyCode::Char('r') => Key::Restart,
        KeyCode::Char('.') => Key::Wait,
        _ => return UserAction::Redraw,
    })
}
