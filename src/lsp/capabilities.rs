//! What the client can do, and what we offer it.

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
}

impl ClientCapabilities {
    pub fn of(client: &tower_lsp_server::ls_types::ClientCapabilities) -> Self {
        let client = serde_json::to_value(client).unwrap_or_default();
        let has = |pointer: &str| client.pointer(pointer).is_some_and(|value| *value != false);
        let lists = |pointer: &str, item: &str| {
            client.pointer(pointer).and_then(Value::as_array).is_some_and(|items| items.contains(&item.into()))
        };
        Self {
            encoding: if lists("/general/positionEncodings", "utf-8") {
                PositionEncoding::Utf8
            } else {
                PositionEncoding::Utf16
            },
            markdown_hover: lists("/textDocument/hover/contentFormat", "markdown"),
            markdown_completion: lists("/textDocument/completion/completionItem/documentationFormat", "markdown"),
            snippets: has("/textDocument/completion/completionItem/snippetSupport"),
            disabled_actions: has("/textDocument/codeAction/disabledSupport"),
            hint_refresh: has("/workspace/inlayHint/refreshSupport"),
            related_places: has("/textDocument/publishDiagnostics/relatedInformation"),
            versioned_edits: has("/workspace/workspaceEdit/documentChanges"),
            code_actions: has("/textDocument/codeAction/codeActionLiteralSupport"),
            nested_outline: has("/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport"),
            apply_edit: has("/workspace/applyEdit"),
            board: has("/experimental/levelsmithBoard"),
            progress: has("/window/workDoneProgress"),
            lens_refresh: has("/workspace/codeLens/refreshSupport"),
        }
    }

    pub fn offer(self) -> ServerCapabilities {
        let code_actions = CodeActionOptions {
            code_action_kinds: Some(vec![CodeActionKind::QUICKFIX, CodeActionKind::REFACTOR_REWRITE, FIX_ALL]),
            ..Default::default()
        };
        let folders =
            WorkspaceFoldersServerCapabilities { supported: Some(true), change_notifications: Some(OneOf::Left(true)) };
        ServerCapabilities {
            position_encoding: Some(self.encoding.kind()),
            text_document_sync: Some(TextDocumentSyncKind::INCREMENTAL.into()),
            definition_provider: Some(OneOf::Left(true)),
            references_provider: Some(OneOf::Left(true)),
            rename_provider: Some(OneOf::Right(RenameOptions {
                prepare_provider: Some(true),
                work_done_progress_options: Default::default(),
            })),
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
            workspace: Some(WorkspaceServerCapabilities { workspace_folders: Some(folders), file_operations: None }),
            ..Default::default()
        }
    }
}
