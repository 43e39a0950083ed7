//! Custom properties, and colours.

use std::collections::BTreeMap;
use std::str::FromStr;

use super::xml::Element;
use crate::limits::Fault;

pub(crate) type Properties = BTreeMap<String, Property>;

#[derive(Clone)]
pub(crate) enum Property {
    Bool(bool),
    Int(i32),
    Float(f32),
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
        let text = property.text("value").or_else(|| property.texts().next()).unwrap_or_default();
        let value = match property.text("type").unwrap_or("string") {
            // That is how Tiled saves a colour that is not set.
            "color" if text.is_empty() => continue,
            "color" => text.parse().ok().map(Property::Color),
            "bool" => text.parse().ok().map(Property::Bool),
            "int" => text.parse().ok().map(Property::Int),
            "float" => text.parse().ok().map(Property::Float),
            "object" => text.parse().ok().map(Property::Object),
            "string" => Some(Property::Text(text.into())),
            "file" => Some(Property::File(text.into())),
            "class" | "list" => Some(Property::Compound),
            other => return Err(property.invalid("type", other)),
        };
        let value = value.ok_or_else(|| property.invalid("value", text))?;
        properties.insert(property.need("name")?, value);
    }
    Ok(properties)
}
