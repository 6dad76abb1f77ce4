//! `FText`, which is saved as the history of how it was made.

use std::collections::HashMap;

use super::Decoder;
use crate::error::Parse;
use crate::{Text, TextIdentity, version};

const INVARIANT: i8 = -1;
const BASE: i8 = 0;
const NAMED_FORMAT: i8 = 1;
const ORDERED_FORMAT: i8 = 2;
const ARGUMENT_FORMAT: i8 = 3;
const NUMBER: i8 = 4;
const PERCENT: i8 = 5;
const CURRENCY: i8 = 6;
const DATE: i8 = 7;
const TIME: i8 = 8;
const DATE_TIME: i8 = 9;
const TRANSFORM: i8 = 10;
const STRING_TABLE_ENTRY: i8 = 11;
const GENERATOR: i8 = 12;

impl Decoder<'_> {
    pub(crate) fn text(&mut self) -> Parse<Text> {
        if !self.has(version::TEXT_HISTORY) {
            return self.text_without_history();
        }
        let _flags = self.u32()?;
        let (identity, display) = match self.i8()? {
            INVARIANT if self.has(version::TEXT_INVARIANT_STRING) && self.bool()? => {
                (TextIdentity::Invariant, self.string()?)
            }
            INVARIANT => return Ok(Text::default()),
            BASE => {
                let (namespace, key, source) = (self.string()?, self.string()?, self.string()?);
                if self.has(version::TEXT_DEVELOPER_NOTES) {
                    self.skip_string()?;
                }
                (TextIdentity::Localized { namespace, key }, source)
            }
            STRING_TABLE_ENTRY => {
                let (table, key) = (self.name()?, self.string()?);
                (TextIdentity::StringTable { table, key }, String::new())
            }
            history => (TextIdentity::Generated, self.nested(|this| this.generated(history))?),
        };
        Ok(Text { display, identity })
    }

    fn text_without_history(&mut self) -> Parse<Text> {
        let display = self.string()?;
        let mut identity = TextIdentity::Invariant;
        if self.has(version::TEXT_KEYS) {
            identity = TextIdentity::Localized { namespace: self.string()?, key: self.string()? };
        }
        let _flags = self.u32()?;
        Ok(Text { display, identity })
    }

    fn generated(&mut self, history: i8) -> Parse<String> {
        match history {
            NAMED_FORMAT | ORDERED_FORMAT | ARGUMENT_FORMAT => self.format(history),
            NUMBER => self.number(),
            PERCENT => {
                let share = self.number()?;
                Ok(share.parse().map_or(share, |share: f64| format!("{:.0}%", share * 100.0)))
            }
            CURRENCY => {
                let code = self.string()?;
                Ok(format!("{} {code}", self.number()?))
            }
            DATE | TIME | DATE_TIME => self.date(history),
            TRANSFORM => {
                let source = self.text()?.display;
                self.spend(source.len())?;
                Ok(if self.u8()? == 0 { source.to_lowercase() } else { source.to_uppercase() })
            }
            GENERATOR => {
                if !self.name()?.is_none() {
                    self.skip_array(1)?;
                }
                Ok(String::new())
            }
            _ => Err(self.fault("its kind of text is not known")),
        }
    }

    fn format(&mut self, history: i8) -> Parse<String> {
        let pattern = self.text()?.display;
        let mut arguments = HashMap::new();
        for index in 0..self.count(1)? {
            let name = match history {
                ORDERED_FORMAT => index.to_string(),
                ARGUMENT_FORMAT if !self.has(version::TEXT_ARGUMENT_NAME_STRINGS) => {
                    self.text()?.display
                }
                _ => self.string()?,
            };
            arguments.insert(name, self.argument(history == ARGUMENT_FORMAT)?);
        }
        let mut display = String::new();
        for piece in pattern.split_inclusive('}') {
            let placeholder = piece.strip_suffix('}').and_then(|open| open.rsplit_once('{'));
            let (literal, value) = placeholder
                .and_then(|(literal, name)| Some((literal, arguments.get(name)?.as_str())))
                .unwrap_or((piece, ""));
            // Formats of formats could otherwise grow without bound.
            self.spend(literal.len() + value.len())?;
            display.extend([literal, value]);
        }
        Ok(display)
    }

    /// Blueprints save their arguments in narrower types than C++ does.
    fn argument(&mut self, from_blueprint: bool) -> Parse<String> {
        if from_blueprint && !self.has(version::TEXT_TYPED_ARGUMENTS) {
            return Ok(self.text()?.display);
        }
        let is_narrow = from_blueprint && !self.has(version::TEXT_WIDE_ARGUMENTS);
        Ok(match self.u8()? {
            0 if is_narrow => self.i32()?.to_string(),
            0 => self.i64()?.to_string(),
            5 if from_blueprint => self.u8()?.to_string(),
            1 | 5 => self.u64()?.to_string(),
            2 => self.f32()?.to_string(),
            3 => self.f64()?.to_string(),
            4 => self.text()?.display,
            _ => return Err(self.fault("a format argument's type is not known")),
        })
    }

    fn number(&mut self) -> Parse<String> {
        let value = self.argument(false)?;
        if self.bool()? {
            let options_size = if self.has(version::TEXT_ALWAYS_SIGN) { 25 } else { 21 };
            self.skip(options_size)?;
        }
        let _culture = self.raw_string()?;
        Ok(value)
    }

    fn date(&mut self, history: i8) -> Parse<String> {
        const CUSTOM_STYLE: u8 = 5;
        let ticks = self.i64()?;
        let style = self.u8()?;
        if history == DATE_TIME {
            let _time_style = self.u8()?;
            if style == CUSTOM_STYLE {
                let _pattern = self.raw_string()?;
            }
        }
        let _zone_and_culture = (self.raw_string()?, self.raw_string()?);
        Ok(format!("{ticks} ticks"))
    }
}
