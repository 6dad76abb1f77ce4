//! One client's connection: frames in, calls started, replies out.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use bytes::BytesMut;
use futures_util::future::{BoxFuture, ready};
use futures_util::stream::FuturesUnordered;
use futures_util::{FutureExt, StreamExt};
use gantry_engine::{Error, Json};
use gantry_runtime::{Caller, Runtime};
use tokio::io::AsyncWriteExt;
use tokio::net::TcpStream;
use tokio::net::tcp::{ReadHalf, WriteHalf};
use tokio::sync::mpsc;
use tokio::task::block_in_place;
use tokio::time::timeout;
use uuid::Uuid;

use crate::frame::{self, Broken, FrameReader};
use crate::message::{self, Request, Response};
use crate::session::Session;
use crate::{Admission, Budget, Fault};

/// Past this many unanswered calls, the connection is not read. Also the largest batch.
const MAX_IN_FLIGHT: usize = 1024;
const MAX_BATCH_REPLY_BYTES: usize = 256 << 20;
/// Replies that are ready together go out in writes of about this size.
const WRITE_SIZE: usize = 64 << 10;
/// Parsing more than this would hold up the other connections of a worker thread.
const LARGE_BODY: usize = 256 << 10;
/// How many stall timeouts a client may leave its replies unread.
const READER_GRACE: u32 = 6;
/// Closing with input unread resets the connection, and the client would lose the last reply.
const DRAIN_TIME: Duration = Duration::from_secs(2);
/// What a connection that is not yet admitted may send, and how soon it must.
const HELLO_BYTES: usize = 4096;
const HELLO_TIME: Duration = Duration::from_secs(5);

/// What every connection to the TCP port shares.
pub struct Endpoint {
    pub runtime: Arc<Runtime>,
    pub budget: Budget,
    pub admission: Admission,
    pub instance: Uuid,
    /// Told to whoever speaks HTTP here.
    pub mcp_url: String,
}

/// The answer to one frame.
struct Answer {
    calls: usize,
    body: Body,
}

enum Body {
    Nothing,
    One(Response),
    Written(Vec<u8>),
}

impl Endpoint {
    /// Serves a client until it is done. If the connection fails, its calls are cancelled.
    pub async fn serve(&self, mut stream: TcpStream) -> io::Result<()> {
        let (progress, mut reports) = mpsc::channel(16);
        let mut session = Session::new(self, Admission::is_own_user(&stream), progress);
        let (source, mut sink) = stream.split();
        let mut frames = FrameReader::new(source, &self.runtime.settings, &self.budget);
        let (mut answers, mut in_flight) = (FuturesUnordered::new(), 0);
        let (mut out, mut end) = (Vec::new(), None);
        // A client that has only stopped sending still gets its replies.
        while end.is_none() || !answers.is_empty() {
            tokio::select! {
                biased;
                frame = next_frame(&mut frames, session.admitted), if end.is_none() && in_flight < MAX_IN_FLIGHT => {
                    match frame {
                        Ok(Some(body)) => {
                            let (calls, body) = match body.len() {
                                ..LARGE_BODY => self.accept(&body, &mut session),
                                _ => block_in_place(|| self.accept(&body, &mut session)),
                            };
                            in_flight += calls;
                            answers.push(body.map(move |body| Answer { calls, body }));
                            end = (session.refused || !session.admitted).then_some(Ok(()));
                        }
                        Err(Broken::Disconnected) => return Ok(()),
                        ended => (end, session.approver) = (Some(ended.map(drop)), None),
                    }
                }
                Some((id, progress)) = reports.recv() => {
                    frame::append(&mut out, |to| message::write_progress(to, id, progress));
                    self.flush(&mut sink, &mut out, &session.caller).await?;
                }
                mut next = answers.next(), if !answers.is_empty() => {
                    while let Some(answer) = next {
                        in_flight -= answer.calls;
                        answer.body.append_to(&mut out);
                        next = (out.len() < WRITE_SIZE).then(|| answers.next().now_or_never()?).flatten();
                    }
                    self.flush(&mut sink, &mut out, &session.caller).await?;
                }
            }
        }
        match end {
            Some(Err(Broken::Refused(error))) => {
                Body::One(Response::anonymous(Fault::of_request(error))).append_to(&mut out);
            }
            Some(Err(Broken::Http)) => out.extend(self.http_notice().into_bytes()),
            _ => {}
        }
        self.flush(&mut sink, &mut out, &session.caller).await?;
        sink.shutdown().await?;
        let _ =
            timeout(DRAIN_TIME, tokio::io::copy(&mut frames.into_source(), &mut tokio::io::sink()))
                .await;
        Ok(())
    }

    /// Starts the calls of one frame, and says how many there are.
    fn accept(&self, body: &[u8], session: &mut Session<'_>) -> (usize, BoxFuture<'static, Body>) {
        let refuse = |fault| (1, ready(Body::One(Response::anonymous(fault))).boxed());
        let lease = match self.budget.lease_for_tree(body) {
            Ok(lease) => lease,
            Err(error) => return refuse(Fault::of_request(error)),
        };
        match message::parse(body) {
            Err(fault) => refuse(fault),
            Ok(Json::Array(batch)) if !(1..=MAX_IN_FLIGHT).contains(&batch.len()) => refuse(
                Fault::invalid_request(format!("a batch holds 1 to {MAX_IN_FLIGHT} requests")),
            ),
            Ok(Json::Array(batch)) => {
                let calls: Vec<_> = batch.into_iter().map(|json| start(json, session)).collect();
                (calls.len(), join(calls).inspect(|_| drop(lease)).boxed())
            }
            Ok(json) => {
                let body = start(json, session).map(|it| it.map_or(Body::Nothing, Body::One));
                (1, body.inspect(|_| drop(lease)).boxed())
            }
        }
    }

    /// While the client is not reading, none of its calls starts and no more are read.
    async fn flush(
        &self,
        sink: &mut WriteHalf<'_>,
        out: &mut Vec<u8>,
        caller: &Caller,
    ) -> io::Result<()> {
        let mut written = if out.is_empty() { 0 } else { sink.try_write(out).unwrap_or(0) };
        if written < out.len() {
            caller.lane.set_paused(true);
            let patience = self.runtime.settings.stall_timeout * READER_GRACE;
            while written < out.len() {
                written += timeout(patience, sink.write(&out[written..])).await??;
            }
            caller.lane.set_paused(false);
        }
        out.clear();
        out.shrink_to(2 * WRITE_SIZE);
        Ok(())
    }

    fn http_notice(&self) -> String {
        let text = format!(
            "This port speaks framed JSON-RPC, not HTTP. Gantry's MCP server is at {}\n",
            self.mcp_url
        );
        let headers = format!(
            "Content-Type: text/plain\r\nContent-Length: {}\r\nConnection: close",
            text.len()
        );
        format!("HTTP/1.1 400 Bad Request\r\n{headers}\r\n\r\n{text}")
    }
}

impl Body {
    fn append_to(self, out: &mut Vec<u8>) {
        match self {
            Self::Nothing => {}
            Self::One(response) => frame::append(out, |to| response.write(to)),
            Self::Written(body) => frame::append(out, |to| to.extend(body)),
        }
    }
}

async fn next_frame(
    frames: &mut FrameReader<ReadHalf<'_>>,
    admitted: bool,
) -> Result<Option<BytesMut>, Broken> {
    if admitted {
        return frames.next().await;
    }
    let refused = || Err(Broken::Refused(Admission::refusal()));
    let hello = async {
        if frames.peek_length().await? > Some(HELLO_BYTES) {
            refused()
        } else {
            frames.next().await
        }
    };
    timeout(HELLO_TIME, hello).await.unwrap_or_else(|_| refused())
}

fn start(json: Json, session: &mut Session<'_>) -> impl Future<Output = Option<Response>> + use<> {
    let Request { id, call } = Request::from_json(json);
    let call =
        call.map(|(method, arguments)| (session.call(id.as_ref(), &method, arguments), method));
    async move {
        let outcome = match call {
            Ok((reply, method)) => reply.await.map_err(|error| Fault::of_tool(&method, error)),
            Err(fault) => Err(fault),
        };
        Some(Response { id: id?, outcome })
    }
}

/// The replies of a batch, in the order of its requests.
async fn join(calls: Vec<impl Future<Output = Option<Response>>>) -> Body {
    let mut written = vec![None; calls.len()];
    let number =
        |(index, call): (usize, _)| FutureExt::map(call, move |response| (index, response));
    let mut running: FuturesUnordered<_> = calls.into_iter().enumerate().map(number).collect();
    let mut total = 0;
    while let Some((index, response)) = running.next().await {
        let Some(mut response): Option<Response> = response else { continue };
        if total > MAX_BATCH_REPLY_BYTES && response.outcome.is_ok() {
            let detail = "the call succeeded, but the batch's replies are over 256 MiB";
            response.outcome = Err(Fault::of_request(Error::new("reply_too_large", detail)));
        }
        let bytes = written[index].insert(Vec::new());
        response.write(bytes);
        total += bytes.len();
    }
    let written: Vec<Vec<u8>> = written.into_iter().flatten().collect();
    match written.is_empty() {
        true => Body::Nothing,
        false => Body::Written([&b"["[..], &written.join(&b','), b"]"].concat()),
    }
}
