//! Custom properties, and colours.

use std::collections::BTreeMap;
use std::str::FromStr;

use super::element::Element;
use super::files::with_line_feeds;
use crate::limits::Fault;

pub(crate) type Properties = BTreeMap<String, Property>;

#[derive(Clone)]
pub(crate) enum Property {
    Bool(bool),
    Number(f64),
    Color(Rgba),
    Text(String),
    File(String),
    /// By its id.
    Object(u32),
    /// A class or a list, whose members nothing reads.
    Compound,
}

/// In sRGB.
#[derive(Clone, Copy)]
pub(crate) struct Rgba(pub [u8; 4]);

impl FromStr for Rgba {
    type Err = ();

    /// `#RRGGBB` or `#AARRGGBB`, with or without the `#`.
    fn from_str(text: &str) -> Result<Self, ()> {
        let digits = text.strip_prefix('#').unwrap_or(text);
        let [alpha, red, green, blue] = u32::from_str_radix(digits, 16).or(Err(()))?.to_be_bytes();
        match digits.len() {
            6 => Ok(Self([red, green, blue, u8::MAX])),
            8 => Ok(Self([red, green, blue, alpha])),
            _ => Err(()),
        }
    }
}

pub(super) fn all_of(owner: Element<'_>) -> Result<Properties, Fault> {
    let mut properties = Properties::new();
    for property in owner.all("properties").flat_map(|list| list.all("property")) {
        // A string of several lines is the element's text.
        let text = property.text("value").map_or_else(|| property.texts().collect(), String::from);
        let text = &*with_line_feeds(&text);
        let value = match property.text("type").unwrap_or("string") {
            // That is how Tiled saves a colour that is not set.
            "color" if text.is_empty() => continue,
            "color" => text.parse().ok().map(Property::Color),
            "bool" => text.parse().ok().map(Property::Bool),
            "int" => text.parse().ok().map(|int: i32| Property::Number(int.into())),
            "float" => text.parse().ok().map(Property::Number),
            "object" => text.parse().ok().map(Property::Object),
            "file" => Some(Property::File(text.replace('\\', "/"))),
            "class" | "list" => Some(Property::Compound),
            // To Tiled, a type that it does not know is a string too.
            _ => Some(Property::Text(text.into())),
        };
        let value = value.ok_or_else(|| property.invalid("value", text))?;
        properties.insert(property.text("name").unwrap_or_default().into(), value);
    }
    Ok(properties)
}
