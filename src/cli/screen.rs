//! Playing in the terminal.

use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use crossterm::terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute, queue};

use super::drawing;
use super::play::status_line;
use super::terminal::BOLD;
use crate::base::words::printable;
use crate::base::{Dir, Refusal};
use crate::ide::{self, LevelRef};
use crate::model::{Key, Play};
use crate::search::Limits;

const HELP: &str = "arrows or WASD move · X acts · Z undoes · R restarts · H hints · . waits · Q quits";
/// How long to wait for a key before checking whether a signal has arrived.
const POLL_INTERVAL: Duration = Duration::from_millis(100);

pub struct Game<'a> {
    pub level: LevelRef<'a>,
    pub seed: &'a str,
    pub limits: Limits,
}

/// A guard that sets the terminal up for play, and restores it however play ends.
struct Screen;

impl Screen {
    fn enter() -> io::Result<Self> {
        terminal::enable_raw_mode()?;
        let screen = Self;
        execute!(io::stdout(), EnterAlternateScreen, cursor::Hide, terminal::DisableLineWrap)?;
        Ok(screen)
    }

    fn show(&self, lines: &[String]) -> io::Result<()> {
        queue!(io::stdout(), cursor::MoveTo(0, 0), Clear(ClearType::All))?;
        write!(anstream::stdout(), "{}", lines.join("\r\n"))?;
        io::stdout().flush()
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        _ = execute!(io::stdout(), terminal::EnableLineWrap, cursor::Show, LeaveAlternateScreen);
        _ = terminal::disable_raw_mode();
    }
}

enum UserAction {
    Press(Key),
    Hint,
    Quit,
    Redraw,
}

impl Game<'_> {
    /// Lets the user play until they quit, and returns the run as they left it.
    pub fn play(&self, mut play: Box<dyn Play>) -> Result<Box<dyn Play>, Refusal> {
        let broken = |error: io::Error| format!("the terminal cannot be used: {error}");
        let is_ended = Arc::new(AtomicBool::new(false));
        let flag = is_ended.clone();
        _ = ctrlc::set_handler(move || {
            flag.store(true, Ordering::Relaxed);
            // Once the terminal has hung up, the wait for a key never returns.
            std::thread::sleep(10 * POLL_INTERVAL);
            drop(Screen);
            std::process::exit(130);
        });
        let screen = Screen::enter().map_err(broken)?;
        let mut keys = Vec::new();
        let mut note = String::new();
        loop {
            screen.show(&self.lines(&*play, &note)).map_err(broken)?;
            match next_action(&is_ended).map_err(broken)? {
                UserAction::Press(key) => {
                    keys.push(key);
                    note = play.press(key).err().map(|refusal| refusal.to_string()).unwrap_or_default();
                }
                UserAction::Hint => {
                    screen.show(&self.lines(&*play, "solving…")).map_err(broken)?;
                    note = self.hint_unless_stopped(&keys, &is_ended).map_err(broken)?;
                }
                UserAction::Quit => return Ok(play),
                UserAction::Redraw => {}
            }
        }
    }

    fn lines(&self, play: &dyn Play, note: &str) -> Vec<String> {
        let levels = self.level.analysis.document.level_count();
        let number = if levels > 1 { format!(" · level {} of {levels}", self.level.index + 1) } else { String::new() };
        let heading = format!(" {BOLD}{}{BOLD:#}{number}", printable(self.level.title().unwrap_or(self.level.id())));
        let foot = [String::new(), status_line(play, self.level.par()), note.to_owned(), HELP.to_owned()]
            .map(|line| format!(" {line}"));
        [heading, String::new()]
            .into_iter()
            .chain(drawing::rows(self.level.grid(), &play.board(), &[], &[]))
            .chain(foot)
            .collect()
    }

    /// Searches for a hint. Any key stops the search, and then has its usual effect.
    fn hint_unless_stopped(&self, keys: &[Key], is_ended: &AtomicBool) -> io::Result<String> {
        let limits = Limits { monitor: Arc::default(), ..self.limits.clone() };
        std::thread::scope(|scope| {
            let search = scope.spawn(|| self.hint(keys, limits.clone()));
            let mut has_key = Ok(false);
            while !search.is_finished() && !is_ended.load(Ordering::Relaxed) && matches!(has_key, Ok(false)) {
                std::thread::sleep(POLL_INTERVAL / 10);
                has_key = event::poll(Duration::ZERO);
            }
            limits.monitor.cancel();
            has_key.map(|_| search.join().ok().flatten().unwrap_or_default())
        })
    }

    /// Solves the rest of the level and words a hint. Solving consumes a run, so the keys are replayed on a new one.
    fn hint(&self, keys: &[Key], limits: Limits) -> Option<String> {
        let mut play = ide::start_play(self.level, self.seed, &limits).ok()?;
        keys.iter().for_each(|&key| _ = play.press(key));
        let outlook = ide::outlook(self.level, play, limits)?;
        let first = outlook.moves.and_then(|moves| moves.chars().next());
        let advice = first.map(|letter| match Key::from_letter(letter) {
            Some(Key::Go(dir)) => format!(" · try {}", dir.name()),
            _ => format!(" · try {letter}"),
        });
        Some(outlook.text + &advice.unwrap_or_default())
    }
}

fn next_action(is_ended: &AtomicBool) -> io::Result<UserAction> {
    while !event::poll(POLL_INTERVAL)? {
        if is_ended.load(Ordering::Relaxed) {
            return Ok(UserAction::Quit);
        }
    }
    let Event::Key(KeyEvent { code, modifiers, kind: KeyEventKind::Press | KeyEventKind::Repeat, .. }) = event::read()?
    else {
        return Ok(UserAction::Redraw);
    };
    let code = if let KeyCode::Char(letter) = code { KeyCode::Char(letter.to_ascii_lowercase()) } else { code };
    Ok(UserAction::Press(match code {
        KeyCode::Char('c' | 'd') if modifiers.contains(KeyModifiers::CONTROL) => return Ok(UserAction::Quit),
        KeyCode::Char('q') | KeyCode::Esc => return Ok(UserAction::Quit),
        KeyCode::Char('h' | '?') => return Ok(UserAction::Hint),
        KeyCode::Up | KeyCode::Char('w') => Key::Go(Dir::Up),
        KeyCode::Down | KeyCode::Char('s') => Key::Go(Dir::Down),
        KeyCode::Left | KeyCode::Char('a') => Key::Go(Dir::Left),
        KeyCode::Right | KeyCode::Char('d') => Key::Go(Dir::Right),
        KeyCode::Char('x' | ' ') | KeyCode::Enter => Key::Action,
        KeyCode::Char('z' | 'u') | KeyCode::Backspace => Key::Undo,
        KeyCode::Char('r') => Key::Restart,
        KeyCode::Char('.') => Key::Wait,
        _ => return Ok(UserAction::Redraw),
    }))
}
