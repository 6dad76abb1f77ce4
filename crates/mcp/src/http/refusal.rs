//! The requests that never reach rmcp, and what their senders are told.

use gantry_engine::Error;
use gantry_rpc::{Admission, Fault};
use http_body_util::{BodyExt, Full};
use hyper::StatusCode;
use hyper::header::{ALLOW, CONNECTION, CONTENT_TYPE, WWW_AUTHENTICATE};
use serde_json::json;

use super::Response;

pub(super) struct Refusal(StatusCode, Error);

impl Refusal {
    pub(super) fn forbidden(detail: &str) -> Self {
        Self(StatusCode::FORBIDDEN, Error::new("not_admitted", detail))
    }

    pub(super) fn not_admitted() -> Self {
        Self(StatusCode::UNAUTHORIZED, Admission::refusal())
    }

    pub(super) fn wrong_path(url: &str) -> Self {
        Self(StatusCode::NOT_FOUND, Error::new("not_found", format!("the MCP server is at {url}")))
    }

    pub(super) fn wrong_method() -> Self {
        let detail = "MCP messages are sent with POST, and a session is ended with DELETE";
        Self(StatusCode::METHOD_NOT_ALLOWED, Error::new("invalid_request", detail))
    }

    pub(super) fn unknown_session() -> Self {
        let error =
            Error::new("session_not_found", "the session has ended, or the editor restarted");
        Self(StatusCode::NOT_FOUND, error.hint("Send `initialize` again."))
    }

    pub(super) fn too_large(max_bytes: usize) -> Self {
        let detail = format!("the request is over the limit of {} MiB", max_bytes >> 20);
        let error =
            Error::new("request_too_large", detail).hint("Split it, or raise MaxRequestMiB.");
        Self(StatusCode::PAYLOAD_TOO_LARGE, error)
    }

    pub(super) fn over_budget(error: Error) -> Self {
        match error.code {
            "server_busy" => Self(StatusCode::SERVICE_UNAVAILABLE, error),
            _ => Self(StatusCode::PAYLOAD_TOO_LARGE, error),
        }
    }

    pub(super) fn too_slow() -> Self {
        let error = Error::new("request_timeout", "the request's body did not arrive in time");
        Self(StatusCode::REQUEST_TIMEOUT, error)
    }

    pub(super) fn broken_body(error: &hyper::Error) -> Self {
        Self(StatusCode::BAD_REQUEST, Error::new("invalid_request", error.to_string()))
    }

    /// It closes the connection, so that one who is refused cannot keep a place.
    pub(super) fn into_response(self) -> Response {
        let Self(status, error) = self;
        let response = hyper::Response::builder()
            .status(status)
            .header(CONTENT_TYPE, "application/json")
            .header(CONNECTION, "close");
        let response = match status {
            StatusCode::UNAUTHORIZED => response.header(WWW_AUTHENTICATE, "Bearer"),
            StatusCode::METHOD_NOT_ALLOWED => response.header(ALLOW, "POST, DELETE"),
            _ => response,
        };
        let body = json!({ "jsonrpc": "2.0", "error": Fault::of_request(error) });
        response.body(Full::from(body.to_string()).boxed()).expect("the headers are constants")
    }
}
