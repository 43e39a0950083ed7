//! Everything with a roof or a span.

mod bridge;
mod houses;
mod roofs;
mod shrine;
mod walls;
mod well;

pub use bridge::bridge;
pub use houses::{cottage, house_long, house_tall, smithy};
pub use shrine::{shrine, standing_stone};
pub use well::well;
