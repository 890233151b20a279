//! A small synchronous editor. It reads the server's messages only while a test waits for something.

use std::collections::{HashMap, VecDeque};
use std::ops::Range;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::connection::Connection;
use super::{Buffer, Encoding, Folder, PATIENCE, items, string};

pub struct Client {
    pub connection: Connection,
    /// The result of `initialize`.
    pub server: Value,
    /// Everything that the server has sent and the client has read, oldest first.
    pub log: Vec<Value>,
    /// How the titles begin that the user will pick in the next dialogues. Any further dialogue is dismissed.
    pub choices: VecDeque<&'static str>,
    pub edit_habit: EditHabit,
    buffers: HashMap<String, Buffer>,
    encoding: Encoding,
    /// Numbers both requests and versions, so that a reopened document never repeats a version.
    counter: i64,
}

/// What the client does with `workspace/applyEdit`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum EditHabit {
    /// It reports the new text, and then answers.
    ReportsAtOnce,
    /// It answers, and reports the new text a moment later.
    ReportsLate,
    NeverReports,
    /// Its user types a line break at the top just before the next edit arrives, so it refuses that one.
    TypesFirst,
}

impl Client {
    /// A capable editor with no workspace.
    pub fn start() -> Self {
        Setup::default().start()
    }

    pub fn open(&mut self, uri: &str, text: &str) {
        let version = self.next_number();
        self.buffers.insert(uri.to_owned(), Buffer { text: text.to_owned(), version, encoding: self.encoding });
        let document = json!({"uri": uri, "languageId": "yaml", "version": version, "text": text});
        self.notify("textDocument/didOpen", json!({"textDocument": document}));
    }

    /// Writes an open document to its file in a folder, and says so.
    pub fn save(&mut self, folder: &Folder, name: &str) {
        let uri = folder.uri(name);
        folder.write(name, self.text(&uri));
        self.notify("textDocument/didSave", json!({"textDocument": {"uri": uri}}));
    }

    pub fn close(&mut self, uri: &str) {
        self.buffers.remove(uri);
        self.notify("textDocument/didClose", json!({"textDocument": {"uri": uri}}));
    }

    #[track_caller]
    pub fn buffer(&self, uri: &str) -> &Buffer {
        self.buffers.get(uri).unwrap_or_else(|| panic!("{uri} is not open"))
    }

    #[track_caller]
    pub fn text(&self, uri: &str) -> &str {
        &self.buffer(uri).text
    }

    /// Replaces the first occurrence of `old`.
    #[track_caller]
    pub fn replace(&mut self, uri: &str, old: &str, new: &str) {
        self.edit(uri, self.buffer(uri).find(old), new);
    }

    pub fn edit(&mut self, uri: &str, bytes: Range<usize>, text: &str) {
        self.change(uri, |buffer| vec![buffer.splice(bytes, text)]);
    }

    /// Makes one new version. `change` alters the buffer, and returns what to tell the server.
    pub fn change(&mut self, uri: &str, change: impl FnOnce(&mut Buffer) -> Vec<Value>) {
        let version = self.next_number();
        let buffer = self.buffers.get_mut(uri).unwrap_or_else(|| panic!("{uri} is not open"));
        buffer.version = version;
        let params = json!({"textDocument": {"uri": uri, "version": version}, "contentChanges": change(buffer)});
        self.notify("textDocument/didChange", params);
    }

    /// Applies a workspace edit. One that was made for another version fails the test.
    pub fn apply(&mut self, edit: &Value) {
        assert!(edit["documentChanges"].is_array() || edit["changes"].is_object(), "not a workspace edit: {edit}");
        for change in edit["documentChanges"].as_array().into_iter().flatten() {
            let uri = change["textDocument"]["uri"].as_str().unwrap();
            assert_eq!(change["textDocument"]["version"], self.buffer(uri).version, "the version of {edit}");
            self.apply_text_edits(uri, &change["edits"]);
        }
        for (uri, edits) in edit["changes"].as_object().into_iter().flatten() {
            self.apply_text_edits(uri, edits);
        }
    }

    /// Applies a workspace edit that may reach into closed files of a folder, which are opened to take it.
    pub fn apply_in(&mut self, folder: &Folder, edit: &Value) {
        let mut edit = edit.clone();
        for change in edit["documentChanges"].as_array_mut().expect("the edit is versioned") {
            let uri = change["textDocument"]["uri"].as_str().unwrap().to_owned();
            if !self.buffers.contains_key(&uri) {
                assert_eq!(change["textDocument"]["version"], Value::Null, "{uri} is closed, so it has no version");
                // Editors drop the BOM when they load a file.
                self.open(&uri, folder.read(folder.name(&uri)).trim_start_matches('\u{feff}'));
                change["textDocument"]["version"] = json!(self.buffer(&uri).version);
            }
        }
        self.apply(&edit);
    }

    pub fn apply_text_edits(&mut self, uri: &str, edits: &Value) {
        self.change(uri, |buffer| {
            let locate = |edit: &Value| (buffer.bytes(&edit["range"]), edit["newText"].as_str().unwrap().to_owned());
            let mut edits: Vec<_> = edits.as_array().unwrap().iter().map(locate).collect();
            edits.sort_by_key(|(bytes, _)| bytes.start);
            assert!(edits.windows(2).all(|pair| pair[0].0.end <= pair[1].0.start), "edits overlap: {edits:?}");
            edits.into_iter().rev().map(|(bytes, text)| buffer.splice(bytes, &text)).collect()
        });
    }

    /// Sends new settings, given as they would be in `initializationOptions`.
    pub fn configure(&mut self, settings: Value) {
        self.notify("workspace/didChangeConfiguration", json!({"settings": {"levelsmith": settings}}));
    }

    /// The result of a request. An error reply fails the test.
    #[track_caller]
    pub fn request(&mut self, method: &str, params: Value) -> Value {
        let id = self.send_request(method, params);
        self.result(id)
    }

    /// The result of a request that was sent earlier. An error reply fails the test.
    #[track_caller]
    pub fn result(&mut self, id: i64) -> Value {
        let mut reply = self.reply(id);
        assert!(reply.get("error").is_none(), "the request failed: {reply}");
        reply["result"].take()
    }

    /// The message with which the server refuses a request.
    #[track_caller]
    pub fn refusal(&mut self, method: &str, params: Value) -> String {
        let id = self.send_request(method, params);
        let reply = self.reply(id);
        assert_eq!(reply["error"]["code"], -32803, "{reply}");
        string(&reply["error"]["message"]).to_owned()
    }

    /// Sends a request without waiting, and returns its id.
    pub fn send_request(&mut self, method: &str, params: Value) -> i64 {
        let id = self.next_number();
        self.send(json!({"id": id, "method": method, "params": params}));
        id
    }

    #[track_caller]
    pub fn reply(&mut self, id: i64) -> Value {
        self.wait_for(&format!("the reply to request {id}"), |client| {
            client.log.iter().rev().find(|message| message["id"] == id && message.get("method").is_none()).cloned()
        })
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send(json!({"method": method, "params": params}));
    }

    /// The parameters of each message with this method that has been read so far.
    pub fn received<'a>(&'a self, method: &'a str) -> impl DoubleEndedIterator<Item = &'a Value> {
        self.log.iter().filter(move |message| message["method"] == method).map(|message| &message["params"])
    }

    /// Reads messages until `check` finds what it is looking for.
    #[track_caller]
    pub fn wait_for<T>(&mut self, what: &str, check: impl Fn(&Self) -> Option<T>) -> T {
        let deadline = Instant::now() + PATIENCE;
        loop {
            if let Some(found) = check(self) {
                return found;
            }
            match self.connection.receive(deadline) {
                Ok(message) => self.handle(message),
                Err(error) => {
                    let latest: Vec<_> = self.log.iter().rev().take(5).rev().map(Value::to_string).collect();
                    panic!("waiting for {what}: {error}. The last messages:\n{}", latest.join("\n"));
                }
            }
        }
    }

    /// Ends the server politely and reads its last words, after which the log proves what was never sent.
    #[track_caller]
    pub fn finish(&mut self) {
        self.request("shutdown", Value::Null);
        self.notify("exit", Value::Null);
        assert_eq!(self.connection.wait_for_exit(PATIENCE).code(), Some(0));
        while let Ok(message) = self.connection.receive(Instant::now() + PATIENCE) {
            self.log.push(message);
        }
    }

    fn handle(&mut self, message: Value) {
        if let (Some(id), Some(method)) = (message.get("id"), message["method"].as_str()) {
            if method == "workspace/applyEdit" {
                self.take_edit(id, &message["params"]["edit"]);
            } else {
                let is_question = method == "window/showMessageRequest";
                let result = if is_question { self.choose(&message["params"]["actions"]) } else { Value::Null };
                self.send(json!({"id": id, "result": result}));
            }
        }
        self.log.push(message);
    }

    fn take_edit(&mut self, id: &Value, edit: &Value) {
        let habit = self.edit_habit;
        if habit == EditHabit::ReportsAtOnce {
            self.apply(edit);
        }
        self.send(json!({"id": id, "result": {"applied": habit != EditHabit::TypesFirst}}));
        if habit == EditHabit::ReportsLate {
            std::thread::sleep(Duration::from_millis(50));
            self.apply(edit);
        } else if habit == EditHabit::TypesFirst {
            let uri = self.buffers.keys().next().expect("a file is open").clone();
            self.edit(&uri, 0..0, "\n");
            self.edit_habit = EditHabit::ReportsAtOnce;
        }
    }

    fn choose(&mut self, actions: &Value) -> Value {
        let Some(choice) = self.choices.pop_front() else { return Value::Null };
        let fits = |action: &&Value| string(&action["title"]).starts_with(choice);
        items(actions).iter().find(fits).unwrap_or_else(|| panic!("no {choice:?} in {actions}")).clone()
    }

    fn send(&mut self, mut message: Value) {
        message["jsonrpc"] = json!("2.0");
        message.as_object_mut().unwrap().retain(|key, value| key != "params" || !value.is_null());
        self.connection.send(message.to_string().as_bytes());
    }

    fn next_number(&mut self) -> i64 {
        self.counter += 1;
        self.counter
    }
}

/// What a client says about itself in `initialize`.
pub struct Setup {
    params: Value,
    encoding: Encoding,
    variables: Vec<(String, String)>,
}

impl Default for Setup {
    fn default() -> Self {
        let capabilities = json!({
            "window": {"workDoneProgress": true},
            "workspace": {
                "applyEdit": true,
                "workspaceEdit": {"documentChanges": true},
                "workspaceFolders": true,
                "codeLens": {"refreshSupport": true},
            },
            "textDocument": {
                "publishDiagnostics": {"relatedInformation": true, "versionSupport": true, "tagSupport": {"valueSet": [1]}},
                "hover": {"contentFormat": ["markdown", "plaintext"]},
                "codeAction": {
                    "codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix", "source.fixAll"]}},
                    "isPreferredSupport": true,
                },
                "codeLens": {},
                "rename": {"prepareSupport": true},
            },
        });
        Self {
            params: json!({"processId": null, "rootUri": null, "capabilities": capabilities}),
            encoding: Encoding::Utf16,
            variables: Vec::new(),
        }
    }
}

impl Setup {
    /// Adds a workspace folder. The first is the root.
    pub fn workspace(self, folder: &Folder) -> Self {
        self.workspace_at(&folder.uri(""))
    }

    pub fn workspace_at(mut self, uri: &str) -> Self {
        if self.params["rootUri"].is_null() {
            self.params["rootUri"] = json!(uri);
            self.params["workspaceFolders"] = json!([]);
        }
        self.params["workspaceFolders"].as_array_mut().unwrap().push(json!({"uri": uri, "name": "levels"}));
        self
    }

    /// Sets an environment variable of the server.
    pub fn env(mut self, name: &str, value: &str) -> Self {
        self.variables.push((name.to_owned(), value.to_owned()));
        self
    }

    pub fn settings(mut self, settings: Value) -> Self {
        self.params["initializationOptions"] = settings;
        self
    }

    /// Replaces the capabilities of a modern editor.
    pub fn capabilities(mut self, capabilities: Value) -> Self {
        self.params["capabilities"] = capabilities;
        self
    }

    /// Turns on one capability, given by its keys with dots between them.
    pub fn supports(mut self, capability: &str) -> Self {
        *capability.split('.').fold(&mut self.params["capabilities"], |value, key| &mut value[key]) = json!(true);
        self
    }

    /// Names the editor's process.
    pub fn process(mut self, id: u32) -> Self {
        self.params["processId"] = id.into();
        self
    }

    pub fn encoding(mut self, encoding: Encoding) -> Self {
        self.params["capabilities"]["general"] = json!({"positionEncodings": [encoding.name()]});
        self.encoding = encoding;
        self
    }

    pub fn start(self) -> Client {
        let mut client = Client {
            connection: Connection::spawn(&self.variables),
            server: Value::Null,
            log: Vec::new(),
            choices: VecDeque::new(),
            edit_habit: EditHabit::ReportsAtOnce,
            buffers: HashMap::new(),
            encoding: self.encoding,
            counter: 0,
        };
        client.server = client.request("initialize", self.params);
        let agreed = client.server["capabilities"]["positionEncoding"].as_str().unwrap_or("utf-16");
        assert_eq!(agreed, self.encoding.name());
        client.notify("initialized", json!({}));
        client
    }
}
