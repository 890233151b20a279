//! The client's view of each editor feature.

use std::ops::Range;

use serde_json::{Value, json};

use super::{Client, Finding, find, has, range};

pub struct Token {
    pub bytes: Range<usize>,
    /// The type and then each modifier, with dots between them.
    pub kind: String,
}

impl Client {
    /// Opens a document, and returns its first findings.
    #[track_caller]
    pub fn check(&mut self, uri: &str, text: &str) -> Vec<Finding> {
        self.open(uri, text);
        self.findings(uri)
    }

    /// The first findings published for the current version of an open document.
    #[track_caller]
    pub fn findings(&mut self, uri: &str) -> Vec<Finding> {
        let version = self.buffer(uri).version;
        self.wait_for(&format!("diagnostics for version {version} of {uri}"), |client| {
            let recent = client.publishes(uri).rev().take_while(|params| params["version"].as_i64() >= Some(version));
            recent.filter(|params| params["version"] == version).last().map(Finding::list)
        })
    }

    /// Waits until the findings on show for a file, open or not, satisfy `wanted`.
    #[track_caller]
    pub fn findings_when(&mut self, uri: &str, wanted: impl Fn(&[Finding]) -> bool) -> Vec<Finding> {
        self.wait_for(&format!("the expected diagnostics for {uri}"), |client| {
            client.publishes(uri).next_back().map(Finding::list).filter(|findings| wanted(findings))
        })
    }

    /// Each `publishDiagnostics` read so far for exactly this spelling of a URI.
    pub fn publishes<'a>(&'a self, uri: &'a str) -> impl DoubleEndedIterator<Item = &'a Value> {
        self.received("textDocument/publishDiagnostics").filter(move |params| params["uri"] == uri)
    }

    /// The text that a finding underlines.
    #[track_caller]
    pub fn underlined(&self, uri: &str, finding: &Finding) -> &str {
        &self.text(uri)[self.buffer(uri).bytes(&finding.range)]
    }

    /// The hover text at the `$0` of `context`, which is a piece of the document.
    #[track_caller]
    pub fn hover(&mut self, uri: &str, context: &str) -> String {
        let hover = self.request("textDocument/hover", self.at(uri, context));
        hover["contents"]["value"].as_str().unwrap_or_else(|| panic!("no hover at {context:?}: {hover}")).to_owned()
    }

    /// The parameters of a request at the `$0` of `context`.
    #[track_caller]
    pub fn at(&self, uri: &str, context: &str) -> Value {
        let buffer = self.buffer(uri);
        json!({"textDocument": {"uri": uri}, "position": buffer.position(buffer.cursor(context))})
    }

    #[track_caller]
    pub fn hover_at(&mut self, uri: &str, position: Value) -> Value {
        self.request("textDocument/hover", json!({"textDocument": {"uri": uri}, "position": position}))
    }

    #[track_caller]
    pub fn lenses(&mut self, uri: &str) -> Vec<Value> {
        list(self.request("textDocument/codeLens", json!({"textDocument": {"uri": uri}})))
    }

    #[track_caller]
    pub fn tokens(&mut self, uri: &str) -> Vec<Token> {
        let mut reply = self.request("textDocument/semanticTokens/full", json!({"textDocument": {"uri": uri}}));
        let data: Vec<usize> = serde_json::from_value(reply["data"].take()).unwrap();
        let legend = &self.server["capabilities"]["semanticTokensProvider"]["legend"];
        let (mut line, mut column) = (0, 0);
        let decode = |&[down, right, length, kind, modifiers]: &[usize; 5]| {
            (line, column) = (line + down, if down == 0 { column + right } else { right });
            let modifiers = (0..32).filter(|bit| modifiers >> bit & 1 == 1).map(|bit| &legend["tokenModifiers"][bit]);
            let names = [&legend["tokenTypes"][kind]].into_iter().chain(modifiers).map(|name| name.as_str().unwrap());
            let bytes = self.buffer(uri).bytes(&range(line, column..column + length));
            Token { bytes, kind: names.collect::<Vec<_>>().join(".") }
        };
        data.as_chunks().0.iter().map(decode).collect()
    }

    /// The title of the first lens.
    #[track_caller]
    pub fn verdict(&mut self, uri: &str) -> String {
        self.lenses(uri).first().expect("there is a lens")["command"]["title"].as_str().unwrap().to_owned()
    }

    /// Runs the command of the lens with this title.
    #[track_caller]
    pub fn click(&mut self, uri: &str, title: &str) {
        let lenses = self.lenses(uri);
        let lens = lenses.iter().find(|lens| lens["command"]["title"] == title);
        self.run(&lens.unwrap_or_else(|| panic!("no lens {title:?} in {lenses:?}"))["command"]);
    }

    #[track_caller]
    pub fn run(&mut self, command: &Value) {
        let params = json!({"command": command["command"], "arguments": command["arguments"]});
        self.request("workspace/executeCommand", params);
    }

    #[track_caller]
    pub fn actions(&mut self, uri: &str, range: &Value, context: Value) -> Vec<Value> {
        let params = json!({"textDocument": {"uri": uri}, "range": range, "context": context});
        list(self.request("textDocument/codeAction", params))
    }

    /// The first quick fix on offer for the first finding of a rule.
    #[track_caller]
    pub fn quick_fix(&mut self, uri: &str, rule: &str) -> Value {
        self.findings(uri);
        // A finding of the solver's may come in a later publish.
        let findings = self.findings_when(uri, |findings| has(findings, rule));
        let finding = find(&findings, rule);
        let actions = self.actions(uri, &finding.range, json!({"diagnostics": [finding.raw], "only": ["quickfix"]}));
        let fix =
            actions.iter().find(|action| action["kind"] == "quickfix" && action["diagnostics"][0]["code"] == rule);
        fix.unwrap_or_else(|| panic!("no quick fix for {finding:?} in {actions:?}")).clone()
    }

    /// Applies the first quick fix for a rule.
    #[track_caller]
    pub fn fix(&mut self, uri: &str, rule: &str) {
        let action = self.quick_fix(uri, rule);
        self.apply(&action["edit"]);
    }

    /// Waits until an edit from the server, or anything else, has left a document with a newer version.
    #[track_caller]
    pub fn text_after(&mut self, uri: &str, act: impl FnOnce(&mut Self)) -> String {
        let before = self.buffer(uri).version;
        act(self);
        self.wait_for("an edit", |client| (client.buffer(uri).version > before).then(|| client.text(uri).to_owned()))
    }

    /// The progress notifications of one kind (`begin`, `report` or `end`) read so far.
    pub fn progress<'a>(&'a self, kind: &'a str) -> impl Iterator<Item = &'a Value> {
        self.received("$/progress").filter(move |params| params["value"]["kind"] == kind)
    }

    /// Waits for a progress notification of one kind.
    #[track_caller]
    pub fn await_progress(&mut self, kind: &str) -> Value {
        self.wait_for(&format!("progress to {kind}"), |client| client.progress(kind).next().cloned())
    }
}

/// LSP lets a server say "nothing" with null or with an empty list.
pub fn list(result: Value) -> Vec<Value> {
    serde_json::from_value::<Option<_>>(result).expect("a list or null").unwrap_or_default()
}
