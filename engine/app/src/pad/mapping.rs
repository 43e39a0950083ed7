//! One line of SDL's mappings: `GUID,name,a:b0,dpup:-a1,lefty:a3~,…,platform:Linux,`.

use crate::Button;

/// A stretch of an axis that runs from -1 to 1, from where a control rests to where it is pushed.
pub(super) type Span = [i8; 2];

/// What the device sends, by SDL's numbers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Source {
    Button(u8),
    Axis(u8, Span),
    /// A hat, which of its two axes, and which way along that.
    Hat(u8, usize, i8),
}

/// What that means.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Target {
    Button(Button),
    /// One of [`STICK_AXES`]. As in SDL, down is positive.
    Stick(usize, Span),
}

const STICK_AXES: [&str; 4] = ["leftx", "lefty", "rightx", "righty"];

/// A key, such as `dpup`, and where it comes from.
pub(super) type Rule = (Target, Source);

/// A line's GUID, its name, and all that follows.
pub(super) fn split(line: &str) -> Option<(String, &str, &str)> {
    let (guid, rest) = line.trim().split_once(',')?;
    let (name, fields) = rest.split_once(',')?;
    Some((model(guid)?, name, fields))
}

/// `guid` as mappings are filed under it: without the checksum of the name that newer SDLs add.
pub(super) fn model(guid: &str) -> Option<String> {
    let is_guid = guid.len() == 32 && guid.bytes().all(|digit| digit.is_ascii_hexdigit());
    is_guid.then(|| [&guid[..4], "0000", &guid[8..]].concat().to_ascii_lowercase())
}

/// Each key of `fields`, with its value.
pub(super) fn pairs(fields: &str) -> impl Iterator<Item = (&str, &str)> {
    let pairs = fields.split(',').filter_map(|field| field.split_once(':'));
    pairs.map(|(key, value)| (key.trim(), value.trim())).filter(|(_, value)| !value.is_empty())
}

/// The rules among `fields`. Keys that no game can bind, such as paddles, are passed over.
/// An error is a value that names no button, axis or hat.
pub(super) fn rules(fields: &str) -> impl Iterator<Item = Result<Rule, &str>> {
    pairs(fields).filter_map(|(key, value)| {
        let target = target(key)?;
        Some(source(value).map(|source| (target, source)).ok_or(value))
    })
}

/// A leading `+` or `-` means that half of an axis, outwards from its middle.
fn half(written: &str) -> (Span, &str) {
    match written.split_at_checked(1) {
        Some(("+", rest)) => ([0, 1], rest),
        Some(("-", rest)) => ([0, -1], rest),
        _ => ([-1, 1], written),
    }
}

fn target(key: &str) -> Option<Target> {
    let (span, key) = half(key);
    let stick = STICK_AXES.iter().position(|&axis| axis == key);
    stick.map(|axis| Target::Stick(axis, span)).or_else(|| Button::in_sdl(key).map(Target::Button))
}

fn source(value: &str) -> Option<Source> {
    let ([from, to], value) = half(value);
    match value.split_at_checked(1)? {
        ("b", number) => number.parse().ok().map(Source::Button),
        ("a", number) => Some(match number.strip_suffix('~') {
            Some(number) => Source::Axis(number.parse().ok()?, [to, from]),
            None => Source::Axis(number.parse().ok()?, [from, to]),
        }),
        ("h", numbers) => {
            let (hat, direction) = numbers.split_once('.')?;
            let (axis, way) = match direction {
                "1" => (1, -1),
                "2" => (0, 1),
                "4" => (1, 1),
                "8" => (0, -1),
                _ => return None,
            };
            Some(Source::Hat(hat.parse().ok()?, axis, way))
        }
        _ => None,
    }
}
