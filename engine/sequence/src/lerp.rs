//! Values that have others between them.

/// What [`Progress::map`](crate::Progress::map) can blend: numbers, arrays of them (a colour, say)
/// and, with the `glam` feature, vectors. Whole numbers round to the nearest and never wrap.
pub trait Lerp {
    /// Exactly `self` at 0 and exactly `to` at 1. A curve may pass a `t` beyond either.
    #[must_use]
    fn lerp(self, to: Self, t: f32) -> Self;
}

macro_rules! floats {
    ($($float:ty)*) => {$(
        impl Lerp for $float {
            #[inline]
            fn lerp(self, to: Self, t: f32) -> Self {
                if t == 1.0 { to } else { self + (to - self) * Self::from(t) }
            }
        }
    )*};
}

floats!(f32 f64);

macro_rules! integers {
    ($($integer:ty)*) => {$(
        impl Lerp for $integer {
            #[inline]
            fn lerp(self, to: Self, t: f32) -> Self {
                // Measured from the nearer end, which keeps both ends exact past 53 bits.
                let (near, t) = if t < 0.5 { (self, f64::from(t)) } else { (to, f64::from(t) - 1.0) };
                let offset = ((to as i128 - self as i128) as f64 * t).round() as i128;
                (near as i128).saturating_add(offset).clamp(Self::MIN as i128, Self::MAX as i128) as Self
            }
        }
    )*};
}

integers!(u8 u16 u32 u64 usize i8 i16 i32 i64 isize);

impl<T: Lerp + Copy, const N: usize> Lerp for [T; N] {
    fn lerp(self, to: Self, t: f32) -> Self {
        std::array::from_fn(|i| self[i].lerp(to[i], t))
    }
}

#[cfg(feature = "glam")]
macro_rules! vectors {
    ($($vector:ident)*) => {$(
        impl Lerp for glam::$vector {
            #[inline]
            fn lerp(self, to: Self, t: f32) -> Self {
                Self::from_array(self.to_array().lerp(to.to_array(), t))
            }
        }
    )*};
}

#[cfg(feature = "glam")]
vectors!(Vec2 Vec3 Vec3A Vec4);
