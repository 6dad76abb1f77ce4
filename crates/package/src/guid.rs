//! The engine's `FGuid`.

use std::fmt;

/// An `FGuid`: its fields `A`, `B`, `C` and `D`. It displays as the engine's 32 hex digits.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Guid(pub [u32; 4]);

impl Guid {
    /// Whether this is the all-zero GUID, which stands for none.
    pub fn is_nil(self) -> bool {
        self.0 == [0; 4]
    }
}

impl fmt::Display for Guid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|part| write!(f, "{part:08X}"))
    }
}

impl fmt::Debug for Guid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
