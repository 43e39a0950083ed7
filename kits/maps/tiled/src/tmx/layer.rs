//! A map's layers, and its groups of them.

use glam::{BVec2, Vec2};
use gw_sim::Loc;

use super::cells::{Patch, packed_in};
use super::element::Element;
use super::files::Reader;
use super::image::Image;
use super::object::Object;
use super::property::{self, Properties, Rgba};
use super::tileset::Tilesets;
use crate::limits::{Fault, Site, too_much};

pub(super) const MAX_NESTING: usize = 48;

pub(super) fn too_deep(at: impl Into<Site>) -> Fault {
    too_much(at, format!("groups may nest {MAX_NESTING} deep"))
}

pub(crate) struct Layer {
    pub at: Loc,
    pub class: String,
    pub properties: Properties,
    pub is_visible: bool,
    pub opacity: f32,
    pub tint: Option<Rgba>,
    pub blend_mode: String,
    pub offset_px: Vec2,
    pub parallax: Vec2,
    pub content: Content,
}

pub(crate) enum Content {
    Tiles(Vec<Patch>),
    Objects { objects: Vec<Object>, is_sorted_by_y: bool },
    Picture { image: Option<Image>, repeats: BVec2 },
    Group(Vec<Layer>),
}

impl Layer {
    /// Its patches of cells, and those of all the layers in it.
    pub fn patches(&self) -> Vec<&Patch> {
        match &self.content {
            Content::Tiles(patches) => patches.iter().collect(),
            Content::Group(layers) => layers.iter().flat_map(Self::patches).collect(),
            Content::Objects { .. } | Content::Picture { .. } => Vec::new(),
        }
    }
}

impl Reader<'_> {
    /// The layers of a map, or of a group that is `depth` groups deep.
    pub(super) fn layers_in(
        &mut self,
        parent: Element<'_>,
        tilesets: &Tilesets,
        depth: usize,
    ) -> Result<Vec<Layer>, Fault> {
        if depth > MAX_NESTING {
            return Err(too_deep(parent));
        }
        let mut layers = Vec::new();
        for layer in parent.children() {
            let content = match layer.name() {
                "layer" => self.tile_layer(layer)?,
                "objectgroup" => self.object_layer(layer, tilesets)?,
                "imagelayer" => self.image_layer(layer)?,
                "group" => Content::Group(self.layers_in(layer, tilesets, depth + 1)?),
                _ => continue,
            };
            self.layers.take(1, layer)?;
            layers.push(Layer {
                at: self.locate(layer),
                class: layer.class().unwrap_or_default().into(),
                properties: property::all_of(layer)?,
                is_visible: layer.flag("visible")?.unwrap_or(true),
                opacity: layer.get("opacity")?.unwrap_or(1.0),
                tint: layer.get("tintcolor")?,
                blend_mode: layer.text("mode").unwrap_or("normal").into(),
                offset_px: offset_of(layer)?,
                parallax: layer.pair(["parallaxx", "parallaxy"], Vec2::ONE)?,
                content,
            });
        }
        Ok(layers)
    }

    fn tile_layer(&mut self, layer: Element<'_>) -> Result<Content, Fault> {
        let patches = packed_in(layer).map(|packed| {
            let at = self.locate(packed.frame);
            self.palette.unpack(&packed, at)
        });
        patches.collect::<Result<_, _>>().map(Content::Tiles)
    }

    fn object_layer(&mut self, layer: Element<'_>, tilesets: &Tilesets) -> Result<Content, Fault> {
        let objects = layer.all("object").map(|object| {
            let mut object = self.object(object, Some(tilesets))?;
            if object.id == 0 {
                object.id = self.next_object_id;
                self.next_object_id = object.id.saturating_add(1);
            }
            Ok(object)
        });
        Ok(Content::Objects {
            objects: objects.collect::<Result<_, Fault>>()?,
            is_sorted_by_y: layer.choice("draworder", &[("topdown", true), ("index", false)])?,
        })
    }

    fn image_layer(&mut self, layer: Element<'_>) -> Result<Content, Fault> {
        let image = Image::element_in(layer);
        let [x, y] = [layer.flag("repeatx")?, layer.flag("repeaty")?].map(|it| it == Some(true));
        let image = image.map(|image| self.image(image)).transpose()?;
        Ok(Content::Picture { image, repeats: BVec2::new(x, y) })
    }
}

fn offset_of(layer: Element<'_>) -> Result<Vec2, Fault> {
    // Before Tiled 0.15, an image layer had its offset as its position.
    let is_old = layer.name() == "imagelayer" && layer.text("offsetx").is_none();
    let position = if is_old { layer.pair(["x", "y"], Vec2::ZERO)? } else { Vec2::ZERO };
    layer.pair(["offsetx", "offsety"], position)
}
