use std::vec::IntoIter;

use gantry_engine::{
    Error, Graphs, Name, Object, Pin, PinContainer, PinId, PinRef, PinType, Result, TerminalType,
    code,
};

use super::Unreal;
use crate::abi::{Op, Pin as PinFlag};
use crate::shim::object;

impl Graphs for Unreal {
    fn pins(&self, node: Object) -> Result<Vec<Pin>> {
        let reply = self.shim.on(Op::Pins, node)?;
        if !reply.is_true() {
            let detail = format!("`{}` is not a graph node", self.shim.path_of(node)?);
            return Err(Error::new(code::ENGINE_FAILED, detail));
        }
        let mut pins = PinReader { words: reply.words.into_iter(), texts: reply.texts.into_iter() };
        Ok(std::iter::from_fn(|| pins.pin()).collect())
    }
}

/// Takes a reply apart in the order that `gantry.h` gives.
struct PinReader {
    words: IntoIter<u64>,
    texts: IntoIter<String>,
}

impl PinReader {
    fn pin(&mut self) -> Option<Pin> {
        let flags = self.words.next()?;
        let has = |flag: PinFlag| flags & 1 << flag as u32 != 0;
        let (element, value) = (self.terminal()?, self.terminal()?);
        let container = match () {
            () if has(PinFlag::Array) => PinContainer::Array,
            () if has(PinFlag::Set) => PinContainer::Set,
            () if has(PinFlag::Map) => PinContainer::Map(value),
            () => PinContainer::None,
        };
        Some(Pin {
            id: self.id()?,
            parent: self.id(),
            name: self.texts.next()?.into(),
            default_value: self.texts.next()?,
            initial_value: self.texts.next()?,
            default_text: self.texts.next()?,
            default_object: object(self.words.next()?),
            links: (0..self.words.next()?).filter_map(|_| self.link()).collect(),
            ty: PinType { element, container },
            is_output: has(PinFlag::Output),
            hidden: has(PinFlag::Hidden),
            advanced: has(PinFlag::Advanced),
            orphaned: has(PinFlag::Orphaned),
        })
    }

    fn terminal(&mut self) -> Option<TerminalType> {
        Some(TerminalType {
            category: self.texts.next()?.into(),
            sub_category: Some(self.texts.next()?.into()).filter(|name| *name != Name::NONE),
            object: object(self.words.next()?),
        })
    }

    fn id(&mut self) -> Option<PinId> {
        u128::from_str_radix(&self.texts.next()?, 16).ok().map(PinId)
    }

    fn link(&mut self) -> Option<PinRef> {
        let (node, pin) = (object(self.words.next()?), self.id());
        Some(PinRef { node: node?, pin: pin? })
    }
}
