//! Our plain values as the protocol's.

use tower_lsp_server::jsonrpc::{self, ErrorCode};
use tower_lsp_server::ls_types as proto;
use tower_lsp_server::ls_types::{
    Diagnostic, DiagnosticRelatedInformation, DiagnosticSeverity, DocumentChanges, Location, MarkupContent, MarkupKind,
    NumberOrString, OneOf, OptionalVersionedTextDocumentIdentifier, TextDocumentEdit, Uri, WorkspaceEdit,
};

use super::server::ClientHandle;
use super::snapshot::Snapshot;
use crate::base::{Finding, Markup, Severity, Source, TextEdit, TextRange};
use crate::ide;

/// The protocol's code for a request that was understood and cannot be done.
pub const REQUEST_FAILED: ErrorCode = ErrorCode::ServerError(-32803);

/// Bad input has the same code as a refusal, since clients show the message of both to the user.
pub fn error(error: ide::Error) -> jsonrpc::Error {
    match error {
        ide::Error::Cancelled => jsonrpc::Error::request_cancelled(),
        ide::Error::Refused(_) | ide::Error::BadInput(_) => refusal(error.to_string()),
    }
}

/// An error whose message is for the user.
pub fn refusal(message: impl Into<String>) -> jsonrpc::Error {
    jsonrpc::Error { code: REQUEST_FAILED, message: message.into().into(), data: None }
}

pub fn diagnostic(client: &ClientHandle, source: &Source, uri: &Uri, finding: &Finding) -> Diagnostic {
    let encoding = client.capabilities.encoding;
    let related = finding.related.iter().filter(|_| client.capabilities.related_places).filter_map(|related| {
        let location = match &related.source {
            Some(other) => location(client, other, related.range)?,
            None => Location::new(uri.clone(), encoding.range(source, related.range)),
        };
        Some(DiagnosticRelatedInformation { location, message: related.message.clone() })
    });
    Diagnostic {
        range: encoding.range(source, finding.range),
        severity: Some(match finding.severity {
            Severity::Error => DiagnosticSeverity::ERROR,
            Severity::Warning => DiagnosticSeverity::WARNING,
            Severity::Hint => DiagnosticSeverity::HINT,
        }),
        code: Some(NumberOrString::String(finding.lint.id.to_owned())),
        source: Some("levelsmith".to_owned()),
        message: finding.message.clone(),
        related_information: Some(related.collect::<Vec<_>>()).filter(|related| !related.is_empty()),
        tags: finding.is_faded.then(|| vec![proto::DiagnosticTag::UNNECESSARY]),
        ..Diagnostic::default()
    }
}

pub fn location(client: &ClientHandle, source: &Source, range: TextRange) -> Option<Location> {
    Some(Location::new(client.documents.uri(&source.path)?, client.capabilities.encoding.range(source, range)))
}

pub fn markup(markup: Markup, takes_markdown: bool) -> MarkupContent {
    if takes_markdown {
        MarkupContent { kind: MarkupKind::Markdown, value: markup.markdown }
    } else {
        MarkupContent { kind: MarkupKind::PlainText, value: markup.plain }
    }
}

pub fn text_edits(client: &ClientHandle, source: &Source, edits: &[TextEdit]) -> Vec<proto::TextEdit> {
    edits
        .iter()
        .map(|edit| proto::TextEdit::new(client.capabilities.encoding.range(source, edit.range), edit.text.clone()))
        .collect()
}

/// Edits to the snapshot's own file. They carry its version, so that a client refuses them once the text has moved on.
pub fn edit(snapshot: &Snapshot, edits: &[TextEdit]) -> WorkspaceEdit {
    let edits = text_edits(&snapshot.client, snapshot.analysis.source(), edits);
    workspace_edit(&snapshot.client, vec![(snapshot.uri.clone(), Some(snapshot.version), edits)])
}

pub fn workspace_edit(client: &ClientHandle, files: Vec<(Uri, Option<i32>, Vec<proto::TextEdit>)>) -> WorkspaceEdit {
    if !client.capabilities.versioned_edits {
        return WorkspaceEdit::new(files.into_iter().map(|(uri, _, edits)| (uri, edits)).collect());
    }
    let changes = files.into_iter().map(|(uri, version, edits)| TextDocumentEdit {
        text_document: OptionalVersionedTextDocumentIdentifier { uri, version },
        edits: edits.into_iter().map(OneOf::Left).collect(),
    });
    WorkspaceEdit { document_changes: Some(DocumentChanges::Edits(changes.collect())), ..WorkspaceEdit::default() }
}
