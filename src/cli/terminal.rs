//! Standard output and error. Colour is dropped where it is not wanted, and a closed pipe is no error.

use std::fmt::Display;
use std::io::{ErrorKind, IsTerminal, Write};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use anstyle::{AnsiColor, Style};
use indicatif::ProgressBar;

use super::Status;
use crate::base::Refusal;
use crate::base::words::printable;
use crate::search::Monitor;

pub const BOLD: Style = Style::new().bold();
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const DOUBTFUL: Style = AnsiColor::Yellow.on_default().bold();

/// Prints a line of results. Text from a level must have been through [`printable`].
pub fn say(line: impl Display) {
    match writeln!(anstream::stdout().lock(), "{line}") {
        Ok(()) => {}
        Err(error) if error.kind() == ErrorKind::BrokenPipe => READER_GONE.cancel(),
        // If the results cannot be written, for example to a full disk, the command must not appear to succeed.
        Err(error) => std::process::exit(refuse(&format!("the output cannot be written: {error}").into()) as i32),
    }
}

static READER_GONE: LazyLock<Arc<Monitor>> = LazyLock::new(Arc::default);

/// A monitor that is cancelled when nothing reads the output any more, as after `| head -1`. Unix reports that at once,
/// and other systems when the next line is printed.
pub fn cancelled_with_output() -> Arc<Monitor> {
    #[cfg(unix)]
    std::thread::spawn(|| {
        use rustix::event::{PollFd, PollFlags, poll};

        let output = std::io::stdout();
        let mut watched = [PollFd::new(&output, PollFlags::empty())];
        if poll(&mut watched, None).is_ok() && watched[0].revents().intersects(PollFlags::ERR | PollFlags::HUP) {
            READER_GONE.cancel();
        }
    });
    READER_GONE.clone()
}

/// Prints rows with their columns lined up, under a bold heading.
pub fn table(heading: Vec<String>, rows: impl IntoIterator<Item = Vec<String>>) {
    let rows = std::iter::once(heading).chain(rows).map(|row| row.iter().map(|cell| printable(cell)).collect());
    let rows: Vec<Vec<_>> = rows.collect();
    let width = |column: usize| rows.iter().filter_map(|row| Some(row.get(column)?.chars().count())).max().unwrap_or(0);
    let widths: Vec<_> = (0..rows[0].len()).map(width).collect();
    for (index, row) in rows.iter().enumerate() {
        let line: String = row.iter().zip(&widths).map(|(cell, &width)| format!("{cell:<width$}  ")).collect();
        let style = if index == 0 { BOLD } else { Style::new() };
        say(format_args!("{style}{}{style:#}", line.trim_end()));
    }
}

/// Prints a line that is not part of the results, on standard error.
pub fn remark(line: impl Display) {
    _ = writeln!(anstream::stderr().lock(), "{line}");
}

pub fn warn(warning: &str) {
    remark(format_args!("{DOUBTFUL}warning{DOUBTFUL:#}: {}", printable(warning)));
}

/// Prints an error, and returns the exit status for it.
pub fn refuse(reason: &Refusal) -> Status {
    remark(format_args!("{BAD}error{BAD:#}: {}", printable(&reason.to_string())));
    Status::NoVerdict
}

/// Does some work, and shows its status on a terminal if it takes over a second.
pub fn with_progress<T>(status: impl Fn() -> String + Send, work: impl FnOnce() -> T) -> T {
    if !std::io::stderr().is_terminal() {
        return work();
    }
    let (working, finished) = channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let mut spinner = None;
            let mut pause = Duration::from_secs(1);
            while finished.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
                let spinner = spinner.get_or_insert_with(ProgressBar::new_spinner);
                spinner.set_message(status());
                spinner.tick();
                pause = Duration::from_millis(100);
            }
            spinner.inspect(ProgressBar::finish_and_clear);
        });
        let _working = working;
        work()
    })
}
