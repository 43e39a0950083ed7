//! The sounds.

pub fn write_all(_folder: &std::path::Path) -> crate::Result {
    Ok(())
}
