//! What can go wrong between a frame and its pixels.

const DRIVER_ADVICE: &str = if cfg!(target_os = "linux") {
    "; on Debian or Ubuntu, the packages libvulkan1 and mesa-vulkan-drivers are enough, even with no GPU"
} else {
    ""
};

/// Why there is no picture.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RenderError {
    /// The machine has neither a usable GPU nor a software stand-in.
    #[error("no graphics adapter was found. Install your GPU's driver{DRIVER_ADVICE}")]
    NoAdapter,
    /// The adapter would not open.
    #[error("the graphics adapter {adapter} cannot be used: {cause}. A newer driver may help")]
    Device {
        /// Its name.
        adapter: String,
        /// What it said.
        cause: String,
    },
    /// The window cannot be drawn to.
    #[error("the window cannot be drawn to: {0}")]
    Surface(String),
    /// The GPU went away, as after a driver reset. A new [`Renderer`](crate::Renderer) can go on
    /// with the same frames and meshes.
    #[error("the graphics device was lost: {0}")]
    DeviceLost(String),
    /// The GPU refused some work, or ran out of memory.
    #[error("drawing failed: {0}")]
    Gpu(String),
    /// An offscreen picture is empty or too large.
    #[error("a picture cannot be {width} by {height} pixels; each side must be 1 to {most}")]
    Size {
        /// The width asked for.
        width: u32,
        /// The height asked for.
        height: u32,
        /// The longest side there can be.
        most: u32,
    },
}
