//! A first look through each file, before the `tiled` crate has it.
//!
//! That crate believes every number that it reads, and keeps no line numbers. So this refuses what
//! would exhaust or overflow it, and notes where the layers, objects and pictures are written.

use std::ops::{Range, RangeInclusive};
use std::path::Path;

use gw_sim::{Loc, Name, NameMap};

use super::cells::{Packed, Palette, Patch};
use super::limits::{Fault, Quota, damaged, too_much};
use super::xml::{Tag, Xml};

/// Past this, an `f32` does not hold every pixel.
const FURTHEST_PX: f64 = (1 << 24) as f64;
const MAX_POINTS: usize = 1024;

/// What is noted of a map and the files that it names.
pub(super) struct Survey {
    /// The map's own tag.
    pub root: Option<Loc>,
    /// The map's layers in written order, each group before those in it.
    pub layers: Vec<LayerNotes>,
    /// The gid of the first tile of each of the map's tilesets, and where the map names that.
    pub first_gids: Vec<(u32, Loc)>,
    /// Where each picture's file is first named.
    pub pictures: NameMap<Loc>,
    pub palette: Palette,
    /// Tile data, with the index of its layer. It is unpacked once all of it has been counted.
    packed: Vec<(usize, Packed)>,
    layer_quota: Quota,
    tile_quota: Quota,
    object_quota: Quota,
    texel_quota: Quota,
    tileset_byte_quota: Quota,
}

pub(super) struct LayerNotes {
    pub at: Loc,
    pub patches: Vec<Patch>,
    pub objects: Vec<ObjectNotes>,
}

pub(super) struct ObjectNotes {
    pub at: Loc,
    /// As Tiled 1.9 spells it, which the crate loses in an object that has a template.
    pub class: Option<String>,
    pub has_gid: bool,
}

/// The file that is being looked through.
pub(super) struct File<'a> {
    pub xml: Xml<'a>,
    pub folder: &'a Path,
    /// The elements to keep from the crate, in order.
    pub withheld: Vec<Range<usize>>,
}

/// What an element is directly inside.
#[derive(Clone, Copy)]
enum Within {
    File,
    Map,
    Group,
    /// By its index.
    Layer(usize),
    Tileset {
        margin: f64,
    },
    Other,
}

impl Survey {
    pub fn new() -> Self {
        Self {
            root: None,
            layers: Vec::new(),
            first_gids: Vec::new(),
            pictures: NameMap::default(),
            palette: Palette::new(),
            packed: Vec::new(),
            layer_quota: Quota::LAYERS,
            tile_quota: Quota::TILES,
            object_quota: Quota::OBJECTS,
            texel_quota: Quota::TEXELS,
            tileset_byte_quota: Quota::BYTES,
        }
    }

    /// Looks through a file, whose outermost element has just been opened.
    pub fn look_through(&mut self, file: &mut File, root: &Tag) -> Result<(), Fault> {
        self.element(file, root, Within::File)?;
        for (index, packed) in self.packed.drain(..) {
            self.layers[index].patches.push(self.palette.unpack(packed)?);
        }
        Ok(())
    }

    fn element(&mut self, file: &mut File, tag: &Tag, within: Within) -> Result<(), Fault> {
        check_numbers(&mut file.xml, tag)?;
        let inner = self.note(file, tag, within)?;
        while let Some(child) = file.xml.child()? {
            let is_blank = |attribute| child.get(attribute).is_some_and(str::is_empty);
            match (child.name.as_str(), inner) {
                ("data", Within::Layer(index)) if tag.name == "layer" => {
                    let packed = self.palette.read(&mut file.xml, tag, &child)?;
                    self.packed.extend(packed.into_iter().map(|packed| (index, packed)));
                }
                // Tiled saves these for a colour or a picture that is not set; the crate refuses them.
                ("property", _) if child.get("type") == Some("color") && is_blank("value") => {
                    file.xml.skip()?;
                }
                ("image", Within::Layer(_)) if is_blank("source") => file.xml.skip()?,
                _ => {
                    self.element(file, &child, inner)?;
                    continue;
                }
            }
            file.withheld.push(child.bytes.start..file.xml.position());
        }
        Ok(())
    }

    /// Notes one tag, and says what its children are within.
    fn note(&mut self, file: &mut File, tag: &Tag, within: Within) -> Result<Within, Fault> {
        let xml = &mut file.xml;
        Ok(match (tag.name.as_str(), within) {
            ("map", Within::File) if self.root.is_none() => {
                self.root = Some(xml.at(tag));
                Within::Map
            }
            ("layer" | "objectgroup" | "imagelayer" | "group", Within::Map | Within::Group) => {
                let at = xml.at(tag);
                self.layer_quota.take(1, at)?;
                self.layers.push(LayerNotes { at, patches: Vec::new(), objects: Vec::new() });
                if tag.name == "group" {
                    Within::Group
                } else {
                    Within::Layer(self.layers.len() - 1)
                }
            }
            ("object", _) => {
                let at = xml.at(tag);
                self.object_quota.take(1, at)?;
                if let Within::Layer(index) = within {
                    let class = tag.get("class").map(str::to_owned);
                    let has_gid = tag.get("gid").is_some_and(|gid| gid != "0");
                    self.layers[index].objects.push(ObjectNotes { at, class, has_gid });
                }
                Within::Other
            }
            ("tileset", _) => self.tileset(file, tag, within)?,
            ("image", _) => {
                let at = xml.at(tag);
                let source = tag.get("source");
                let source =
                    source.ok_or_else(|| damaged(at, "a picture must be a file of its own"))?;
                let (width, height) =
                    (xml.whole::<u32>(tag, "width")?, xml.whole::<u32>(tag, "height")?);
                if matches!(within, Within::Tileset { margin } if margin > width.into()) {
                    return Err(damaged(at, "its tileset's margin is wider than this picture"));
                }
                if *self.pictures.entry(name_of(&file.folder.join(source))).or_insert(at) == at {
                    self.texel_quota.take(u64::from(width) * u64::from(height), at)?;
                }
                Within::Other
            }
            _ => Within::Other,
        })
    }

    fn tileset(&mut self, file: &mut File, tag: &Tag, within: Within) -> Result<Within, Fault> {
        let xml = &mut file.xml;
        if let Within::Map = within {
            self.first_gids.push((xml.whole(tag, "firstgid")?, xml.at(tag)));
            let source = tag.get("source").map(|source| name_of(&file.folder.join(source)));
            let length = source.and_then(|source| xml.cx.file_length(&source));
            self.tileset_byte_quota.take(length.unwrap_or(0), xml.at(tag))?;
        }
        if tag.get("source").is_none() || tag.get("tilecount").is_some() {
            xml.whole::<u32>(tag, "tilewidth")?;
            xml.whole::<u32>(tag, "tileheight")?;
            self.tile_quota.take(xml.whole(tag, "tilecount")?, xml.at(tag))?;
        }
        let margin = tag.get("margin").and_then(|margin| margin.parse().ok()).unwrap_or(0.0);
        Ok(Within::Tileset { margin })
    }
}

/// A path that the crate has put together, as the name of one of the game's files.
pub(super) fn name_of(path: &Path) -> Name {
    let (written, mut parts) = (path.to_string_lossy(), Vec::new());
    for part in written.split(['/', '\\']) {
        match (part, parts.last()) {
            (".", _) => {}
            ("..", Some(&last)) if !matches!(last, ".." | "") => _ = parts.pop(),
            _ => parts.push(part),
        }
    }
    Name::new(&parts.join("/"))
}

pub(super) fn check_numbers(xml: &mut Xml, tag: &Tag) -> Result<(), Fault> {
    for (name, value) in &tag.attributes {
        let Some(range) = range_of(&tag.name, name) else { continue };
        let mut numbers = value.split([' ', ',']);
        let is_in_range = |number: &str| number.parse().is_ok_and(|number| range.contains(&number));
        if !numbers.by_ref().take(2 * MAX_POINTS).all(is_in_range) {
            let (least, most) = range.into_inner();
            return Err(damaged(xml.at(tag), format!("{name} must be from {least} to {most}")));
        }
        if numbers.next().is_some() {
            return Err(too_much(xml.at(tag), format!("a shape may have {MAX_POINTS} points")));
        }
    }
    Ok(())
}

fn range_of(tag: &str, attribute: &str) -> Option<RangeInclusive<f64>> {
    Some(match attribute {
        "x" | "y" | "offsetx" | "offsety" | "points" | "rotation" => -FURTHEST_PX..=FURTHEST_PX,
        "parallaxoriginx" | "parallaxoriginy" => -FURTHEST_PX..=FURTHEST_PX,
        "width" | "height" | "duration" => 0.0..=FURTHEST_PX,
        "tilewidth" | "tileheight" if tag == "map" => 1.0..=4096.0,
        "tilewidth" | "tileheight" | "margin" | "spacing" => 0.0..=4096.0,
        "parallaxx" | "parallaxy" => -100.0..=100.0,
        "opacity" => 0.0..=1.0,
        _ => return None,
    })
}
