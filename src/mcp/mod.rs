//! The Model Context Protocol server, through which other programs ask the solver. It reads and writes no file.

mod arguments;
mod bound;
mod catalogue;
mod tools;

use std::sync::Arc;

use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, Implementation, ListToolsResult,
    PaginatedRequestParams, ServerCapabilities, ServerConfig,
};
use rmcp::service::{RequestContext, ServerInitializeError};
use rmcp::{ErrorData, RoleServer, ServerHandler, ServiceExt};
use tokio::sync::Semaphore;

use self::catalogue::{Entry, catalogue};
use crate::base::Refusal;
use crate::base::words::quoted;
use crate::search::Monitor;

/// Each call may use the memory cap of a search on every core, so further calls wait for their turn.
const CALLS_AT_ONCE: usize = 4;

const INSTRUCTIONS: &str = "Checks, solves, plays and varies puzzle levels: ice (sliding puzzles), PuzzleScript games, \
    and kitchens of Undercooked. Read get_game_rules, write a level, and pass its text to validate_level. `unsolvable` \
    and `optimal` are proven; anything else is `unknown`.";

/// Serves on standard input and output, until the input ends.
pub fn serve() -> Result<(), Refusal> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build();
    let runtime = runtime.map_err(|error| format!("the server cannot start: {error}"))?;
    let result = runtime.block_on(async {
        let server = Server { catalogue: catalogue(), turns: Arc::new(Semaphore::new(CALLS_AT_ONCE)) };
        match server.serve(rmcp::transport::stdio()).await {
            Ok(running) => running.waiting().await.map(drop).map_err(|error| error.to_string()),
            Err(ServerInitializeError::ConnectionClosed(_)) => Ok(()),
            Err(error) => Err(error.to_string()),
        }
    });
    // Waiting for a search here would let the server outlive its client.
    runtime.shutdown_background();
    result.map_err(|error| format!("the MCP session failed: {error}").into())
}

struct Server {
    catalogue: Vec<Entry>,
    turns: Arc<Semaphore>,
}

impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new("levelsmith", env!("CARGO_PKG_VERSION")))
            .with_instructions(INSTRUCTIONS)
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        Ok(ListToolsResult::with_all_items(self.catalogue.iter().map(|entry| entry.tool.clone()).collect()))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let entry = self.catalogue.iter().find(|entry| entry.tool.name == request.name);
        let unknown = || ErrorData::invalid_params(format!("there is no tool {}", quoted(&request.name)), None);
        let call = entry.ok_or_else(unknown)?.call.clone();
        let monitor = Arc::new(Monitor::default());
        let work = async {
            let turn = self.turns.clone().acquire_owned().await;
            let monitor = monitor.clone();
            tokio::task::spawn_blocking(move || {
                let _turn = turn;
                call(request.arguments.unwrap_or_default(), &monitor)
            })
            .await
        };
        let answer = context.ct.run_until_cancelled(work).await;
        monitor.cancel();
        let failure = |problem: String| CallToolResult::error(vec![ContentBlock::text(problem)]);
        Ok(match answer {
            Some(Ok(Ok(result))) => result,
            Some(Ok(Err(error))) => failure(error.to_string()),
            Some(Err(_)) => failure("levelsmith crashed on this call, which is a bug in levelsmith".to_owned()),
            None => failure(crate::ide::Error::Cancelled.to_string()),
        }
        .into())
    }
}
