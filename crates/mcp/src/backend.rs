//! Where the handler gets its answers.

use std::sync::Arc;

use gantry_rpc::Fault;
use gantry_runtime::{Arguments, Caller, Listing, Runtime};
use tokio::sync::watch;

pub trait Backend: Clone + Send + Sync + 'static {
    fn listing(&self) -> impl Future<Output = Listing> + Send;

    /// The result as JSON text, paged to the size that the project sets. Dropping the future
    /// cancels the call.
    fn call(
        &self,
        tool: &str,
        arguments: Arguments,
        caller: Caller,
    ) -> impl Future<Output = Result<String, Fault>> + Send;

    /// Signals each later change to the listed tools, if this backend looks out for them.
    fn changes(&self) -> Option<watch::Receiver<()>> {
        None
    }
}

impl Backend for Arc<Runtime> {
    async fn listing(&self) -> Listing {
        Runtime::listing(self).await
    }

    async fn call(
        &self,
        tool: &str,
        arguments: Arguments,
        caller: Caller,
    ) -> Result<String, Fault> {
        let caller = Caller { max_reply_chars: Some(self.settings.max_reply_chars), ..caller };
        let reply = Runtime::call(self, tool, arguments, &caller).await;
        reply.and_then(|reply| reply.to_text()).map_err(|error| Fault::of_tool(tool, error))
    }
}
