//! A row as JSON text, written and put in order with no tree between.

use std::cmp::Ordering;
use std::io::{self, Write};
use std::ops::Range;

use serde::Serialize;
use serde::ser::Error;
use serde_json::Value as Json;
use serde_json::ser::{CompactFormatter, Formatter, Serializer};
use serde_json::value::RawValue;

/// JSON that has no blanks, and whose numbers have all the digits of an `f64`.
pub(crate) struct RowText(Vec<u8>);

impl RowText {
    pub fn of(row: &impl Serialize) -> serde_json::Result<Self> {
        let mut text = Vec::with_capacity(1024);
        row.serialize(&mut Serializer::with_formatter(&mut text, Plain))?;
        Ok(Self(text))
    }

    /// Whether the two have the same values, in whatever order their fields are.
    pub fn means_the_same_as(&self, other: &Self) -> bool {
        let tree = |text: &Self| serde_json::from_slice::<Json>(&text.0).ok();
        self.0 == other.0 || tree(self).is_some_and(|own| Some(own) == tree(other))
    }

    /// It with each object's fields in the order of their names.
    pub fn sorted(self) -> Self {
        let Self(mut text) = self;
        // The fields of the objects that are open, and where in that list each object begins.
        let (mut fields, mut objects, mut spare) = (Vec::<Field>::new(), Vec::new(), Vec::new());
        let mut at = 0;
        while let Some(&byte) = text.get(at) {
            let start = at;
            at = if byte == b'"' { end_of_string(&text, at) } else { at + 1 };
            match byte {
                b'{' => objects.push(fields.len()),
                b'"' if text.get(at) == Some(&b':') => {
                    if objects.last() != Some(&fields.len()) {
                        fields.last_mut().into_iter().for_each(|before| before.end = start - 1);
                    }
                    fields.push(Field { name: start..at, end: at });
                }
                b'}' => {
                    let first = objects.pop().unwrap_or(0);
                    if let Some(last) = fields[first..].last_mut() {
                        last.end = start;
                        sort(&mut fields[first..], &mut text, &mut spare);
                    }
                    fields.truncate(first);
                }
                _ => {}
            }
        }
        Self(text)
    }

    pub fn into_raw(self) -> serde_json::Result<Box<RawValue>> {
        RawValue::from_string(String::from_utf8(self.0).map_err(serde_json::Error::custom)?)
    }
}

/// Where a field's name is, with its quotes, and where its value ends.
struct Field {
    name: Range<usize>,
    end: usize,
}

/// Puts the fields of one object in order, in the room that they have.
fn sort(fields: &mut [Field], text: &mut [u8], spare: &mut Vec<u8>) {
    let order = |a: &Field, b: &Field| compare(&text[a.name.clone()], &text[b.name.clone()]);
    if fields.is_sorted_by(|a, b| order(a, b).is_le()) {
        return;
    }
    let start = fields[0].name.start;
    fields.sort_by(order);
    spare.clear();
    for field in fields {
        spare.extend_from_slice(&text[field.name.start..field.end]);
        spare.push(b',');
    }
    spare.pop();
    text[start..][..spare.len()].copy_from_slice(spare);
}

/// Compares two strings of JSON by the text that they stand for.
fn compare(one: &[u8], other: &[u8]) -> Ordering {
    if one.iter().chain(other).any(|&byte| byte == b'\\') {
        let read = |string| serde_json::from_slice::<String>(string).ok();
        return read(one).cmp(&read(other));
    }
    one[..one.len() - 1].cmp(&other[..other.len() - 1])
}

/// The place after the string that opens `at` a quote.
fn end_of_string(text: &[u8], mut at: usize) -> usize {
    loop {
        at += 1;
        match text.get(at) {
            Some(b'\\') => at += 1,
            Some(b'"') | None => return at + 1,
            Some(_) => {}
        }
    }
}

/// Writes what a tree of the same JSON would.
struct Plain;

impl Formatter for Plain {
    fn write_f32<W: Write + ?Sized>(&mut self, to: &mut W, value: f32) -> io::Result<()> {
        CompactFormatter.write_f64(to, value.into())
    }

    fn write_raw_fragment<W: Write + ?Sized>(&mut self, to: &mut W, raw: &str) -> io::Result<()> {
        Ok(serde_json::to_writer(to, &raw.parse::<Json>()?)?)
    }
}
