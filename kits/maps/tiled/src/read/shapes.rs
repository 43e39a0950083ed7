//! The shapes of objects, as outlines.

use std::f32::consts::TAU;

use glam::{Affine2, Vec2};
use gw_core::Outline;
use tiled::{ObjectData, ObjectShape};

/// An ellipse is a polygon of this many sides.
const ROUND_SIDES: u8 = 32;

/// An object's shape in the pixels of its layer or tile. A point and a text have none.
pub(super) fn outline_of(object: &ObjectData) -> Option<Outline> {
    let rounded = |size: Vec2, radii: Vec2| {
        let points = (0..ROUND_SIDES).map(|side| {
            let way = Vec2::from_angle(TAU * (f32::from(side) + 0.5) / f32::from(ROUND_SIDES));
            size / 2.0 + (size / 2.0 - radii).copysign(way) + radii * way
        });
        Outline::new(points, true)
    };
    let corners = |points: &[(f32, f32)], is_closed| {
        Outline::new(points.iter().copied().map(Vec2::from), is_closed)
    };
    let size = size_of(object);
    let outline = match &object.shape {
        ObjectShape::Polygon { points } => corners(points, true),
        ObjectShape::Polyline { points } => corners(points, false),
        _ if size == Vec2::ZERO => return None,
        ObjectShape::Ellipse { .. } => rounded(size, size / 2.0),
        ObjectShape::Capsule { .. } => rounded(size, Vec2::splat(size.min_element() / 2.0)),
        _ => Outline::rectangle(size),
    };
    Some(outline.placed(placing_of(object)))
}

/// An object's width and height in pixels, or zero if it has none.
pub(super) fn size_of(object: &ObjectData) -> Vec2 {
    match object.shape {
        ObjectShape::Rect { width, height }
        | ObjectShape::Ellipse { width, height }
        | ObjectShape::Capsule { width, height } => Vec2::new(width, height),
        _ => Vec2::ZERO,
    }
}

/// From an object's own pixels to those of its layer or tile.
pub(super) fn placing_of(object: &ObjectData) -> Affine2 {
    Affine2::from_angle_translation(object.rotation.to_radians(), Vec2::new(object.x, object.y))
}
