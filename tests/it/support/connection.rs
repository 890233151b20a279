//! A server process, and the frames that go to and from it.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use serde_json::Value;

use super::{levelsmith, wait_for_exit};

pub struct Connection {
    child: Child,
    input: Option<ChildStdin>,
    output: Receiver<Value>,
}

impl Connection {
    /// Starts a server with these environment variables.
    pub fn spawn(variables: &[(String, String)]) -> Self {
        let mut command = levelsmith();
        command.envs(variables.iter().cloned());
        command.args(["lsp", "--stdio"]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().expect("the server starts");
        let mut stdout = BufReader::new(child.stdout.take().unwrap());
        let stderr = BufReader::new(child.stderr.take().unwrap());
        let (sender, output) = mpsc::channel();
        thread::spawn(move || std::iter::from_fn(|| read_frame(&mut stdout)).try_for_each(|frame| sender.send(frame)));
        // The test harness captures this, and shows it only when the test fails.
        thread::spawn(move || stderr.lines().map_while(Result::ok).for_each(|line| eprintln!("server: {line}")));
        Self { input: child.stdin.take(), child, output }
    }

    /// Sends any bytes as the body of a well-formed frame.
    pub fn send(&mut self, body: &[u8]) {
        self.send_bytes(&[format!("Content-Length: {}\r\n\r\n", body.len()).as_bytes(), body].concat());
    }

    pub fn send_bytes(&mut self, bytes: &[u8]) {
        self.input.as_mut().expect("the input is open").write_all(bytes).expect("the server is reading");
    }

    pub fn receive(&self, deadline: Instant) -> Result<Value, RecvTimeoutError> {
        // A server that never stops talking must not put the deadline off.
        let left = deadline.checked_duration_since(Instant::now()).ok_or(RecvTimeoutError::Timeout)?;
        self.output.recv_timeout(left)
    }

    pub fn close_input(&mut self) {
        self.input = None;
    }

    #[track_caller]
    pub fn wait_for_exit(&mut self, limit: Duration) -> ExitStatus {
        wait_for_exit(&mut self.child, limit)
    }

    #[cfg(target_os = "linux")]
    pub fn pid(&self) -> u32 {
        self.child.id()
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        // Either call fails only if the server has ended already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// The next message, or `None` at the end of the output.
fn read_frame(reader: &mut impl BufRead) -> Option<Value> {
    let mut length = None;
    loop {
        let mut line = String::new();
        reader.read_line(&mut line).ok().filter(|&read| read > 0)?;
        match line.trim_end().split_once(": ") {
            Some(("Content-Length", value)) => length = value.parse().ok(),
            Some(("Content-Type", _)) => {}
            _ if line == "\r\n" => break,
            _ => panic!("the server wrote {line:?} outside a frame"),
        }
    }
    let mut body = vec![0; length.expect("a frame states its length")];
    reader.read_exact(&mut body).ok()?;
    Some(serde_json::from_slice(&body).expect("a frame holds JSON"))
}
