//! The two scenes. Both programs include this file, so that they cannot differ.

/// From the bottom of the sprites' picture to its top: 720 texels, at 16 to a metre.
pub const VIEW_HEIGHT_M: f32 = 45.0;
pub const SPRITE_TEXELS: u32 = 8;

pub const CUBE_SIDE_M: f32 = 0.08;
/// The camera looks from here at the origin.
pub const EYE: [f32; 3] = [0.0, 20.0, 14.0];
pub const FOV_Y_DEGREES: f32 = 45.0;
pub const TO_SUN: [f32; 3] = [-0.5, 0.8, 0.3];

pub const PALETTE: [u32; 8] =
    [0xE4572E, 0xF3A712, 0xF4E04D, 0x76B041, 0x17BEBB, 0x3F88C5, 0x9B5DE5, 0xF2F2F2];
pub const TICK_SECS: f32 = 1.0 / 60.0;

/// All of either crowd is always in view.
#[derive(Clone, Copy, PartialEq)]
pub enum Scene {
    Sprites,
    Meshes,
}

/// One of a crowd. It moves in a plane: the picture's, or one that is level with the ground.
pub struct Member {
    pub position: [f32; 2],
    pub velocity: [f32; 2],
    /// A sprite's place from back to front, or a mesh's height.
    pub height_m: f32,
    /// Of the palette.
    pub color: usize,
}

impl Scene {
    pub fn members(self) -> impl Iterator<Item = Member> {
        const MAX_METRES_PER_SEC: f32 = 2.0;
        const RUN: usize = 2500;
        const HEIGHTS_M: [f32; 2] = [0.1, 1.5];
        let count = if self == Self::Sprites { 100_000 } else { 20_000 };
        let mut seed = 1_u32;
        let mut within = move |most: f32| {
            seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            seed.cast_signed() as f32 / i32::MAX as f32 * most
        };
        let [lowest, highest] = HEIGHTS_M;
        (0..count).map(move |index| Member {
            position: self.reach_m().map(&mut within),
            velocity: [MAX_METRES_PER_SEC; 2].map(&mut within),
            height_m: lowest + (highest - lowest) * index as f32 / count as f32,
            // In runs, since Bevy draws sprites of different colours in different batches.
            color: index / RUN % PALETTE.len(),
        })
    }

    /// Moves a member on by a tick, and turns it back at the field's edge.
    #[inline]
    pub fn step(self, position: &mut [f32; 2], velocity: &mut [f32; 2]) {
        for (axis, reach_m) in self.reach_m().into_iter().enumerate() {
            if position[axis].abs() > reach_m {
                velocity[axis] = velocity[axis].copysign(-position[axis]);
            }
            position[axis] += velocity[axis] * TICK_SECS;
        }
    }

    fn reach_m(self) -> [f32; 2] {
        if self == Self::Sprites { [39.0, 21.5] } else { [13.0, 7.5] }
    }
}

/// The sprite is a white disc with a grey rim, as `0xRRGGBBAA`.
pub fn texel(x: u32, y: u32) -> u32 {
    let [x, y] = [x, y].map(|along| (2 * along + 1).abs_diff(SPRITE_TEXELS));
    match x * x + y * y {
        ..36 => 0xFFFFFFFF,
        36..64 => 0x808080FF,
        _ => 0,
    }
}
