//! Serde's view of a checked tree: it gives positions on request, and blanks for holes.

use std::{fmt, iter};

use serde::de::value::{MapAccessDeserializer, MapDeserializer, SeqDeserializer};
use serde::de::{self, DeserializeSeed, Deserializer, IntoDeserializer, SeqAccess, Visitor};

use crate::documents::Json;
use crate::located::LOCATED;
use crate::value::as_whole;
use crate::{Documents, Loc};

/// The bound of any `f32` whose field states none. A product of a few such is still finite.
const LARGEST_F32: f64 = 1e9;

#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub(crate) struct Error {
    /// The innermost value that was being read.
    pub at: Option<Loc>,
    pub message: String,
}

impl de::Error for Error {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self { at: None, message: message.to_string() }
    }
}

type Result<T> = std::result::Result<T, Error>;

#[derive(Clone, Copy)]
pub(crate) struct At<'a> {
    documents: &'a Documents,
    at: Loc,
}

impl<'a> At<'a> {
    pub fn new(documents: &'a Documents, at: Loc) -> Self {
        Self { documents, at }
    }

    fn json(self) -> &'a Json {
        self.documents.json(self.at)
    }

    fn is_hole(self) -> bool {
        matches!(self.json(), Json::Hole)
    }

    fn child(self, at: Loc) -> Option<Self> {
        Some(Self { at, ..self }).filter(|child| !matches!(child.json(), Json::Gone))
    }

    fn fields(self) -> Fields<'a, impl Iterator<Item = (Self, Self)>> {
        let fields = self.documents.fields(self.at).iter();
        let fields = fields.filter_map(move |(key, at)| self.child(key.at).zip(self.child(*at)));
        Fields { rest: fields, value: None }
    }

    /// Reads this value, and owns any fault that nothing inside it has owned.
    fn read<'de, S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value> {
        seed.deserialize(self).map_err(|error| Error { at: error.at.or(Some(self.at)), ..error })
    }
}

/// Reads a hole as `$blank`, and anything else as what it is.
macro_rules! or_blank {
    ($($method:ident)+ => $visit:ident($blank:expr)) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
            if self.is_hole() { visitor.$visit($blank) } else { self.deserialize_any(visitor) }
        }
    )+};
}

impl<'de> Deserializer<'de> for At<'_> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self.json() {
            Json::Null => visitor.visit_unit(),
            Json::Boolean(boolean) => visitor.visit_bool(*boolean),
            Json::Number(number) => match as_whole(*number) {
                Some(whole) => visitor.visit_i64(whole),
                None => visitor.visit_f64(*number),
            },
            Json::Text(text) => visitor.visit_str(text),
            Json::List(items) => {
                visitor.visit_seq(Items(items.iter().filter_map(|&at| self.child(at))))
            }
            Json::Object(_) => visitor.visit_map(self.fields()),
            Json::Hole | Json::Gone => visitor.visit_str(""),
        }
    }

    or_blank!(deserialize_bool => visit_bool(false));
    or_blank!(deserialize_f64 => visit_i64(0));
    or_blank!(deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64 => visit_i64(0));
    or_blank!(deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64 => visit_i64(0));
    or_blank!(deserialize_seq => visit_seq(SeqDeserializer::new(iter::empty::<()>())));
    or_blank!(deserialize_map => visit_map(MapDeserializer::new(iter::empty::<((), ())>())));

    fn deserialize_f32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self.json() {
            Json::Number(number) if number.abs() > LARGEST_F32 => {
                Err(de::Error::custom(format!("this is past the limit of {LARGEST_F32}")))
            }
            _ => self.deserialize_f64(visitor),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        if matches!(self.json(), Json::Null) {
            visitor.visit_none()
        } else {
            visitor.visit_some(self)
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value> {
        if self.is_hole() {
            visitor.visit_seq(Items(iter::repeat_n(self, length)))
        } else {
            self.deserialize_any(visitor)
        }
    }

    fn deserialize_tuple_struct<V>(self, name: &str, length: usize, visitor: V) -> Result<V::Value>
    where
        V: Visitor<'de>,
    {
        if name == LOCATED {
            visitor.visit_seq(WithPosition { value: self, position_given: false })
        } else {
            self.deserialize_tuple(length, visitor)
        }
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        variants: &[&str],
        visitor: V,
    ) -> Result<V::Value> {
        match self.json() {
            Json::Text(text) => visitor.visit_enum(text.as_str().into_deserializer()),
            Json::Object(_) => visitor.visit_enum(MapAccessDeserializer::new(self.fields())),
            _ => visitor.visit_enum(variants.first().map_or("", |first| first).into_deserializer()),
        }
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_unit()
    }

    serde::forward_to_deserialize_any! { char str string bytes byte_buf unit unit_struct struct identifier }
}

struct Items<I>(I);

impl<'de, 'a, I: Iterator<Item = At<'a>>> SeqAccess<'de> for Items<I> {
    type Error = Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        self.0.next().map(|item| item.read(seed)).transpose()
    }
}

struct Fields<'a, I> {
    rest: I,
    value: Option<At<'a>>,
}

impl<'de, 'a, I: Iterator<Item = (At<'a>, At<'a>)>> de::MapAccess<'de> for Fields<'a, I> {
    type Error = Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        let Some((key, value)) = self.rest.next() else { return Ok(None) };
        self.value = Some(value);
        key.read(seed).map(Some)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value> {
        self.value.take().ok_or_else(|| de::Error::custom("a value has no key"))?.read(seed)
    }
}

/// The pair that [`Located`](crate::Located) reads: a position, then the value there.
struct WithPosition<'a> {
    value: At<'a>,
    position_given: bool,
}

impl<'de> SeqAccess<'de> for WithPosition<'_> {
    type Error = Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        if std::mem::replace(&mut self.position_given, true) {
            self.value.read(seed).map(Some)
        } else {
            seed.deserialize(self.value.at.0.into_deserializer()).map(Some)
        }
    }
}
