//! Times, as the engine's log writes them.

use std::time::SystemTime;

/// Serializes as `2027.01.02-15.04.05`, in UTC.
#[derive(Clone, Copy, Debug, PartialEq, Eq, schemars::JsonSchema)]
#[schemars(inline)]
pub struct Timestamp(#[schemars(with = "String")] SystemTime);

impl Timestamp {
    pub fn now() -> Self {
        Self(SystemTime::now())
    }
}

impl serde::Serialize for Timestamp {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let time = jiff::Timestamp::try_from(self.0).unwrap_or_default();
        serializer.collect_str(&time.strftime("%Y.%m.%d-%H.%M.%S"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_like_the_engines_log() {
        let time =
            Timestamp(SystemTime::UNIX_EPOCH + std::time::Duration::from_secs(1_000_000_000));
        assert_eq!(serde_json::json!(time), "2001.09.09-01.46.40");
    }
}
