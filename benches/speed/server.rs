//! A bare client that treats levelsmith and its peer alike.
//!
//! The tests' client can start only levelsmith, and passes messages between threads, which shows at this scale.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::ops::Range;
use std::process::{ChildStdin, ChildStdout, Command, Stdio};
use std::sync::mpsc::{self, Sender};
use std::thread::{self, JoinHandle};
use std::time::Instant;

use serde_json::{Value, json};

use crate::machine::{self, Resident};
use crate::measure::millis_since;
use crate::support::{Buffer, Encoding, PATIENCE, levelsmith};

pub struct Server {
    pid: u32,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
    /// Owns the process, and ends it when told to or when it overstays, so that no read blocks for ever.
    watchdog: Option<(Sender<()>, JoinHandle<()>)>,
    buffers: HashMap<String, Buffer>,
    /// Numbers both requests and versions.
    counter: i64,
}

impl Server {
    pub fn levelsmith(settings: Value) -> Self {
        Self::start(levelsmith().arg("lsp"), json!({"initializationOptions": settings}))
    }

    /// `params` are added to those of `initialize`.
    pub fn start(command: &mut Command, mut params: Value) -> Self {
        let mut child = command.arg("--stdio").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (pid, input, output) = (child.id(), child.stdin.take().unwrap(), child.stdout.take().unwrap());
        let (stop, stopped) = mpsc::channel();
        let watchdog = thread::spawn(move || {
            let _ = stopped.recv_timeout(2 * PATIENCE);
            // Either call fails only if the server has ended already.
            let _ = child.kill();
            let _ = child.wait();
        });
        let (output, watchdog) = (BufReader::new(output), Some((stop, watchdog)));
        let mut server = Self { pid, input, output, watchdog, buffers: HashMap::new(), counter: 0 };
        params["processId"] = Value::Null;
        params["capabilities"] = json!({"textDocument": {"publishDiagnostics": {"versionSupport": true}}});
        let id = server.send_request("initialize", params);
        server.reply(id);
        server.notify("initialized", json!({}));
        server
    }

    pub fn resident(&self) -> Result<Resident, String> {
        machine::resident(self.pid)
    }

    pub fn open(&mut self, uri: &str, text: &str) {
        let version = self.next_number();
        self.buffers.insert(uri.to_owned(), Buffer { text: text.to_owned(), version, encoding: Encoding::Utf16 });
        let document = json!({"uri": uri, "languageId": "yaml", "version": version, "text": text});
        self.notify("textDocument/didOpen", json!({"textDocument": document}));
    }

    pub fn close(&mut self, uri: &str) {
        self.buffers.remove(uri);
        self.notify("textDocument/didClose", json!({"textDocument": {"uri": uri}}));
    }

    pub fn text(&self, uri: &str) -> &str {
        &self.buffers[uri].text
    }

    /// Returns the moment at which the edit left, once the client's own work on it was done.
    pub fn edit(&mut self, uri: &str, bytes: Range<usize>, text: &str) -> Instant {
        let version = self.next_number();
        let buffer = self.buffers.get_mut(uri).unwrap();
        buffer.version = version;
        let change = buffer.splice(bytes, text);
        let start = Instant::now();
        let params = json!({"textDocument": {"uri": uri, "version": version}, "contentChanges": [change]});
        self.notify("textDocument/didChange", params);
        start
    }

    /// The time from an edit to its first diagnostics.
    pub fn keystroke(&mut self, uri: &str, bytes: Range<usize>, text: &str) -> f64 {
        let start = self.edit(uri, bytes, text);
        self.diagnostics(uri);
        millis_since(start)
    }

    /// The next diagnostics of a document, passing over any that are marked as another version's.
    pub fn diagnostics(&mut self, uri: &str) -> Vec<Value> {
        let version = self.buffers[uri].version;
        let mut message = self.receive_where(|message| {
            let params = &message["params"];
            is_publish(message) && params["uri"] == uri && params["version"].as_i64().is_none_or(|it| it == version)
        });
        serde_json::from_value(message["params"]["diagnostics"].take()).unwrap()
    }

    /// Waits until each of these documents has had diagnostics, in any order.
    pub fn diagnostics_of_all(&mut self, mut uris: Vec<String>) {
        while !uris.is_empty() {
            let message = self.receive_where(is_publish);
            uris.retain(|uri| message["params"]["uri"] != **uri);
        }
    }

    /// A round trip, after which all that the server sent earlier has been read. Returns the lenses as text.
    pub fn lenses(&mut self, uri: &str) -> String {
        let id = self.send_request("textDocument/codeLens", json!({"textDocument": {"uri": uri}}));
        self.reply(id)["result"].to_string()
    }

    /// Searches the workspace for a symbol, which is answered once every file has been read.
    pub fn symbols(&mut self, query: &str) {
        let id = self.send_request("workspace/symbol", json!({"query": query}));
        self.reply(id);
    }

    /// Clicks the Solve lens, and returns the id of the request.
    pub fn solve(&mut self, uri: &str) -> i64 {
        let params = json!({"command": "levelsmith.solve", "arguments": [{"uri": uri}]});
        self.send_request("workspace/executeCommand", params)
    }

    pub fn reply(&mut self, id: i64) -> Value {
        self.receive_where(|message| message["id"] == id && message.get("method").is_none())
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send(json!({"method": method, "params": params}));
    }

    fn send_request(&mut self, method: &str, params: Value) -> i64 {
        let id = self.next_number();
        self.send(json!({"id": id, "method": method, "params": params}));
        id
    }

    fn receive_where(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        loop {
            let message = self.receive();
            if is_wanted(&message) {
                return message;
            }
            if let (Some(id), Some(_)) = (message.get("id"), message.get("method")) {
                let sections = message["params"]["items"].as_array();
                self.send(json!({"id": id, "result": sections.map(|items| Vec::from_iter(items.iter().map(setting)))}));
            }
        }
    }

    fn receive(&mut self) -> Value {
        let mut header = String::new();
        while !header.ends_with("\r\n\r\n") {
            assert!(self.output.read_line(&mut header).unwrap() > 0, "the server died, or never answered");
        }
        let length = header.lines().find_map(|line| line.strip_prefix("Content-Length: ")).unwrap();
        let mut body = vec![0; length.parse().unwrap()];
        self.output.read_exact(&mut body).unwrap();
        serde_json::from_slice(&body).unwrap()
    }

    fn send(&mut self, mut message: Value) {
        message["jsonrpc"] = json!("2.0");
        let body = message.to_string();
        self.input.write_all(format!("Content-Length: {}\r\n\r\n{body}", body.len()).as_bytes()).unwrap();
    }

    fn next_number(&mut self) -> i64 {
        self.counter += 1;
        self.counter
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        if let Some((stop, watchdog)) = self.watchdog.take() {
            drop(stop);
            watchdog.join().unwrap();
        }
    }
}

fn is_publish(message: &Value) -> bool {
    message["method"] == "textDocument/publishDiagnostics"
}

/// Answers one item of `workspace/configuration`, so that the peer downloads no schemas.
fn setting(item: &Value) -> Value {
    let off = json!({"enable": false});
    if item["section"] == "yaml" { json!({"schemaStore": off, "kubernetesCRDStore": off}) } else { json!({}) }
}
