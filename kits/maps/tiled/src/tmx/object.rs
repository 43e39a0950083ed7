//! Objects, and the `.tx` templates that fill in what they leave out.

use std::rc::Rc;

use glam::Vec2;
use gw_sim::{Loc, Located, Name};

use super::element::{Element, MAX_PX};
use super::files::Reader;
use super::property::{self, Properties};
use super::tileset::{TileRef, Tilesets};
use crate::limits::{Fault, damaged, too_much};

const MAX_POINTS: usize = 1024;

#[derive(Clone)]
pub(crate) struct Object {
    pub at: Loc,
    pub id: u32,
    pub name: String,
    pub class: String,
    pub properties: Properties,
    pub position_px: Vec2,
    pub size_px: Vec2,
    pub rotation_degrees: f32,
    pub opacity: f32,
    pub is_visible: bool,
    pub shape: Shape,
    pub tile: Option<TileRef>,
}

#[derive(Clone)]
pub(crate) enum Shape {
    Rectangle,
    Ellipse,
    Capsule,
    Point,
    Text,
    Polygon(Vec<Vec2>),
    Polyline(Vec<Vec2>),
}

impl Object {
    /// What an object with no template has where it is silent.
    fn plain(at: Loc) -> Self {
        Self {
            at,
            id: 0,
            name: String::new(),
            class: String::new(),
            properties: Properties::new(),
            position_px: Vec2::ZERO,
            size_px: Vec2::ZERO,
            rotation_degrees: 0.0,
            opacity: 1.0,
            is_visible: true,
            shape: Shape::Rectangle,
            tile: None,
        }
    }
}

impl Reader<'_> {
    /// A tile's collision shapes have no `tilesets`, and show no tile.
    pub(super) fn object(
        &mut self,
        object: Element<'_>,
        tilesets: Option<&Tilesets>,
    ) -> Result<Object, Fault> {
        let at = self.locate(object);
        self.objects.take(1, at)?;
        let mut base = match self.file(object, "template") {
            Some(value) => Object::clone(&*self.template(Located { at, value })?),
            None => Object::plain(at),
        };
        base.properties.extend(property::all_of(object)?);
        let gid = object.get("gid")?.filter(|&gid| gid != 0);
        let tile = tilesets.zip(gid).map(|(tilesets, gid)| tilesets.find(gid, at)).transpose()?;
        // As in Tiled, a size with no area does not replace a template's.
        let size_px = object.pair(["width", "height"], base.size_px)?;
        let keeps_size = size_px.min_element() == 0.0 && object.text("template").is_some();
        Ok(Object {
            at,
            id: object.get("id")?.unwrap_or(0),
            name: object.text("name").map_or(base.name, Into::into),
            class: object.class().map_or(base.class, Into::into),
            properties: base.properties,
            position_px: object.pair(["x", "y"], Vec2::ZERO)?,
            size_px: if keeps_size { base.size_px } else { size_px },
            rotation_degrees: object.get("rotation")?.unwrap_or(base.rotation_degrees),
            opacity: object.get("opacity")?.unwrap_or(base.opacity),
            is_visible: object.flag("visible")?.unwrap_or(base.is_visible),
            shape: object.children().try_fold(base.shape, shape_of)?,
            tile: tile.or(base.tile),
        })
    }

    fn template(&mut self, file: Located<Name>) -> Result<Rc<Object>, Fault> {
        if let Some(known) = self.templates.get(&file.value) {
            return Ok(Rc::clone(known));
        }
        let object = self.open(&file, "template", |reader, template| {
            let tilesets = reader.tilesets_of(template)?;
            let object = template.child("object");
            let object = object.ok_or_else(|| damaged(template, "this template has no object"))?;
            reader.object(object, Some(&tilesets))
        })?;
        Ok(Rc::clone(self.templates.entry(file.value).or_insert(Rc::new(object))))
    }
}

/// The shape that an object's `child` gives it, or else the one that it `had`.
fn shape_of(had: Shape, child: Element<'_>) -> Result<Shape, Fault> {
    Ok(match child.name() {
        "ellipse" => Shape::Ellipse,
        "capsule" => Shape::Capsule,
        "point" => Shape::Point,
        "text" => Shape::Text,
        "polygon" => Shape::Polygon(points_of(child)?),
        "polyline" => Shape::Polyline(points_of(child)?),
        _ => had,
    })
}

fn points_of(shape: Element<'_>) -> Result<Vec<Vec2>, Fault> {
    let written = shape.text("points").unwrap_or_default().split_ascii_whitespace();
    if written.clone().nth(MAX_POINTS).is_some() {
        return Err(too_much(shape, format!("a shape may have {MAX_POINTS} points")));
    }
    if written.clone().next().is_none() {
        return Err(damaged(shape, "this shape has no points"));
    }
    let number = |text: &str| text.parse().ok().filter(|px: &f32| px.abs() <= MAX_PX as f32);
    let point = |text: &str| {
        let (x, y) = text.split_once(',')?;
        Some(Vec2::new(number(x)?, number(y)?))
    };
    written.map(|text| point(text).ok_or_else(|| shape.invalid("points", text))).collect()
}
