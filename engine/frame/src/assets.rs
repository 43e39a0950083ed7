//! The models, sheets and sounds that documents name. Each file is read once, when the game is loaded.

use std::fmt::Display;
use std::sync::Arc;

use gw_sim::{Compiler, FileError, Located, Name, NameMap, Problem};

use crate::{Model, Sheet, SheetError, Sound};

/// Lets a kit load the files that its documents name. `None` means that a finding says why not.
pub trait LoadAssets {
    /// A glTF model.
    fn model(&mut self, file: &Located<Name>) -> Option<Arc<Model>>;

    /// A PNG, cut up as the Aseprite JSON of the same stem says, if there is one.
    fn sheet(&mut self, file: &Located<Name>) -> Option<Arc<Sheet>>;

    /// An Ogg Vorbis or WAV sound.
    fn sound(&mut self, file: &Located<Name>) -> Option<Sound>;
}

impl LoadAssets for Compiler {
    fn model(&mut self, file: &Located<Name>) -> Option<Arc<Model>> {
        load(self, file, "glTF (.glb or .gltf)", |cx, bytes| {
            let folder = file.rfind(['/', '\\']).map_or("", |slash| &file[..=slash]);
            let beside = |name: &str| {
                cx.read_file(&format!("{folder}{name}")).map_err(|error| error.to_string())
            };
            Model::from_gltf(&bytes, beside).map(Arc::new)
        })
    }

    fn sheet(&mut self, file: &Located<Name>) -> Option<Arc<Sheet>> {
        load(self, file, "a PNG, with or without Aseprite's JSON", |cx, png| {
            let stem = file.rsplit_once('.').map_or(&file[..], |(stem, _)| stem);
            match cx.read_file(&format!("{stem}.json")) {
                Ok(json) => Sheet::from_png(&png, Some(&json)),
                Err(FileError::Missing) => Sheet::from_png(&png, None),
                Err(error) => Err(SheetError::Layout(error.to_string())),
            }
        })
    }

    fn sound(&mut self, file: &Located<Name>) -> Option<Sound> {
        load(self, file, "Ogg Vorbis or WAV", |_, bytes| {
            Sound::new(file.value.clone(), bytes.into())
        })
    }
}

fn load<T: Clone + Send + Sync + 'static, E: Display>(
    cx: &mut Compiler,
    file: &Located<Name>,
    formats: &str,
    decode: impl FnOnce(&Compiler, Vec<u8>) -> Result<T, E>,
) -> Option<T> {
    if let Some(loaded) = cx.notes::<NameMap<T>>().get(&file.value) {
        return Some(loaded.clone());
    }
    let bytes = cx.file(file)?;
    match decode(cx, bytes) {
        Ok(asset) => {
            Some(cx.notes::<NameMap<T>>().entry(file.value.clone()).or_insert(asset).clone())
        }
        Err(error) => {
            let problem =
                Problem::error("asset.damaged", format!("cannot use \"{}\": {error}", file.value));
            cx.report(file.at, problem.fix(format!("export it again as {formats}")));
            None
        }
    }
}
