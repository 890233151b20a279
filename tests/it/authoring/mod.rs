//! The editor's help with writing a level, in both YAML games.

mod completion;
mod decoration;
mod path;
mod reshape;
mod structure;

use serde_json::{Value, json};

use crate::support::levels::BOOK;
use crate::support::{Client, Folder, Setup, rules, string};

const ICE: &str = "lake.ice.yaml";
const KITCHEN: &str = "cafe.yaml";
const RECIPES: &str = "recipes.yaml";

/// An editor with one file open and a cursor in it, in a workspace that has a recipe book.
struct Author {
    client: Client,
    folder: Folder,
    uri: String,
    cursor: usize,
}

impl Author {
    /// The editor has every optional capability that authoring uses.
    fn new() -> Self {
        Self::with(
            Setup::default()
                .supports("textDocument.completion.completionItem.snippetSupport")
                .supports("textDocument.codeAction.disabledSupport")
                .supports("textDocument.documentSymbol.hierarchicalDocumentSymbolSupport"),
        )
    }

    fn with(setup: Setup) -> Self {
        let folder = Folder::with(&[(RECIPES, BOOK)]);
        Self { client: setup.workspace(&folder).start(), folder, uri: String::new(), cursor: 0 }
    }

    /// Opens a text in place of the last one. The cursor goes to its `$0`, or else to its end.
    fn open(&mut self, name: &str, marked: &str) -> &mut Self {
        if !self.uri.is_empty() {
            self.client.close(&self.uri);
        }
        self.client.log.clear();
        (self.uri, self.cursor) = (self.folder.uri(name), marked.find("$0").unwrap_or(marked.len()));
        self.client.open(&self.uri, &marked.replace("$0", ""));
        self
    }

    /// Moves the cursor to the `$0` of `context`, which is a piece of the text.
    #[track_caller]
    fn go_to(&mut self, context: &str) -> &mut Self {
        self.cursor = self.client.buffer(&self.uri).cursor(context);
        self
    }

    fn text(&self) -> &str {
        self.client.text(&self.uri)
    }

    /// The rules that the open text breaks, sorted.
    #[track_caller]
    fn broken_rules(&mut self) -> Vec<String> {
        rules(&self.client.findings(&self.uri)).into_iter().map(String::from).collect()
    }

    /// A request at the cursor. `params` holds whatever else it needs.
    #[track_caller]
    fn ask(&mut self, method: &str, mut params: Value) -> Value {
        params["textDocument"] = json!({"uri": self.uri});
        params["position"] = self.client.buffer(&self.uri).position(self.cursor);
        self.client.request(&format!("textDocument/{method}"), params)
    }
}
