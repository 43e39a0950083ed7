//! The people of Thornwick, and the goat.

mod body;
mod cast;
mod clips;
mod goat;
mod head;

pub use cast::{baker, child, hero, maren, smith};
pub use goat::goat;
