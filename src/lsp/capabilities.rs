//! What the client can do, and what we offer it.

use std::ops::Deref;

use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Deserializer};
use serde_json::Value;
use tower_lsp_server::ls_types::*;

use super::commands::COMMANDS;
use super::position::PositionEncoding;
use super::tokens;

pub const FIX_ALL: CodeActionKind = CodeActionKind::new("source.fixAll.levelsmith");

#[derive(Clone, Copy, Debug)]
pub struct ClientCapabilities {
    pub encoding: PositionEncoding,
    pub markdown_hover: bool,
    pub markdown_completion: bool,
    pub snippets: bool,
    pub disabled_actions: bool,
    pub hint_refresh: bool,
    pub related_places: bool,
    pub versioned_edits: bool,
    pub code_actions: bool,
    pub nested_outline: bool,
    pub progress: bool,
    pub lens_refresh: bool,
    pub board: bool,
    pub apply_edit: bool,
    pub prepare_rename: bool,
    pub watches_files: bool,
}

impl ClientCapabilities {
    /// Reads the `capabilities` of `initialize`.
    pub fn of(declared: Value) -> Self {
        let Declared { general, text_document: text, workspace, window, experimental } =
            Declared::deserialize(declared).unwrap_or_default();
        let lists = |values: &[String], wanted: &str| values.iter().any(|value| value == wanted);
        let item = &text.completion.completion_item;
        Self {
            encoding: if lists(&general.position_encodings, "utf-8") {
                PositionEncoding::Utf8
            } else {
                PositionEncoding::Utf16
            },
            markdown_hover: lists(&text.hover.content_format, "markdown"),
            markdown_completion: lists(&item.documentation_format, "markdown"),
            snippets: *item.snippet_support,
            disabled_actions: *text.code_action.disabled_support,
            hint_refresh: *workspace.inlay_hint.refresh_support,
            related_places: *text.publish_diagnostics.related_information,
            versioned_edits: *workspace.workspace_edit.document_changes,
            code_actions: text.code_action.code_action_literal_support.is_some(),
            nested_outline: *text.document_symbol.hierarchical_document_symbol_support,
            progress: *window.work_done_progress,
            lens_refresh: *workspace.code_lens.refresh_support,
            board: *experimental.levelsmith_board,
            apply_edit: *workspace.apply_edit,
            prepare_rename: *text.rename.prepare_support,
            watches_files: *workspace.did_change_watched_files.dynamic_registration,
        }
    }

    /// What we offer such a client.
    pub fn offer(self) -> ServerCapabilities {
        let code_actions = CodeActionOptions {
            code_action_kinds: Some(vec![CodeActionKind::QUICKFIX, CodeActionKind::REFACTOR_REWRITE, FIX_ALL]),
            ..Default::default()
        };
        let folders =
            WorkspaceFoldersServerCapabilities { supported: Some(true), change_notifications: Some(OneOf::Left(true)) };
        let sync = TextDocumentSyncOptions {
            open_close: Some(true),
            change: Some(TextDocumentSyncKind::INCREMENTAL),
            save: Some(TextDocumentSyncSaveOptions::Supported(true)),
            ..Default::default()
        };
        let pattern = FileOperationPattern { glob: "**/*".to_owned(), ..Default::default() };
        let filters = vec![FileOperationFilter { scheme: Some("file".to_owned()), pattern }];
        let any_file = Some(FileOperationRegistrationOptions { filters });
        let operations = WorkspaceFileOperationsServerCapabilities {
            did_create: any_file.clone(),
            did_rename: any_file.clone(),
            did_delete: any_file,
            ..Default::default()
        };
        ServerCapabilities {
            position_encoding: Some(self.encoding.kind()),
            text_document_sync: Some(sync.into()),
            definition_provider: Some(OneOf::Left(true)),
            references_provider: Some(OneOf::Left(true)),
            rename_provider: Some(match self.prepare_rename {
                true => OneOf::Right(RenameOptions {
                    prepare_provider: Some(true),
                    work_done_progress_options: Default::default(),
                }),
                false => OneOf::Left(true),
            }),
            document_symbol_provider: Some(OneOf::Left(true)),
            workspace_symbol_provider: Some(OneOf::Left(true)),
            completion_provider: Some(CompletionOptions {
                trigger_characters: Some(vec![" ".to_owned(), "[".to_owned()]),
                ..Default::default()
            }),
            semantic_tokens_provider: Some(
                SemanticTokensOptions {
                    legend: tokens::legend(),
                    full: Some(SemanticTokensFullOptions::Bool(true)),
                    ..Default::default()
                }
                .into(),
            ),
            inlay_hint_provider: Some(OneOf::Left(true)),
            document_highlight_provider: Some(OneOf::Left(true)),
            folding_range_provider: Some(true.into()),
            document_formatting_provider: Some(OneOf::Left(true)),
            color_provider: Some(ColorProviderCapability::Simple(true)),
            hover_provider: Some(true.into()),
            code_lens_provider: Some(CodeLensOptions { resolve_provider: None }),
            code_action_provider: self.code_actions.then(|| code_actions.into()),
            execute_command_provider: Some(ExecuteCommandOptions {
                commands: COMMANDS.iter().map(|(id, _)| (*id).to_owned()).collect(),
                ..Default::default()
            }),
            workspace: Some(WorkspaceServerCapabilities {
                workspace_folders: Some(folders),
                file_operations: Some(operations),
            }),
            ..Default::default()
        }
    }
}

/// Declares the structs that mirror the parts of the client's capabilities which we read.
///
/// The protocol's own types refuse the whole message over one value that they do not know.
macro_rules! declared {
    ($($name:ident { $($field:ident: $type:ty),+ })+) => {$(
        #[derive(Default, Deserialize)]
        #[serde(default, rename_all = "camelCase")]
        struct $name { $($field: OrDefault<$type>),+ }
    )+};
}

declared! {
    Declared { general: General, text_document: Text, workspace: Workspace, window: Window, experimental: Experimental }
    General { position_encodings: Vec<String> }
    Text {
        hover: HoverSupport, completion: CompletionSupport, code_action: ActionSupport, rename: RenameSupport,
        publish_diagnostics: DiagnosticSupport, document_symbol: SymbolSupport
    }
    HoverSupport { content_format: Vec<String> }
    CompletionSupport { completion_item: ItemSupport }
    ItemSupport { documentation_format: Vec<String>, snippet_support: bool }
    ActionSupport { disabled_support: bool, code_action_literal_support: Option<IgnoredAny> }
    RenameSupport { prepare_support: bool }
    DiagnosticSupport { related_information: bool }
    SymbolSupport { hierarchical_document_symbol_support: bool }
    Workspace {
        apply_edit: bool, workspace_edit: EditSupport, inlay_hint: RefreshSupport, code_lens: RefreshSupport,
        did_change_watched_files: WatchSupport
    }
    WatchSupport { dynamic_registration: bool }
    EditSupport { document_changes: bool }
    RefreshSupport { refresh_support: bool }
    Window { work_done_progress: bool }
    Experimental { levelsmith_board: bool }
}

/// A value that counts as not declared if it is null or has another type.
#[derive(Default)]
struct OrDefault<T>(T);

impl<'de, T: DeserializeOwned + Default> Deserialize<'de> for OrDefault<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self(T::deserialize(Value::deserialize(deserializer)?).unwrap_or_default()))
    }
}

impl<T> Deref for OrDefault<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}
