//! The people of Thornwick, the goat, and the folk of the briars.

mod body;
mod cast;
mod clips;
mod goat;
mod head;
mod thornlings;
mod warden;

pub use cast::{baker, child, hero, maren, smith};
pub use goat::goat;
pub use thornlings::{burr, flinch, pipkin, wilt};
pub use warden::warden;
