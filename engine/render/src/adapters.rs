//! Choosing an adapter. A machine often has several, and one driver's fault is not the next one's.

use wgpu::{AdapterInfo, DeviceType, PowerPreference};

use crate::{RenderError, gpu::Gpu};

/// What `open` makes of the best adapter that it works with, of those whose [`name`] is not in
/// `passed_over`. If it works with none, the error is the best one's.
pub(crate) fn first_that_works<T>(
    passed_over: &[String],
    mut open: impl FnMut(Gpu) -> Result<T, RenderError>,
) -> Result<T, RenderError> {
    let mut options = wgpu::InstanceDescriptor::new_without_display_handle();
    // Nothing is drawn indirectly, and this check compiles two shaders at every start.
    options.flags.remove(wgpu::InstanceFlags::VALIDATION_INDIRECT_CALL);
    let instance = wgpu::Instance::new(options.with_env());

    let mut adapters = pollster::block_on(instance.enumerate_adapters(wgpu::Backends::all()));
    adapters.retain(|adapter| !passed_over.contains(&name(&adapter.get_info())));
    let saves_power = PowerPreference::from_env() == Some(PowerPreference::LowPower);
    adapters.sort_by_key(|adapter| rank(adapter.get_info().device_type, saves_power));

    let mut first_error = None;
    for adapter in adapters {
        match Gpu::open(instance.clone(), adapter).and_then(&mut open) {
            Ok(opened) => return Ok(opened),
            Err(error) => _ = first_error.get_or_insert(error),
        }
    }
    Err(first_error.unwrap_or(RenderError::NoAdapter))
}

/// One GPU is an adapter for each API that it has a driver for.
pub(crate) fn name(adapter: &AdapterInfo) -> String {
    format!("{} on {:?}", adapter.name, adapter.backend)
}

/// The lowest is best. A tie keeps wgpu's order, which has Vulkan before DirectX.
fn rank(kind: DeviceType, saves_power: bool) -> u8 {
    match kind {
        DeviceType::IntegratedGpu if saves_power => 0,
        DeviceType::DiscreteGpu => 1,
        DeviceType::IntegratedGpu => 2,
        DeviceType::Other | DeviceType::VirtualGpu => 3,
        DeviceType::Cpu => 4,
    }
}
