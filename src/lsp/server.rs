//! The protocol's handlers. Notifications change state at once; requests read a snapshot.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use serde::Serialize;
use serde_json::Value;
use tower_lsp_server::jsonrpc::{Error, Result};
use tower_lsp_server::ls_types::*;
use tower_lsp_server::{Client, LanguageServer};

use super::capabilities::ClientCapabilities;
use super::checker::{Checker, Message, Pick};
use super::documents::{Documents, OpenDocument};
use super::edit_queue::EditQueue;
use super::ext::{
    BoardParams, BoardResult, EditParams, FireParams, LevelsParams, LevelsResult, PathResult, PlayParams,
    SuggestParams, SuggestResult, Target, TraceParams, Versioned, WhoParams, WhyParams, WhyResult,
};
use super::navigation::Purpose;
use super::parent::ParentWatch;
use super::progress::Progress;
use super::scanner::ClientEvent;
use super::snapshot::Snapshot;
use super::task::RequestTasks;
use super::transport::Output;
use super::uris::path_of;
use super::{
    authoring, board, commands, debugger, features, file_events, navigation, outline, settings, suggest, tokens,
};
use crate::ide::{self, FireAnswer, LastRun, PlayState, TraceView};
use crate::model::LastChange;
use crate::search::Monitor;

pub struct Server {
    rpc: Client,
    output: Arc<Output>,
    parent: ParentWatch,
    session: OnceLock<Session>,
}

/// The state that exists from `initialize` on.
pub struct Session {
    pub client: ClientHandle,
    pub checker: Checker,
    pub tasks: RequestTasks,
    pub edit_queue: EditQueue,
    last_run: Arc<LastRun>,
    /// The place that the client last edited or asked about, for a command that comes without one.
    pub recent: Mutex<Option<Target>>,
    roots: Vec<Uri>,
}

/// What any thread needs to talk to the client.
#[derive(Clone)]
pub struct ClientHandle {
    pub rpc: Client,
    pub capabilities: ClientCapabilities,
    pub documents: Arc<Documents>,
    pub output: Arc<Output>,
    pub runtime: tokio::runtime::Handle,
}

impl ClientHandle {
    /// Writes a notification from the calling thread, so that no queue stands between a check of its version and the wire.
    pub fn notify(&self, method: &'static str, params: impl Serialize) {
        #[derive(Serialize)]
        struct Notification<Params> {
            jsonrpc: &'static str,
            method: &'static str,
            params: Params,
        }
        self.output.send(&Notification { jsonrpc: "2.0", method, params });
    }
}

impl Session {
    fn visit(&self, uri: &Uri, position: Option<Position>) {
        *self.recent.lock().unwrap_or_else(PoisonError::into_inner) =
            Some(Target { uri: uri.clone(), level: None, in_view: None, position });
    }
}

impl Server {
    pub fn new(rpc: Client, output: Arc<Output>, parent: ParentWatch) -> Self {
        Self { rpc, output, parent, session: OnceLock::new() }
    }

    fn session(&self) -> &Session {
        self.session.get().expect("the library refuses messages before `initialize`")
    }

    /// Answers from a snapshot, away from the protocol's task. A file that is not ours gets no answer.
    async fn read<T: Send + 'static>(
        &self,
        uri: &Uri,
        answer: impl FnOnce(&Snapshot) -> Option<T> + Send + 'static,
    ) -> Result<Option<T>> {
        let Some(snapshot) = self.session().checker.snapshot(path_of(uri)).await? else { return Ok(None) };
        off_thread(move || answer(&snapshot)).await
    }

    /// As [`Self::read`], for an answer that draws on the files that share names with this one.
    async fn read_related<T: Send + 'static>(
        &self,
        at: TextDocumentPositionParams,
        purpose: Purpose,
        answer: impl FnOnce(&navigation::Query<'_>) -> Result<Option<T>> + Send + 'static,
    ) -> Result<Option<T>> {
        let (checker, path) = (&self.session().checker, path_of(&at.text_document.uri));
        let (snapshot, related) = tokio::try_join!(checker.snapshot(path.clone()), checker.related_files(path))?;
        let Some(snapshot) = snapshot else { return Ok(None) };
        off_thread(move || {
            let files = navigation::files(&snapshot, related, at.position, purpose)?;
            answer(&navigation::Query::new(&snapshot, &files, at.position))
        })
        .await?
    }

    /// Does work that can be cancelled, on a file once it is compiled. With a title, it shows the progress of its search.
    async fn work<T: Send + 'static>(
        &self,
        path: PathBuf,
        title: Option<String>,
        work: impl FnOnce(&Snapshot, &Arc<Monitor>) -> std::result::Result<T, ide::Error> + Send + 'static,
    ) -> Result<Option<T>> {
        let Session { checker, client, tasks, .. } = self.session();
        let Some(snapshot) = checker.compiled_snapshot(path).await? else { return Ok(None) };
        let mut task = tasks.start();
        if let Some(title) = title {
            let progress = Progress::start(client, title, task.search_status());
            task = task.with_progress(progress);
        }
        task.run(move |monitor| work(&snapshot, monitor)).await.map(Some)
    }

    /// Passes on the client's news of the disk. A URI that does not parse is left out.
    fn report<'a>(&self, event: ClientEvent, uris: impl Iterator<Item = &'a str>) {
        let paths = uris.filter_map(|uri| Some(path_of(&uri.parse().ok()?))).collect();
        self.session().checker.send(Message::Reported(event, paths));
    }

    fn configure(&self, values: &Value) {
        let (overrides, wrong) = settings::read(values);
        self.session().checker.send(Message::Configured(overrides));
        if !wrong.is_empty() {
            let rpc = self.rpc.clone();
            tokio::spawn(async move {
                rpc.show_message(MessageType::WARNING, format!("levelsmith: {}", wrong.join("; "))).await
            });
        }
    }

    pub async fn path(&self, target: Target) -> Result<Option<PathResult>> {
        self.read(&target.uri.clone(), move |snapshot| board::path(snapshot, &target)).await
    }

    pub async fn board(&self, params: BoardParams) -> Result<Option<BoardResult>> {
        let (checker, path) = (&self.session().checker, path_of(&params.target.uri));
        let (snapshot, rules) =
            tokio::try_join!(checker.compiled_snapshot(path.clone()), checker.rules_beside(path.clone()))?;
        let Some(snapshot) = snapshot else { return Ok(None) };
        if let Ok(level) = snapshot.level(&params.target) {
            checker.send(Message::Drawn(path, level.index));
        }
        off_thread(move || board::board(&snapshot, &params, rules.as_deref())).await
    }

    pub async fn levels(&self, params: LevelsParams) -> Result<Option<LevelsResult>> {
        let Some(snapshot) = self.session().checker.compiled_snapshot(path_of(&params.uri)).await? else {
            return Ok(None);
        };
        off_thread(move || board::levels(&snapshot, &params)).await
    }

    pub async fn play(&self, params: PlayParams) -> Result<Option<Versioned<PlayState>>> {
        let last_run = self.session().last_run.clone();
        self.work(path_of(&params.target.uri), None, move |snapshot, monitor| {
            board::play(snapshot, &params, &last_run, monitor)
        })
        .await
    }

    pub async fn trace(&self, params: TraceParams) -> Result<Option<Versioned<TraceView>>> {
        self.work(path_of(&params.target.uri), None, move |snapshot, monitor| {
            debugger::trace(snapshot, &params, monitor)
        })
        .await
    }

    pub async fn why(&self, params: WhyParams) -> Result<Option<Versioned<WhyResult>>> {
        self.work(path_of(&params.target.uri), None, move |snapshot, monitor| debugger::why(snapshot, &params, monitor))
            .await
    }

    pub async fn who(&self, params: WhoParams) -> Result<Option<Versioned<LastChange>>> {
        self.work(path_of(&params.target.uri), None, move |snapshot, monitor| debugger::who(snapshot, &params, monitor))
            .await
    }

    pub async fn fire(&self, params: FireParams) -> Result<Option<Versioned<FireAnswer>>> {
        let title = Some(format!("Looking for a play that fires line {}", params.request.line));
        self.work(path_of(&params.target.uri), title, move |snapshot, monitor| {
            debugger::fire(snapshot, &params, monitor)
        })
        .await
    }

    pub async fn edit(&self, params: EditParams) -> Result<Option<WorkspaceEdit>> {
        let edit = self
            .work(path_of(&params.target.uri), None, move |snapshot, monitor| board::edit(snapshot, &params, monitor));
        Ok(edit.await?.flatten())
    }

    pub async fn suggest(&self, params: SuggestParams) -> Result<Option<SuggestResult>> {
        suggest::request(self.session(), params).await
    }

    pub async fn focus(&self, target: Target) {
        let by_number = target.level.and_then(|number| number.checked_sub(1)).map(Pick::Level);
        if let Some(pick) = by_number.or(target.position.map(Pick::Cursor)) {
            self.session().checker.send(Message::Focused(path_of(&target.uri), pick));
        }
    }

    pub async fn cancel_progress(&self, params: WorkDoneProgressCancelParams) {
        self.session().tasks.stop(&params.token);
        self.session().checker.send(Message::ProgressCancelled(params.token));
    }

    /// Lets a test see that a panic costs one request and no more.
    #[cfg(debug_assertions)]
    pub async fn panic(&self) -> Result<()> {
        panic!("a test asked for this panic")
    }

    #[cfg(debug_assertions)]
    pub async fn panic_in_next_check(&self) {
        self.session().checker.send(Message::PanicInNextCheck);
    }
}

pub async fn off_thread<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
    tokio::task::spawn_blocking(work).await.map_err(|_| Error::internal_error())
}

impl LanguageServer for Server {
    async fn initialize(&self, params: InitializeParams) -> Result<InitializeResult> {
        let capabilities = ClientCapabilities::of(params.capabilities.experimental.unwrap_or_default());
        if let Some(id) = params.process_id {
            self.parent.watch_if_visible(id);
        }
        let client = ClientHandle {
            rpc: self.rpc.clone(),
            capabilities,
            documents: Arc::default(),
            output: self.output.clone(),
            runtime: tokio::runtime::Handle::current(),
        };
        #[expect(deprecated, reason = "older clients name no folders")]
        let roots = match params.workspace_folders {
            Some(folders) => folders.into_iter().map(|folder| folder.uri).collect(),
            None => Vec::from_iter(params.root_uri),
        };
        self.session.get_or_init(|| Session {
            checker: Checker::start(client.clone()),
            tasks: RequestTasks::default(),
            edit_queue: EditQueue::default(),
            last_run: Arc::default(),
            recent: Mutex::default(),
            client,
            roots,
        });
        self.configure(&params.initialization_options.unwrap_or_default());
        let info = ServerInfo { name: "levelsmith".to_owned(), version: Some(env!("CARGO_PKG_VERSION").to_owned()) };
        Ok(InitializeResult { capabilities: capabilities.offer(), server_info: Some(info), ..Default::default() })
    }

    async fn initialized(&self, _: InitializedParams) {
        let session = self.session();
        session
            .checker
            .send(Message::RootsChanged { added: session.roots.iter().map(path_of).collect(), removed: Vec::new() });
        file_events::register(&session.client);
    }

    async fn shutdown(&self) -> Result<()> {
        Ok(())
    }

    async fn did_change_configuration(&self, params: DidChangeConfigurationParams) {
        // A client may send nothing, or another server's section, and neither must undo the settings that we have.
        if settings::are_ours(&params.settings) {
            self.configure(&params.settings);
        }
    }

    async fn did_change_workspace_folders(&self, params: DidChangeWorkspaceFoldersParams) {
        let paths = |folders: Vec<WorkspaceFolder>| folders.iter().map(|folder| path_of(&folder.uri)).collect();
        self.session()
            .checker
            .send(Message::RootsChanged { added: paths(params.event.added), removed: paths(params.event.removed) });
    }

    async fn did_open(&self, params: DidOpenTextDocumentParams) {
        let TextDocumentItem { uri, version, text, .. } = params.text_document;
        let (session, path) = (self.session(), path_of(&uri));
        session.visit(&uri, None);
        let document = OpenDocument { uri, version, text: text.into() };
        session.client.documents.open(path.clone(), document.clone());
        session.checker.send(Message::Edited(path, document));
    }

    async fn did_change(&self, params: DidChangeTextDocumentParams) {
        let (Session { client, checker, .. }, path) = (self.session(), path_of(&params.text_document.uri));
        self.session().visit(
            &params.text_document.uri,
            params.content_changes.last().and_then(|change| Some(change.range?.start)),
        );
        let changed = client.documents.change(
            &path,
            params.text_document.version,
            &params.content_changes,
            client.capabilities.encoding,
        );
        if let Some(document) = changed {
            checker.send(Message::Edited(path, document));
        }
    }

    async fn did_close(&self, params: DidCloseTextDocumentParams) {
        let (session, path) = (self.session(), path_of(&params.text_document.uri));
        session.client.documents.close(&path);
        session.last_run.forget();
        session.checker.send(Message::Closed(path));
    }

    async fn did_save(&self, params: DidSaveTextDocumentParams) {
        self.report(ClientEvent::Saved, std::iter::once(params.text_document.uri.as_str()));
    }

    async fn did_change_watched_files(&self, params: DidChangeWatchedFilesParams) {
        let (changed, others): (Vec<_>, _) =
            params.changes.iter().partition(|file| file.typ == FileChangeType::CHANGED);
        self.report(ClientEvent::Changed, changed.iter().map(|file| file.uri.as_str()));
        self.report(ClientEvent::CreatedOrDeleted, others.iter().map(|file| file.uri.as_str()));
    }

    async fn did_create_files(&self, params: CreateFilesParams) {
        self.report(ClientEvent::CreatedOrDeleted, params.files.iter().map(|file| file.uri.as_str()));
    }

    async fn did_rename_files(&self, params: RenameFilesParams) {
        let uris = params.files.iter().flat_map(|file| [file.old_uri.as_str(), file.new_uri.as_str()]);
        self.report(ClientEvent::CreatedOrDeleted, uris);
    }

    async fn did_delete_files(&self, params: DeleteFilesParams) {
        self.report(ClientEvent::CreatedOrDeleted, params.files.iter().map(|file| file.uri.as_str()));
    }

    async fn hover(&self, params: HoverParams) -> Result<Option<Hover>> {
        let TextDocumentPositionParams { text_document, position } = params.text_document_position_params;
        self.session().visit(&text_document.uri, Some(position));
        self.read(&text_document.uri, move |snapshot| features::hover(snapshot, position)).await
    }

    async fn code_lens(&self, params: CodeLensParams) -> Result<Option<Vec<CodeLens>>> {
        self.read(&params.text_document.uri, |snapshot| Some(features::lenses(snapshot))).await
    }

    async fn code_action(&self, params: CodeActionParams) -> Result<Option<CodeActionResponse>> {
        let session = self.session();
        session.visit(&params.text_document.uri, Some(params.range.start));
        let Some(snapshot) = session.checker.snapshot(path_of(&params.text_document.uri)).await? else {
            return Ok(None);
        };
        let title = "Looking for fixes".to_owned();
        let task = session.tasks.start().with_progress(Progress::start(&session.client, title, String::new));
        task.run(move |monitor| Ok(Some(features::actions(&snapshot, &params, monitor)))).await
    }

    async fn completion(&self, params: CompletionParams) -> Result<Option<CompletionResponse>> {
        let TextDocumentPositionParams { text_document, position } = params.text_document_position;
        let is_unasked =
            params.context.is_some_and(|context| context.trigger_kind == CompletionTriggerKind::TRIGGER_CHARACTER);
        self.read(&text_document.uri, move |snapshot| {
            Some(authoring::completions(snapshot, position, is_unasked).into())
        })
        .await
    }

    async fn semantic_tokens_full(&self, params: SemanticTokensParams) -> Result<Option<SemanticTokensResult>> {
        self.read(&params.text_document.uri, |snapshot| Some(tokens::tokens(snapshot).into())).await
    }

    async fn inlay_hint(&self, params: InlayHintParams) -> Result<Option<Vec<InlayHint>>> {
        self.read(&params.text_document.uri, move |snapshot| Some(authoring::hints(snapshot, params.range))).await
    }

    async fn document_highlight(&self, params: DocumentHighlightParams) -> Result<Option<Vec<DocumentHighlight>>> {
        let TextDocumentPositionParams { text_document, position } = params.text_document_position_params;
        self.read(&text_document.uri, move |snapshot| Some(authoring::highlights(snapshot, position))).await
    }

    async fn document_color(&self, params: DocumentColorParams) -> Result<Vec<ColorInformation>> {
        self.read(&params.text_document.uri, |snapshot| Some(authoring::colours(snapshot)))
            .await
            .map(Option::unwrap_or_default)
    }

    async fn color_presentation(&self, params: ColorPresentationParams) -> Result<Vec<ColorPresentation>> {
        let text = move |_: &Snapshot| Some(authoring::colour_text(params.color));
        self.read(&params.text_document.uri, text).await.map(Vec::from_iter)
    }

    async fn folding_range(&self, params: FoldingRangeParams) -> Result<Option<Vec<FoldingRange>>> {
        self.read(&params.text_document.uri, |snapshot| Some(outline::folds(snapshot))).await
    }

    async fn formatting(&self, params: DocumentFormattingParams) -> Result<Option<Vec<TextEdit>>> {
        self.read(&params.text_document.uri, authoring::formatting).await
    }

    async fn goto_definition(&self, params: GotoDefinitionParams) -> Result<Option<GotoDefinitionResponse>> {
        self.read_related(params.text_document_position_params, Purpose::Lookup, |query| Ok(query.definition())).await
    }

    async fn references(&self, params: ReferenceParams) -> Result<Option<Vec<Location>>> {
        self.read_related(params.text_document_position, Purpose::References, move |query| {
            Ok(query.references(params.context.include_declaration))
        })
        .await
    }

    async fn prepare_rename(&self, params: TextDocumentPositionParams) -> Result<Option<PrepareRenameResponse>> {
        self.read_related(params, Purpose::Lookup, |query| Ok(query.prepare_rename())).await
    }

    async fn rename(&self, params: RenameParams) -> Result<Option<WorkspaceEdit>> {
        self.read_related(params.text_document_position, Purpose::Rename, move |query| query.rename(&params.new_name))
            .await
    }

    async fn document_symbol(&self, params: DocumentSymbolParams) -> Result<Option<DocumentSymbolResponse>> {
        self.read(&params.text_document.uri, |snapshot| Some(outline::document_symbols(snapshot))).await
    }

    async fn symbol(&self, params: WorkspaceSymbolParams) -> Result<Option<WorkspaceSymbolResponse>> {
        let files = self.session().checker.symbols().await?;
        let client = self.session().client.clone();
        off_thread(move || Some(outline::workspace_symbols(files, &params.query, &client).into())).await
    }

    async fn execute_command(&self, params: ExecuteCommandParams) -> Result<Option<Value>> {
        commands::execute(self.session(), params).await.map(|()| None)
    }
}
