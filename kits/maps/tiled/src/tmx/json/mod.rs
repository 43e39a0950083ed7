//! Turns a file that Tiled saved as JSON into the elements that it would have saved as XML.
//!
//! Only the spelling differs, so this knows where things go and nothing of what they mean.

mod value;

use std::borrow::Cow;

use super::element::Origin;
use super::layer::{MAX_NESTING, too_deep};
use crate::limits::{Fault, damaged};
use value::{Fields, Parser, Value};

/// An element.
pub(super) struct Tag<'a> {
    pub name: &'a str,
    /// The JSON that it was made from.
    pub written: Value<'a>,
    pub children: Vec<Self>,
    pub text: Cow<'a, str>,
    attributes: Vec<Attribute<'a>>,
}

pub(super) struct Attribute<'a> {
    name: Cow<'a, str>,
    pub value: Cow<'a, str>,
    pub written: Value<'a>,
}

impl<'a> Tag<'a> {
    fn new(name: &'a str, written: Value<'a>, children: Vec<Self>) -> Self {
        Self { name, written, children, text: "".into(), attributes: Vec::new() }
    }

    fn with(mut self, name: &'a str, value: impl Into<Cow<'a, str>>) -> Self {
        let (name, value) = (name.into(), value.into());
        self.attributes.push(Attribute { name, value, written: self.written });
        self
    }

    pub fn attribute(&self, name: &str) -> Option<&Attribute<'a>> {
        self.attributes.iter().rfind(|attribute| attribute.name == name)
    }
}

/// The outermost element, which is called `wanted` unless the file says that it is something else.
pub(super) fn parse<'a>(origin: &'a Origin<'a>, wanted: &'a str) -> Result<Tag<'a>, Fault> {
    let (mut parser, root) = Parser::new(origin)?;
    let fields = parser.fields(root)?;
    // Before Tiled 1.0 a file had no `type`. Only a game's documents have a `kind`.
    let said = fields.get("type").or(fields.get("kind"));
    if said.is_some_and(|said| said.trim_matches('"') != wanted) {
        return Ok(Tag::new("", root, Vec::new()));
    }
    parser.tag_of(wanted, root, &fields, 0)
}

impl<'a> Parser<'a> {
    fn tag(&mut self, name: &'a str, object: Value<'a>) -> Result<Tag<'a>, Fault> {
        self.tag_of(name, object, &self.fields(object)?, 0)
    }

    fn tags(&mut self, name: &'a str, list: Value<'a>) -> Result<Vec<Tag<'a>>, Fault> {
        self.items(list)?.into_iter().map(|object| self.tag(name, object)).collect()
    }

    /// The element for an `object` with these `fields`, which is within `depth` layers.
    fn tag_of(
        &mut self,
        name: &'a str,
        object: Value<'a>,
        fields: &Fields<'a>,
        depth: usize,
    ) -> Result<Tag<'a>, Fault> {
        let mut tag = Tag::new(name, object, Vec::new());
        for (key, &value) in fields {
            let holding = |name, children| Tag::new(name, value, children);
            let children = match (name, key.as_str()) {
                ("map" | "group", "layers") => self.layers(value, depth)?,
                ("map", "tilesets") => self.tags("tileset", value)?,
                ("template", "tileset") => vec![self.tag("tileset", value)?],
                ("template", "object") => vec![self.tag("object", value)?],
                ("tileset", "tileoffset") => vec![self.tag("tileoffset", value)?],
                ("tileset", "tiles") if value.starts_with('[') => self.tags("tile", value)?,
                ("tileset", "tiles") => self.tiles_by_id(value)?,
                ("tileset", "tileproperties") => self.properties_by_id(value, fields)?,
                ("tile", "objectgroup") => vec![self.tag("objectgroup", value)?],
                ("tile", "animation") => vec![holding("animation", self.tags("frame", value)?)],
                ("tileset" | "tile" | "imagelayer", "image") => vec![self.image(value, fields)?],
                ("layer", "data" | "chunks") => vec![self.data(key, value, fields)?],
                ("chunk", "data") => {
                    tag.text = self.cells(value)?;
                    continue;
                }
                ("objectgroup", "objects") => self.tags("object", value)?,
                ("object", _) if value == "false" && key != "visible" => continue,
                ("object", "ellipse") => vec![holding("ellipse", Vec::new())],
                ("object", "capsule") => vec![holding("capsule", Vec::new())],
                ("object", "point") => vec![holding("point", Vec::new())],
                ("object", "text") => vec![holding("text", Vec::new())],
                ("object", "polygon") => vec![self.line("polygon", value)?],
                ("object", "polyline") => vec![self.line("polyline", value)?],
                (_, "properties") if name != "property" => {
                    vec![self.properties(value, fields.get("propertytypes").copied())?]
                }
                _ => {
                    tag.attributes.push(self.attribute(key.clone(), value)?);
                    continue;
                }
            };
            tag.children.extend(children);
        }
        Ok(tag)
    }

    fn attribute(
        &self,
        name: impl Into<Cow<'a, str>>,
        written: Value<'a>,
    ) -> Result<Attribute<'a>, Fault> {
        Ok(Attribute { name: name.into(), value: self.text(written)?, written })
    }

    /// `tag`, with each of the `fields` that is a first of the `names` as the attribute that is second.
    fn lend(
        &self,
        mut tag: Tag<'a>,
        fields: &Fields<'a>,
        names: &[(&str, &'a str)],
    ) -> Result<Tag<'a>, Fault> {
        for (name, value) in names.iter().filter_map(|&(key, name)| Some((name, fields.get(key)?)))
        {
            tag.attributes.push(self.attribute(name, value)?);
        }
        Ok(tag)
    }

    fn layers(&mut self, list: Value<'a>, depth: usize) -> Result<Vec<Tag<'a>>, Fault> {
        if depth > MAX_NESTING {
            return Err(too_deep(self.origin.site_of(list)));
        }
        let layers = self.items(list)?.into_iter().map(|layer| {
            let fields = self.fields(layer)?;
            let name = match fields.get("type").map_or("", |name| name.trim_matches('"')) {
                "tilelayer" => "layer",
                name @ ("objectgroup" | "imagelayer" | "group") => name,
                other => {
                    let cause = format!("the 'type' of this layer cannot be \"{other:.40}\"");
                    return Err(damaged(self.origin.site_of(layer), cause));
                }
            };
            self.tag_of(name, layer, &fields, depth + 1)
        });
        layers.collect()
    }

    fn image(&self, path: Value<'a>, owner: &Fields<'a>) -> Result<Tag<'a>, Fault> {
        let names = [
            ("image", "source"),
            ("imagewidth", "width"),
            ("imageheight", "height"),
            ("transparentcolor", "trans"),
        ];
        self.lend(Tag::new("image", path, Vec::new()), owner, &names)
    }

    /// A layer's `data` or its `chunks`, as the `key` says.
    fn data(&mut self, key: &str, value: Value<'a>, layer: &Fields<'a>) -> Result<Tag<'a>, Fault> {
        let mut data = Tag::new("data", value, Vec::new()).with("encoding", "csv");
        match key {
            "data" => data.text = self.cells(value)?,
            _ => data.children = self.tags("chunk", value)?,
        }
        self.lend(data, layer, &[("encoding", "encoding"), ("compression", "compression")])
    }

    /// What lies between the brackets of a list of numbers is CSV.
    fn cells(&self, value: Value<'a>) -> Result<Cow<'a, str>, Fault> {
        let csv = value.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
        csv.map_or_else(|| self.text(value), |csv| Ok(csv.into()))
    }

    fn line(&mut self, name: &'a str, list: Value<'a>) -> Result<Tag<'a>, Fault> {
        let points = self.items(list)?.into_iter().map(|point| {
            let fields = self.fields(point)?;
            Ok(["x", "y"].map(|axis| fields.get(axis).copied().unwrap_or("0")).join(","))
        });
        let points = points.collect::<Result<Vec<_>, Fault>>()?.join(" ");
        Ok(Tag::new(name, list, Vec::new()).with("points", points))
    }

    /// Before Tiled 1.2 they were an object, with their `types` in another.
    fn properties(&mut self, all: Value<'a>, types: Option<Value<'a>>) -> Result<Tag<'a>, Fault> {
        if all.starts_with('[') {
            return Ok(Tag::new("properties", all, self.tags("property", all)?));
        }
        let types = self.fields(types.unwrap_or("{}"))?;
        let properties = self.fields(all)?.into_iter().map(|(name, value)| {
            let property = Tag::new("property", value, Vec::new()).with("value", self.text(value)?);
            Ok(self.lend(property, &types, &[(&name, "type")])?.with("name", name))
        });
        Ok(Tag::new("properties", all, properties.collect::<Result<_, Fault>>()?))
    }

    /// Before Tiled 1.2, tiles were an object with their ids as its keys.
    fn tiles_by_id(&mut self, tiles: Value<'a>) -> Result<Vec<Tag<'a>>, Fault> {
        let tiles = self.fields(tiles)?.into_iter();
        tiles.map(|(id, tile)| Ok(self.tag("tile", tile)?.with("id", id))).collect()
    }

    /// And their properties were in another such object.
    fn properties_by_id(
        &mut self,
        all: Value<'a>,
        tileset: &Fields<'a>,
    ) -> Result<Vec<Tag<'a>>, Fault> {
        let types = self.fields(tileset.get("tilepropertytypes").copied().unwrap_or("{}"))?;
        let tiles = self.fields(all)?.into_iter().map(|(id, own)| {
            let properties = self.properties(own, types.get(&id).copied())?;
            Ok(Tag::new("tile", own, vec![properties]).with("id", id))
        });
        tiles.collect()
    }
}
