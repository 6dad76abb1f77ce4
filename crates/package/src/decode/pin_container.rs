//! The container of a pin's type, which pins and the `EdGraphPinType` struct save alike.

use super::Decoder;
use crate::error::Parse;
use crate::version;

pub(crate) enum PinContainer<T> {
    None,
    Array,
    Set,
    Map(T),
}

impl Decoder<'_> {
    /// Reads the container, and a map's value type with `value_type`.
    #[inline]
    pub(crate) fn pin_container<T>(
        &mut self,
        value_type: impl FnOnce(&mut Self) -> Parse<T>,
    ) -> Parse<PinContainer<T>> {
        if self.has(version::PIN_CONTAINER_BYTE) {
            return match self.u8()? {
                0 => Ok(PinContainer::None),
                1 => Ok(PinContainer::Array),
                2 => Ok(PinContainer::Set),
                3 => value_type(self).map(PinContainer::Map),
                _ => Err(self.fault("a pin's container is not known")),
            };
        }
        let mut container = PinContainer::None;
        if self.has(version::PIN_SETS_AND_MAPS) {
            if self.bool()? {
                container = PinContainer::Map(value_type(self)?);
            }
            if self.bool()? {
                container = PinContainer::Set;
            }
        }
        Ok(if self.bool()? { PinContainer::Array } else { container })
    }
}
