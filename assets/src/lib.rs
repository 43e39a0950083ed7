//! Thornwick's models, pictures and sounds, built in, so that an installed game has them.

/// The `files` folder.
pub static FILES: include_dir::Dir<'static> =
    include_dir::include_dir!("$CARGO_MANIFEST_DIR/files");
