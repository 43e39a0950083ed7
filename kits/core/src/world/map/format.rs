//! How a kit adds a format of map, and how a map's format is found.

use std::any::Any;
use std::collections::BTreeMap;
use std::sync::Arc;

use gw_frame::{AssetKind, Format, Model, Sun};
use gw_sim::{Compile, Compiler, Document, Loc, Located, Name, Problem, Registry};

use super::Map;
use super::canvas::Canvas;
use super::floors::mesh::CollisionMesh;
use super::ground::Collider;
use super::level::Level;
use super::markers::Markers;

/// A compiled map of some format, and what it offers to the kits that play on it.
pub trait MapFormat: Any + Send + Sync {
    /// What walkers stand on and walk into. Without one the ground is flat, and nothing blocks.
    fn collider(&self) -> Option<&dyn Collider> {
        None
    }

    /// Triangles that walkers stand on, climb and pass under: alone, or on top of a collider that is a
    /// [`FloorPlan`](super::plan::FloorPlan).
    fn mesh(&self) -> Option<&CollisionMesh> {
        None
    }

    /// Whether `point` is in or within `room_m` of something solid that it draws, apart from its
    /// [`mesh`](Self::mesh). Cameras keep out of such places.
    fn buries(&self, _point: glam::Vec3, _room_m: f32) -> bool {
        false
    }

    /// The models that it stands between two corners of `[x, z]`, and where. Shots are taken from
    /// where these hide nobody.
    fn scenery(
        &self,
        _within: [glam::Vec2; 2],
    ) -> Box<dyn Iterator<Item = (&Model, glam::Affine3A)> + '_> {
        Box::new(std::iter::empty())
    }

    /// What bodies meet, if it is seen from the side.
    fn level(&self) -> Option<&Level> {
        None
    }

    /// How a camera is to show it, if it draws itself in 2D.
    fn canvas(&self) -> Option<Canvas> {
        None
    }

    /// The places, regions and entities that it gives to each scene that is played on it.
    fn markers(&self) -> Option<&Markers> {
        None
    }

    /// Its own sun, if it has one.
    fn sun(&self) -> Option<Sun> {
        None
    }
}

/// A format whose maps are files of their own, which scenes name.
pub trait MapFile: MapFormat + Sized {
    /// Reads `file` for scenes that are played from the side, or for those that are not.
    ///
    /// `None` means that a finding says why it cannot be used.
    fn read(file: &Located<Name>, is_from_side: bool, cx: &mut Compiler) -> Option<Self>;
}

/// Lets a kit add a format of map.
pub trait RegisterMaps {
    /// Lets Map documents have `field`, which holds an `F`.
    fn map_field<F: MapFormat + Compile>(&mut self, field: &'static str);

    /// Lets a scene's `map` be a file whose name ends with `extension`, such as `.tmx`, in any case.
    fn map_file<F: MapFile>(&mut self, extension: &'static str);
}

/// What `kit.world_tiles` [adds](Registry::add), to turn on the views that come with map formats.
pub struct DrawsMaps;

#[derive(Clone, Copy)]
struct FieldFormat(fn(Loc, &mut Compiler) -> Option<Box<dyn MapFormat>>);

#[derive(Clone, Copy)]
struct FileFormat(fn(&Located<Name>, bool, &mut Compiler) -> Option<Map>);

impl RegisterMaps for Registry {
    fn map_field<F: MapFormat + Compile>(&mut self, field: &'static str) {
        self.field::<Map, F::Source>(field);
        let format = FieldFormat(|at, cx| {
            let value = cx.read::<Option<F::Source>>(at, &[])??;
            Some(Box::new(F::compile(Located { at, value }, cx)?))
        });
        self.add_named(field, format);
    }

    fn map_file<F: MapFile>(&mut self, extension: &'static str) {
        let format = FileFormat(|file, is_from_side, cx| {
            Some(Map(vec![Box::new(F::read(file, is_from_side, cx)?)]))
        });
        self.add_named(extension, format);
    }
}

/// Compiles each format's field of the Map document in hand.
pub(super) fn compile_fields(cx: &mut Compiler) -> Map {
    let formats = cx.game().registry().all::<FieldFormat>().to_vec();
    let compiled = formats.iter().filter_map(|it| (it.item.0)(cx.field(cx.root(), it.name)?, cx));
    Map(compiled.collect())
}

/// The extension by which some kit, listed or not, would read the file `name`. The longest wins.
pub(crate) fn extension_of(name: &str, registry: &Registry) -> Option<&'static str> {
    let name = Some(name.to_lowercase()).filter(|name| !name.ends_with(Map::KIND.suffix))?;
    let formats = registry.all::<FileFormat>().iter().chain(registry.unlisted());
    let fitting = formats.map(|format| format.name).filter(|it| name.ends_with(&it.to_lowercase()));
    fitting.max_by_key(|extension| extension.len())
}

/// What to report if `name` is a file of a format that is not read as a map. `extension` is
/// [its own](extension_of).
pub(crate) fn foreign(name: &str, extension: Option<&str>, cx: &Compiler) -> Option<Problem> {
    let start = cx.peek_file(name, Format::TELLING_BYTES as u64);
    let is_id = start.is_none() && name.starts_with(Map::KIND.prefix);
    if is_id || name.ends_with(Map::KIND.suffix) {
        return None;
    }
    let is_read = |format: &Format| format.refusal(name, AssetKind::Map).is_none();
    // A game's own kit knows its own format best, but a `.json` could be any editor's.
    if extension.is_some_and(|it| it != ".json") && !Format::of(name, &[]).is_some_and(is_read) {
        return None;
    }
    let format = Format::of(name, start.as_deref().unwrap_or_default());
    format.and_then(|format| format.refusal(name, AssetKind::Map)).or_else(|| {
        let message = format!("cannot use \"{name}\": no file with its ending is read as a map");
        let fix = format!("save it as {}", AssetKind::Map.formats());
        (start.is_some() && extension.is_none())
            .then(|| Problem::error("asset.format", message).fix(fix))
    })
}

/// Reads a map's file, once for all the scenes that see it the same way.
pub(crate) fn read_file(
    file: &Located<Name>,
    extension: &str,
    is_from_side: bool,
    cx: &mut Compiler,
) -> Option<Arc<Map>> {
    type Known = BTreeMap<(Name, bool), Option<Arc<Map>>>;
    let key = (file.value.clone(), is_from_side);
    if let Some(known) = cx.notes::<Known>().get(&key) {
        return known.clone();
    }
    let extension = Located { at: file.at, value: extension.into() };
    let format = cx.registered::<FileFormat>(&extension, "map format");
    let map = format.and_then(|format| (format.item.0)(file, is_from_side, cx));
    if map.is_none() {
        doubt_names(file, cx);
    }
    cx.notes::<Known>().entry(key).or_insert(map.map(Arc::new)).clone()
}

/// Keeps what an unusable map has in quotes from being reported missing wherever it is mentioned.
pub(crate) fn doubt_names(file: &Name, cx: &mut Compiler) {
    const MAX_SEARCHED_BYTES: u64 = 16 << 20;
    let bytes = cx.peek_file(file, MAX_SEARCHED_BYTES).unwrap_or_default();
    let text = gw_sim::decode_text(&bytes).unwrap_or_else(|not_text| not_text.0.into());
    text.split('"').for_each(|quoted| cx.doubt(quoted));
}
