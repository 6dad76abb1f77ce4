//! Reads a request's body within the limits of size, memory and time.

use gantry_rpc::{Budget, Lease};
use gantry_runtime::Settings;
use http_body_util::BodyExt;
use hyper::body::{Body, Bytes, Incoming};
use tokio::time::{Instant, timeout_at};

use super::{Refusal, SLOW_GRACE};

/// Holds only the bytes that have arrived, whatever length the request declares.
pub(super) async fn read(
    mut body: Incoming,
    settings: &Settings,
    budget: &Budget,
) -> Result<(Bytes, Lease), Refusal> {
    let (mut bytes, mut lease) = (Vec::new(), budget.lease());
    let deadline = Instant::now() + settings.stall_timeout * SLOW_GRACE;
    loop {
        let at_least = body.size_hint().lower().saturating_add(bytes.len() as u64);
        if at_least > settings.max_request_bytes as u64 {
            return Err(Refusal::too_large(settings.max_request_bytes));
        }
        let patience = deadline.min(Instant::now() + settings.stall_timeout);
        let frame = match timeout_at(patience, body.frame()).await {
            Ok(Some(Ok(frame))) => frame,
            Ok(None) => return Ok((bytes.into(), lease)),
            Ok(Some(Err(error))) => return Err(Refusal::broken_body(&error)),
            Err(_) => return Err(Refusal::too_slow()),
        };
        if let Some(data) = frame.data_ref() {
            lease.resize(bytes.len() + data.len()).map_err(Refusal::over_budget)?;
            bytes.extend_from_slice(data);
        }
    }
}
