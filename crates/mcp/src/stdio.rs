//! MCP on standard input and output.

use std::io;

use gantry_runtime::Settings;
use rmcp::ServiceExt;
use rmcp::service::ServerInitializeError;
use rmcp::transport::async_rw::AsyncRwTransport;
use rmcp::transport::io::stdio_pipes;
use tokio_util::io::InspectReader;

use crate::Backend;
use crate::handler::Handler;

/// Serves one client until it closes standard input.
pub async fn serve_stdio(backend: impl Backend) -> io::Result<()> {
    let (handler, (input, output)) = (Handler::new(backend), stdio_pipes());
    let input_closed = handler.input_closed.clone();
    let input = InspectReader::new(input, move |bytes| {
        if bytes.is_empty() {
            input_closed.cancel();
        }
    });
    let transport = AsyncRwTransport::new_server(input, output)
        .with_max_line_length(Settings::default().max_request_bytes);
    match handler.serve(transport).await {
        Ok(service) => Ok(service.waiting().await.map(drop)?),
        Err(ServerInitializeError::ConnectionClosed(_)) => Ok(()),
        Err(error) => Err(io::Error::other(error)),
    }
}
