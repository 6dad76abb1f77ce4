//! The newest editor events.

use std::sync::Arc;

use gantry_engine::{Event, EventSink, Json};
use schemars::JsonSchema;
use serde::Serialize;

use crate::Timestamp;
use crate::ring::{Page, Ring};

const CAPACITY: usize = 4096;

#[derive(Debug, Serialize, JsonSchema)]
pub struct EventRecord {
    pub seq: u64,
    pub event: &'static str,
    pub ts: Timestamp,
    #[schemars(with = "Json")]
    pub data: Event,
}

pub struct Events(Arc<Ring<EventRecord>>);

impl Events {
    pub(crate) fn new() -> Self {
        // Events are small, so their count is limit enough.
        Self(Arc::new(Ring::new(CAPACITY, usize::MAX)))
    }

    pub(crate) fn sink(&self) -> EventSink {
        let ring = self.0.clone();
        Arc::new(move |data| {
            ring.push(0, |seq| EventRecord { seq, event: data.kind(), ts: Timestamp::now(), data });
        })
    }

    /// The number of the oldest event held.
    pub fn first(&self) -> Option<u64> {
        (self.0.next() > 0).then(|| self.0.first())
    }

    /// The first `limit` wanted events from `since` on, or from the oldest.
    pub fn read(
        &self,
        since: Option<u64>,
        limit: usize,
        wanted: impl Fn(&EventRecord) -> bool,
    ) -> Page<EventRecord> {
        self.0.page(since.unwrap_or_else(|| self.0.first()), limit, wanted)
    }
}
