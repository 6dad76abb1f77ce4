//! One cap on the memory that requests hold, across all connections.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use gantry_engine::{Error, Result};
use gantry_runtime::Settings;

/// What an element of a parsed JSON tree costs, its key and its container's slack included.
const ELEMENT_BYTES: usize = 160;
/// Requests under this size have headroom of their own, so large ones cannot shut them out.
const SMALL: usize = 256 << 10;
const HEADROOM: usize = 64 << 20;

#[derive(Clone)]
pub struct Budget {
    used: Arc<AtomicUsize>,
    cap: usize,
    max_elements: usize,
}

/// A share of the budget, given back when dropped.
pub struct Lease {
    budget: Budget,
    bytes: usize,
}

impl Budget {
    /// Room for a few requests of the largest size allowed.
    pub fn new(settings: &Settings) -> Self {
        let cap = 4 * settings.max_request_bytes + ELEMENT_BYTES * settings.max_request_elements;
        Self { used: Arc::default(), cap, max_elements: settings.max_request_elements }
    }

    pub fn lease(&self) -> Lease {
        Lease { budget: self.clone(), bytes: 0 }
    }

    /// Reserves what `json` will take as a tree, before it is parsed.
    pub fn lease_for_tree(&self, json: &[u8]) -> Result<Lease> {
        let elements = count_elements(json);
        if elements > self.max_elements {
            let detail = format!("the request has more than {} JSON elements", self.max_elements);
            return Err(Error::new("request_too_large", detail)
                .hint("Split it, or raise MaxRequestElements."));
        }
        let mut lease = self.lease();
        lease.resize(json.len() + elements * ELEMENT_BYTES)?;
        Ok(lease)
    }
}

impl Lease {
    pub fn resize(&mut self, bytes: usize) -> Result<()> {
        let cap = self.budget.cap + if bytes < SMALL { HEADROOM } else { 0 };
        let resized =
            |used: usize| Some(used - self.bytes + bytes).filter(|new| *new <= cap.max(used));
        self.budget.used.fetch_update(Relaxed, Relaxed, resized).map_err(|_| {
            Error::new("server_busy", "requests in progress hold all the memory allowed for them")
                .hint("Send it again when they have been answered.")
        })?;
        self.bytes = bytes;
        Ok(())
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.budget.used.fetch_sub(self.bytes, Relaxed);
    }
}

/// Every value but the first follows a comma or opens a container's list. An empty container counts
/// twice.
fn count_elements(json: &[u8]) -> usize {
    let (mut count, mut in_string, mut escaped) = (1, false, false);
    for byte in json {
        match byte {
            _ if escaped => escaped = false,
            b'\\' => escaped = in_string,
            b'"' => in_string = !in_string,
            b',' | b'[' | b'{' if !in_string => count += 1,
            _ => {}
        }
    }
    count
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_values_and_not_what_strings_hold() {
        assert_eq!(count_elements(br#"{"a": [1, 2], "b,[": "\",{\\", "c": 3}"#), 6);
    }

    #[test]
    fn large_requests_share_a_cap_that_spares_small_ones() {
        let budget = Budget::new(&Settings::default());
        let mut hog = budget.lease();
        hog.resize(budget.cap).unwrap();
        assert_eq!(budget.lease().resize(SMALL).unwrap_err().code, "server_busy");
        assert!(budget.lease_for_tree(b"{}").is_ok());
        drop(hog);
        budget.lease().resize(budget.cap).unwrap();
    }
}
