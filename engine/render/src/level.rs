//! What each quality level buys.

use gw_frame::Quality;

/// Samples in each pixel, at every level. Filtering edges afterwards would be quicker with no GPU,
/// but blurs faces and breaks up grass.
pub(crate) const SAMPLES: u32 = 4;

#[derive(Clone, Copy)]
pub(crate) struct Level {
    pub shadow_side_px: u32,
    /// The radius that a shadow's edge is blurred over.
    pub shadow_blur_px: f32,
    /// Of three taps each.
    pub shadow_rings: u32,
}

impl Level {
    pub fn of(quality: Quality) -> Self {
        match quality {
            Quality::Low => Self { shadow_side_px: 1024, shadow_blur_px: 1.15, shadow_rings: 1 },
            Quality::Medium => Self { shadow_side_px: 2048, shadow_blur_px: 2.8, shadow_rings: 4 },
            Quality::High => Self { shadow_side_px: 4096, shadow_blur_px: 5.6, shadow_rings: 12 },
        }
    }

    pub fn suited_to(adapter: wgpu::DeviceType) -> Quality {
        match adapter {
            wgpu::DeviceType::Cpu => Quality::Low,
            wgpu::DeviceType::DiscreteGpu => Quality::High,
            _ => Quality::Medium,
        }
    }
}
