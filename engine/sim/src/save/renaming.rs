//! Reads a row's JSON with its names renamed, so that no kit has to.
//!
//! A name is any text, or any key of a map. Only serde can tell those from the fields of a struct
//! and the variants of an enum, which must be left alone: an entity may well be called `home`.

use serde::de::value::{MapAccessDeserializer, MapDeserializer, SeqDeserializer};
use serde::de::{Deserialize, Deserializer, IntoDeserializer, Visitor};
use serde_json::{Error, Map, Value as Json};

use super::renames::Renames;

const VERBATIM: &str = "$gw::verbatim";

/// For `#[serde(deserialize_with)]` on a field of a row that `renamed` must leave as it is.
///
/// # Errors
/// Those of `T`.
pub fn verbatim<'de, D: Deserializer<'de>, T: Deserialize<'de>>(from: D) -> Result<T, D::Error> {
    #[derive(serde::Deserialize)]
    #[serde(rename = "$gw::verbatim")]
    struct Verbatim<T>(T);

    Verbatim::deserialize(from).map(|Verbatim(value)| value)
}

pub(super) struct Renaming<'a>(pub Json, pub &'a Renames<'a>);

impl<'a> Renaming<'a> {
    /// An object's values under its keys as they are.
    fn fields<'de>(
        fields: Map<String, Json>,
        renames: &'a Renames<'a>,
    ) -> MapDeserializer<'de, impl Iterator<Item = (String, Self)>, Error> {
        MapDeserializer::new(
            fields.into_iter().map(move |(key, value)| (key, Self(value, renames))),
        )
    }
}

/// A map's keys are text in JSON, whatever their type.
macro_rules! parsing_text {
    ($($method:ident)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
            match self.0 {
                Json::String(key) => key.parse::<Json>()?.$method(visitor),
                other => other.$method(visitor),
            }
        }
    )*};
}

impl<'de> Deserializer<'de> for Renaming<'_> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let Self(json, renames) = self;
        match json {
            Json::String(text) => {
                let new = renames.apply(&text.as_str().into());
                visitor.visit_string(new.map_or(text, |new| new.to_string()))
            }
            Json::Array(items) => {
                let items = items.into_iter().map(|item| Self(item, renames));
                SeqDeserializer::new(items).deserialize_any(visitor)
            }
            Json::Object(entries) => {
                let both =
                    |(key, value): (String, _)| (Self(key.into(), renames), Self(value, renames));
                MapDeserializer::new(entries.into_iter().map(both)).deserialize_any(visitor)
            }
            plain => plain.deserialize_any(visitor),
        }
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        match self.0 {
            Json::Object(fields) => Self::fields(fields, self.1).deserialize_any(visitor),
            _ => self.deserialize_any(visitor),
        }
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        name: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        match self.0 {
            Json::Object(one) => {
                visitor.visit_enum(MapAccessDeserializer::new(Self::fields(one, self.1)))
            }
            unit => unit.deserialize_enum(name, variants, visitor),
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        visitor: V,
    ) -> Result<V::Value, Error> {
        if name == VERBATIM {
            visitor.visit_newtype_struct(self.0)
        } else {
            visitor.visit_newtype_struct(self)
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        if self.0.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    /// Serde reads a struct that it has had to buffer as a map, and asks for its keys in this way.
    fn deserialize_identifier<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.0.deserialize_identifier(visitor)
    }

    parsing_text! {
        deserialize_bool deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64
        deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64
    }

    serde::forward_to_deserialize_any! {
        i128 u128 f32 f64 char str string bytes byte_buf unit unit_struct seq tuple tuple_struct map
        ignored_any
    }
}

impl IntoDeserializer<'_, Error> for Renaming<'_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}
