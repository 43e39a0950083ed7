//! The shapes of objects, as outlines.

use std::f32::consts::TAU;

use glam::{Affine2, Vec2};
use gw_core::Outline;

use crate::tmx::object::{Object, Shape};

/// An ellipse is a polygon of this many sides.
const ROUND_SIDES: u8 = 32;

/// An object's shape in the pixels of its layer or tile. A point and a text have none.
pub(super) fn outline_of(object: &Object) -> Option<Outline> {
    let rounded = |size: Vec2, radii: Vec2| {
        let points = (0..ROUND_SIDES).map(|side| {
            let way = Vec2::from_angle(TAU * (f32::from(side) + 0.5) / f32::from(ROUND_SIDES));
            size / 2.0 + (size / 2.0 - radii).copysign(way) + radii * way
        });
        Outline::new(points, true)
    };
    let size = object.size_px;
    let outline = match &object.shape {
        Shape::Polygon(points) => Outline::new(points.iter().copied(), true),
        Shape::Polyline(points) => Outline::new(points.iter().copied(), false),
        Shape::Point | Shape::Text => return None,
        _ if size == Vec2::ZERO => return None,
        Shape::Ellipse => rounded(size, size / 2.0),
        Shape::Capsule => rounded(size, Vec2::splat(size.min_element() / 2.0)),
        Shape::Rectangle => Outline::rectangle(size),
    };
    Some(outline.placed(placing_of(object)))
}

/// From an object's own pixels to those of its layer or tile.
pub(super) fn placing_of(object: &Object) -> Affine2 {
    Affine2::from_angle_translation(object.rotation_degrees.to_radians(), object.position_px)
}
