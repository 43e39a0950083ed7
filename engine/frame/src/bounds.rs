//! The shapes that culling works with.

use glam::{Affine3A, BVec3, Mat4, Vec3, Vec3A, Vec4};

/// A box along the axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    /// The lowest corner.
    pub min: Vec3,
    /// The highest corner.
    pub max: Vec3,
}

impl Bounds {
    /// The smallest box round some points; a point at the origin if there are none.
    pub fn around(points: impl IntoIterator<Item = Vec3>) -> Self {
        let boxes = points.into_iter().map(Self::point);
        boxes.reduce(Self::union).unwrap_or(Self::point(Vec3::ZERO))
    }

    pub(crate) fn point(point: Vec3) -> Self {
        Self { min: point, max: point }
    }

    /// The smallest box round both.
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// The box with a margin on every side.
    pub fn padded(self, margin_m: f32) -> Self {
        Self { min: self.min - margin_m, max: self.max + margin_m }
    }

    /// Whether the two have any point in common.
    #[inline]
    pub fn overlaps(&self, other: &Self) -> bool {
        (self.min.cmple(other.max) & other.min.cmple(self.max)).all()
    }

    /// The middle.
    #[inline]
    pub fn center(&self) -> Vec3 {
        self.min.midpoint(self.max)
    }

    /// Width, height and depth.
    #[inline]
    pub fn size(&self) -> Vec3 {
        self.max - self.min
    }

    /// The eight corners.
    pub fn corners(&self) -> [Vec3; 8] {
        std::array::from_fn(|bits| {
            let high = BVec3::new(bits & 1 != 0, bits & 2 != 0, bits & 4 != 0);
            Vec3::select(high, self.max, self.min)
        })
    }

    /// The smallest box round this one once it is moved, turned and scaled.
    #[inline]
    pub fn transformed(&self, transform: &Affine3A) -> Self {
        let center = transform.transform_point3a(self.center().into());
        let half = transform.matrix3.abs() * Vec3A::from(self.size() * 0.5);
        Self { min: (center - half).into(), max: (center + half).into() }
    }
}

/// The volume that a camera or a light sees.
#[derive(Clone, Copy, Debug)]
pub struct Frustum {
    /// Each faces inwards.
    planes: [Vec4; 6],
}

impl Frustum {
    /// The volume that a view-projection matrix maps to the screen, with depths from 0 to 1.
    pub fn from_matrix(clip_from_world: Mat4) -> Self {
        let [x, y, z, w] = [0, 1, 2, 3].map(|row| clip_from_world.row(row));
        Self { planes: [w + x, w - x, w + y, w - y, z, w - z] }
    }

    /// Whether any of a box may be inside. It errs towards yes, near the volume's edges.
    #[inline]
    pub fn touches(&self, bounds: &Bounds) -> bool {
        let center = bounds.center().extend(1.0);
        let half = (bounds.size() * 0.5).extend(0.0);
        self.planes.iter().all(|&plane| (plane * center + plane.abs() * half).element_sum() >= 0.0)
    }
}
