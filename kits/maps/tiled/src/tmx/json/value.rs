//! JSON that is parsed one level at a time, so that a list of a million cells stays a slice of text.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;

use crate::limits::{Fault, Quota, damaged};
use crate::tmx::element::Origin;

/// The text of one well-formed value, as a slice of its file's.
pub(super) type Value<'a> = &'a str;
pub(super) type Fields<'a> = BTreeMap<String, Value<'a>>;

pub(super) struct Parser<'a> {
    pub origin: &'a Origin<'a>,
    items: Quota,
}

impl<'a> Parser<'a> {
    /// A parser for a file, and the file's outermost value.
    pub fn new(origin: &'a Origin<'a>) -> Result<(Self, Value<'a>), Fault> {
        let (text, mut fields) = (origin.text, Quota::FIELDS);
        fields.take(text.matches(':').count() as u64, origin.site(0..0))?;
        let root: &RawValue = serde_json::from_str(text).map_err(|error| {
            let lines = text.split_inclusive('\n').take(error.line().saturating_sub(1));
            let start = lines.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
            let start = text.floor_char_boundary(start.min(text.trim_end().len()));
            damaged(origin.site(start..start), format!("bad JSON: {error}"))
        })?;
        Ok((Self { origin, items: Quota::ITEMS }, root.get()))
    }

    /// The fields of an object. One that is `null` is as good as left out.
    pub fn fields(&self, object: Value<'a>) -> Result<Fields<'a>, Fault> {
        let fields: BTreeMap<String, &RawValue> = self.parse(object, "an object")?;
        let fields = fields.into_iter().map(|(key, value)| (key, value.get()));
        Ok(fields.filter(|&(_, value)| value != "null").collect())
    }

    pub fn items(&mut self, list: Value<'a>) -> Result<Vec<Value<'a>>, Fault> {
        // These take no room, so a list that is too long is never held.
        let count = self.parse::<Vec<IgnoredAny>>(list, "a list")?.len();
        self.items.take(count as u64, self.origin.site_of(list))?;
        let items: Vec<&RawValue> = self.parse(list, "a list")?;
        Ok(items.into_iter().map(RawValue::get).collect())
    }

    /// A string's letters, or any other value as XML would have it.
    pub fn text(&self, value: Value<'a>) -> Result<Cow<'a, str>, Fault> {
        Ok(match value.parse::<f64>() {
            // Other programs write 16 as 16.0.
            Ok(number) if number.fract() == 0.0 && number.abs() < 1e15 => number.to_string().into(),
            _ if value.starts_with('"') => self.parse::<String>(value, "Unicode text")?.into(),
            _ => value.into(),
        })
    }

    fn parse<T: Deserialize<'a>>(&self, value: Value<'a>, wanted: &str) -> Result<T, Fault> {
        let wrong = |_| damaged(self.origin.site_of(value), format!("this should be {wanted}"));
        serde_json::from_str(value).map_err(wrong)
    }
}
