//! Answers MCP requests, whatever the transport and the revision.

use std::pin::pin;
use std::sync::Arc;

use gantry_runtime::{Caller, Progress};
use rmcp::model::{
    CallToolRequestParams, CallToolResponse, DiscoverResult, ErrorCode, Implementation,
    InitializeRequestParams, InitializeResult, ListToolsResult, PaginatedRequestParams,
    ProgressNotificationParam, ProgressToken, ServerCapabilities, ServerConfig, SubscriptionFilter,
};
use rmcp::service::{NotificationContext, RequestContext, SubscriptionContext};
use rmcp::{ErrorData, Peer, RoleServer, ServerHandler};
use tokio::sync::watch;
use tokio_util::sync::CancellationToken;

use crate::http::Visit;
use crate::{Backend, content};

/// MCP has no code for this, so it is the Language Server Protocol's.
const CANCELLED: ErrorCode = ErrorCode(-32800);

#[derive(Clone)]
pub(crate) struct Handler<B> {
    pub(crate) backend: B,
    /// The client will send no more, so its subscriptions are over.
    pub(crate) input_closed: CancellationToken,
}

impl<B: Backend> Handler<B> {
    pub(crate) fn new(backend: B) -> Self {
        Self { backend, input_closed: CancellationToken::new() }
    }
}

impl<B: Backend> ServerHandler for Handler<B> {
    fn get_info(&self) -> ServerConfig {
        let tools = ServerCapabilities::builder().enable_tools();
        let capabilities = match self.backend.changes() {
            Some(_) => tools.enable_tool_list_changed().build(),
            None => tools.build(),
        };
        ServerConfig::new(capabilities)
            .with_server_info(Implementation::new("gantry", env!("CARGO_PKG_VERSION")))
    }

    async fn initialize(
        &self,
        request: InitializeRequestParams,
        _: RequestContext<RoleServer>,
    ) -> Result<InitializeResult, ErrorData> {
        let result = self.negotiate_initialize(&request)?;
        Ok(result.with_instructions(self.backend.listing().await.instructions))
    }

    async fn discover(&self, _: RequestContext<RoleServer>) -> Result<DiscoverResult, ErrorData> {
        let info = self.get_info().with_instructions(self.backend.listing().await.instructions);
        Ok(DiscoverResult::from_server_info(self.supported_protocol_versions().into_owned(), info))
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        let tools = self.backend.listing().await.tools;
        Ok(ListToolsResult::with_all_items(tools.into_iter().map(content::tool).collect()))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let visit = Visit::of(&context.extensions);
        let mut caller = visit.map(|visit| visit.caller.clone()).unwrap_or_default();
        let cancelled = visit.and_then(Visit::cancellation).unwrap_or(&context.ct);
        let token = context.meta.get_progress_token();
        let relay = token.map(|token| relay_progress(&mut caller, token, &context.peer));
        let call = self.backend.call(&request.name, request.arguments.unwrap_or_default(), caller);
        let call = async {
            let mut call = pin!(call);
            let Some(relay) = relay else { return call.await };
            tokio::select! {
                biased;
                outcome = &mut call => outcome,
                () = relay => call.await,
            }
        };
        match cancelled.run_until_cancelled(call).await {
            Some(outcome) => Ok(content::result(outcome).into()),
            None => Err(ErrorData::new(CANCELLED, "the call was cancelled", None)),
        }
    }

    /// In the `initialize` revisions a client hears of changes without asking.
    async fn on_initialized(&self, context: NotificationContext<RoleServer>) {
        let Some(mut changes) = self.backend.changes() else { return };
        while changes.changed().await.is_ok()
            && context.peer.notify_tool_list_changed().await.is_ok()
        {}
    }

    fn accepted_subscription_filter(&self, _: &SubscriptionFilter) -> Option<SubscriptionFilter> {
        self.backend.changes().map(|_| SubscriptionFilter::builder().tools_list_changed().build())
    }

    async fn listen(&self, context: SubscriptionContext) -> Result<(), ErrorData> {
        let Some(mut changes) = self.backend.changes() else { return Ok(()) };
        loop {
            tokio::select! {
                // The sink holds back what the client did not subscribe to.
                Ok(()) = changes.changed() => drop(context.sink().notify_tool_list_changed().await),
                () = context.cancelled() => return Ok(()),
                () = self.input_closed.cancelled() => return Ok(()),
            }
        }
    }
}

/// Gives the future that sends the caller's progress on. A slow client gets only the latest.
fn relay_progress<'a>(
    caller: &mut Caller,
    token: ProgressToken,
    peer: &'a Peer<RoleServer>,
) -> impl Future<Output = ()> + use<'a> {
    let (latest, mut reports) = watch::channel(None);
    caller.on_progress = Some(Arc::new(move |report: Progress| {
        // MCP's progress must rise, and a tool's starts again with each of its phases.
        latest.send_if_modified(|last: &mut Option<Progress>| {
            let rises = last.is_none_or(|last| report.done > last.done);
            *last = if rises { Some(report) } else { *last };
            rises
        });
    }));
    async move {
        while reports.changed().await.is_ok() {
            let Some(Progress { done, total }) = *reports.borrow_and_update() else { continue };
            let report = ProgressNotificationParam::new(token.clone(), done as f64);
            if peer.notify_progress(report.with_total(total as f64)).await.is_err() {
                return;
            }
        }
    }
}
