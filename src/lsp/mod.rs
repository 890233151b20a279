//! The language server. This is the only code that knows the protocol's types.
//!
//! One task reads messages and applies edits in order. The [`checker`] thread owns the workspace and publishes
//! findings. Requests are answered from immutable snapshots, on other threads.

mod authoring;
mod board;
mod capabilities;
mod checker;
mod commands;
mod debugger;
mod documents;
mod edit_queue;
mod ext;
mod features;
mod file_events;
mod file_uri;
mod incoming;
mod navigation;
mod outline;
mod parent;
mod position;
mod progress;
mod publisher;
mod scanner;
mod server;
mod settings;
mod snapshot;
mod suggest;
mod task;
mod to_proto;
mod tokens;
mod transport;
mod uris;

use std::sync::Arc;

use tower_lsp_server::LspService;

use self::parent::ParentWatch;
use self::server::Server;
use self::transport::Output;

/// Serves on standard input and output. Returns whether the client asked for a shutdown before the end.
///
/// If the id of the editor's process is given, the server ends when that process does.
pub fn serve(editor_process: Option<u32>) -> std::io::Result<bool> {
    if let Some(level) = std::env::var("LEVELSMITH_LOG").ok().and_then(|level| level.parse::<tracing::Level>().ok()) {
        _ = tracing_subscriber::fmt().with_max_level(level).with_writer(std::io::stderr).try_init();
    }
    let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build()?;
    let output = Arc::new(Output::default());
    let parent = ParentWatch::default();
    if let Some(id) = editor_process {
        parent.watch(id);
    }
    let builder = LspService::build(|rpc| Server::new(rpc, output.clone(), parent.clone()))
        .custom_method("window/workDoneProgress/cancel", Server::cancel_progress)
        .custom_method("levelsmith/board", Server::board)
        .custom_method("levelsmith/levels", Server::levels)
        .custom_method("levelsmith/play", Server::play)
        .custom_method("levelsmith/trace", Server::trace)
        .custom_method("levelsmith/why", Server::why)
        .custom_method("levelsmith/who", Server::who)
        .custom_method("levelsmith/fire", Server::fire)
        .custom_method("levelsmith/edit", Server::edit)
        .custom_method("levelsmith/suggest", Server::suggest)
        .custom_method("levelsmith/focus", Server::focus)
        .custom_method("levelsmith/path", Server::path);
    #[cfg(debug_assertions)]
    let builder = builder
        .custom_method("levelsmith/debug/panic", Server::panic)
        .custom_method("levelsmith/debug/panicInNextCheck", Server::panic_in_next_check);
    let (service, socket) = builder.finish();
    let was_shut_down = runtime.block_on(transport::run(service, socket, output, &parent));
    // Waiting for a search or a request here would let the server outlive its editor.
    runtime.shutdown_background();
    Ok(was_shut_down)
}
