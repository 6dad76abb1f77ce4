//! The sessions of the `initialize` revisions. One holds a tag and its running calls, and nothing
//! of the calls that are over; rmcp's own keep a task and a stream history each.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use rmcp::model::RequestId;
use tokio::time::Instant;
use tokio_util::sync::CancellationToken;
use uuid::Uuid;

const MAX_SESSIONS: usize = 1024;
/// Long, since a session costs little and some clients do not open another by themselves.
const MAX_IDLE: Duration = Duration::from_secs(24 * 60 * 60);

/// Each with the time of its last use.
#[derive(Default)]
pub(super) struct Sessions(Mutex<HashMap<Uuid, (Instant, Arc<Session>)>>);

pub(super) struct Session {
    id: Uuid,
    /// A client that was tagged when it opened the session stays so.
    pub(super) tag: Option<Arc<str>>,
    ended: CancellationToken,
    running: Mutex<HashMap<RequestId, CancellationToken>>,
}

/// A call that its session can cancel, for as long as this lives.
pub(super) struct Running {
    session: Arc<Session>,
    id: RequestId,
    pub(super) cancelled: CancellationToken,
}

impl Sessions {
    /// If there are too many, the least recently used one makes room. Its calls run on.
    pub(super) fn open(&self, tag: Option<Arc<str>>) -> Uuid {
        let mut open = self.0.lock();
        if open.len() >= MAX_SESSIONS
            && let Some(oldest) = open.iter().min_by_key(|(_, (used, _))| *used).map(|(id, _)| *id)
        {
            open.remove(&oldest);
        }
        let id = Uuid::new_v4();
        let session =
            Session { id, tag, ended: CancellationToken::new(), running: Mutex::default() };
        open.insert(id, (Instant::now(), Arc::new(session)));
        id
    }

    pub(super) fn find(&self, id: &[u8]) -> Option<Arc<Session>> {
        let (id, mut open) = (Uuid::try_parse_ascii(id).ok()?, self.0.lock());
        let (_, session) = open.remove(&id).filter(|(used, _)| used.elapsed() <= MAX_IDLE)?;
        open.insert(id, (Instant::now(), session.clone()));
        Some(session)
    }

    /// Cancels its calls too.
    pub(super) fn end(&self, session: &Session) {
        self.0.lock().remove(&session.id);
        session.ended.cancel();
    }
}

impl Session {
    pub(super) fn start(self: Arc<Self>, id: RequestId) -> Running {
        let cancelled = self.ended.child_token();
        self.running.lock().insert(id.clone(), cancelled.clone());
        Running { session: self, id, cancelled }
    }

    pub(super) fn cancel(&self, id: &RequestId) {
        if let Some(call) = self.running.lock().get(id) {
            call.cancel();
        }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.session.running.lock().remove(&self.id);
    }
}

#[cfg(test)]
mod tests {
    use tokio::time::advance;

    use super::*;

    fn find(sessions: &Sessions, id: Uuid) -> Option<Arc<Session>> {
        sessions.find(id.to_string().as_bytes())
    }

    #[tokio::test(start_paused = true)]
    async fn the_least_recently_used_session_makes_room() {
        let sessions = Sessions::default();
        let (busy, idle) = (sessions.open(None), sessions.open(None));
        for _ in 0..MAX_SESSIONS {
            advance(Duration::from_secs(1)).await;
            assert!(find(&sessions, busy).is_some());
            sessions.open(None);
        }
        assert!(find(&sessions, idle).is_none());
        assert_eq!(sessions.0.lock().len(), MAX_SESSIONS);
    }

    #[tokio::test(start_paused = true)]
    async fn a_session_lasts_while_it_is_used() {
        let sessions = Sessions::default();
        let id = sessions.open(None);
        for _ in 0..2 {
            advance(MAX_IDLE).await;
            assert!(find(&sessions, id).is_some());
        }
        advance(MAX_IDLE * 2).await;
        assert!(find(&sessions, id).is_none());
    }

    #[test]
    fn a_session_keeps_nothing_of_a_finished_call() {
        let sessions = Sessions::default();
        let session = find(&sessions, sessions.open(None)).unwrap();
        drop(session.clone().start(RequestId::Number(1)));
        assert!(session.running.lock().is_empty());
    }
}
