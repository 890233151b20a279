//! The binary in a pseudo-terminal, which util-linux's `script` provides.

use std::io::{Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Instant;

use super::{Folder, PATIENCE, levelsmith, wait_for_exit};

pub struct Terminal {
    script: Child,
    output: Receiver<Vec<u8>>,
    bytes: Vec<u8>,
    /// How many of the bytes came before the last keys.
    seen: usize,
}

/// What a run has left behind.
pub struct Aftermath {
    pub code: i32,
    /// Everything that was written, with its escape sequences.
    pub output: String,
    /// The terminal's settings before and after, as `stty -g` prints them.
    pub settings: [String; 2],
}

impl Terminal {
    /// `arguments` are read by a shell. `variables` are added to the environment.
    pub fn run(folder: &Folder, arguments: &str, variables: &[(&str, &str)]) -> Self {
        // The outer shell outlives a Ctrl-C, and the inner one tells the process id that it hands on.
        let line = format!(
            "trap : INT; stty cols 120 rows 40; echo \"<before $(stty -g)>\"; \
             sh -c 'echo \"<pid $$>\"; exec \"$BINARY\" {arguments}'; echo \"<code $?><after $(stty -g)>\""
        );
        let (binary, mut command) = (levelsmith(), Command::new("script"));
        binary.get_envs().for_each(|(name, _)| _ = command.env_remove(name));
        command.args(["--quiet", "--command", &line, "/dev/null"]).current_dir(folder.path(""));
        command.env("BINARY", binary.get_program()).env("SHELL", "/bin/sh").env("TERM", "xterm-256color");
        command.envs(variables.iter().copied()).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut script = command.spawn().expect("`script` is installed");
        let (mut stdout, (sender, output)) = (script.stdout.take().unwrap(), mpsc::channel());
        thread::spawn(move || {
            let mut chunk = [0; 4096];
            while let Ok(length @ 1..) = stdout.read(&mut chunk) {
                _ = sender.send(chunk[..length].to_vec());
            }
        });
        Self { script, output, bytes: Vec::new(), seen: 0 }
    }

    pub fn press(&mut self, keys: &str) -> &mut Self {
        self.seen = self.bytes.len();
        self.script.stdin.as_mut().unwrap().write_all(keys.as_bytes()).unwrap();
        self
    }

    /// Waits for a phrase among what is written after the last keys.
    #[track_caller]
    pub fn shows(&mut self, phrase: &str) -> &mut Self {
        self.wait_for(phrase, |text| text.contains(phrase))
    }

    #[track_caller]
    pub fn wait_for(&mut self, what: &str, is_met: impl Fn(&str) -> bool) -> &mut Self {
        let deadline = Instant::now() + PATIENCE;
        loop {
            let text = without_escapes(&String::from_utf8_lossy(&self.bytes[self.seen..]));
            if is_met(&text) {
                return self;
            }
            let left = deadline.checked_duration_since(Instant::now());
            let Some(chunk) = left.and_then(|left| self.output.recv_timeout(left).ok()) else {
                panic!("the terminal never showed {what:?}, only:\n{text}");
            };
            self.bytes.extend(chunk);
        }
    }

    pub fn terminate(&mut self) -> &mut Self {
        assert!(
            Command::new("sh").args(["-c", &format!("kill -TERM {}", self.note("pid"))]).status().unwrap().success()
        );
        self
    }

    #[track_caller]
    pub fn finish(&mut self) -> Aftermath {
        self.shows("<after ");
        wait_for_exit(&mut self.script, PATIENCE);
        self.bytes.extend(self.output.iter().flatten());
        Aftermath {
            code: self.note("code").parse().unwrap(),
            output: String::from_utf8(self.bytes.clone()).expect("the output is UTF-8"),
            settings: [self.note("before"), self.note("after")],
        }
    }

    /// What the shell wrote as `<name value>`.
    fn note(&self, name: &str) -> String {
        let text = String::from_utf8_lossy(&self.bytes);
        text.split_once(&format!("<{name} ")).and_then(|(_, rest)| rest.split_once('>')).unwrap().0.to_owned()
    }
}

impl Drop for Terminal {
    /// Closing the terminal hangs up on whatever still runs in it.
    fn drop(&mut self) {
        _ = self.script.kill();
        _ = self.script.wait();
    }
}

/// The text that is left without colours and cursor movements.
pub fn without_escapes(output: &str) -> String {
    let mut pieces = output.split("\x1b[");
    let first = pieces.next();
    let after_sequence = pieces.filter_map(|piece| Some(piece.split_once(|end: char| end.is_ascii_alphabetic())?.1));
    first.into_iter().chain(after_sequence).collect()
}
