//! The core kit's steps. They register as any other kit's would.

mod branch;
mod camera;
mod motion;
mod perform;
mod say;
mod sequenced;
mod wait;

pub(super) use branch::If;
pub use camera::CameraStep;
pub use motion::Move;
pub(super) use perform::Do;
pub(super) use say::Say;
pub use sequenced::{SequenceStep, Sequenced};
pub(super) use wait::{Until, Wait};
