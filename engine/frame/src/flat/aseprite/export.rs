//! Undoes what packing did to a sheet's frames: padding, trimming, turning, and splitting by layer.

use std::collections::{BTreeMap, BTreeSet};

use glam::{IVec2, UVec2};
use image::{GenericImageView, RgbaImage, imageops};
use serde::Deserialize;

use super::json;
use super::timeline::{self, Frame, Slice, Tag, Timeline};
use super::titles::{self, Title};
use crate::flat::atlas::{Area, Atlas, Place};
use crate::flat::sheet::{Layout, Sheet};

const MAX_BYTES: usize = 4 << 20;
/// Aseprite's own default.
const USUAL_DURATION_MS: u16 = 100;

/// A rectangle of the packed picture.
#[derive(Clone, Copy)]
struct Piece {
    corner: UVec2,
    is_turned: bool,
    canvas: UVec2,
    /// Where it belongs on that canvas.
    area: Area,
}

impl Piece {
    fn read(frame: &json::Frame, index: usize, picture: UVec2) -> Result<Self, String> {
        let json::Area { x, y, w, h } = frame.frame;
        let (corner, size) = (UVec2::new(x.into(), y.into()), UVec2::new(w.into(), h.into()));
        let packed = if frame.rotated { UVec2::new(size.y, size.x) } else { size };
        if size.min_element() == 0 || (corner + packed).cmpgt(picture).any() {
            let UVec2 { x, y } = picture;
            return Err(format!("frame {index} is empty or lies outside the {x} × {y} picture"));
        }
        // Inner padding is counted in the frame's size, and nowhere else.
        let spare = frame.sprite_source_size.and_then(|drawn| size.checked_sub(drawn.size()?));
        let is_padding =
            |it: &UVec2| it.x == it.y && it.x.is_multiple_of(2) && it.cmplt(size).all();
        let padding = spare.filter(is_padding).unwrap_or_default() / 2;
        let size = size - 2 * padding;
        Ok(Self {
            corner: corner + padding,
            is_turned: frame.rotated,
            canvas: frame.source_size.map_or(size, UVec2::from),
            area: Area::new(frame.sprite_source_size.map_or(IVec2::ZERO, |it| it.corner()), size),
        })
    }

    fn cut_from(self, packed: &RgbaImage) -> RgbaImage {
        let (UVec2 { x, y }, size) = (self.corner, self.area.size());
        match self.is_turned {
            true => imageops::rotate270(&*packed.view(x, y, size.y, size.x)),
            false => packed.view(x, y, size.x, size.y).to_image(),
        }
    }
}

/// How to make a sheet's picture from the one that was exported.
pub(in crate::flat) struct Export {
    /// Each frame's, from the bottom layer up.
    pieces: Vec<Vec<Piece>>,
    /// `None` if the picture will do as it is.
    atlas: Option<Atlas>,
}

impl Export {
    pub fn read(json: &[u8], picture: UVec2) -> Result<(Self, Layout), String> {
        if json.len() > MAX_BYTES {
            return Err(format!("there are more than {} MiB", MAX_BYTES >> 20));
        }
        let json::File { frames, meta, animations, .. } = json::File::read(json)?;
        let lists = BTreeMap::<String, Vec<String>>::deserialize(animations).unwrap_or_default();
        timeline::check_counts(frames.len(), meta.frame_tags.len() + lists.len())?;
        if let Some(said) = meta.size.map(UVec2::from).filter(|&said| said != picture) {
            let ([w, h], [x, y]) = (said.to_array(), picture.to_array());
            return Err(format!("the picture is said to be {w} × {h}, but is {x} × {y}"));
        }
        let packed = frames.iter().enumerate().map(|(at, frame)| Piece::read(frame, at, picture));
        let packed = packed.collect::<Result<Vec<_>, _>>()?;
        let layers: Vec<_> = meta.layers.iter().map(|layer| layer.name.as_str()).collect();
        let title = |it: &json::Frame| Title::read(it.filename.as_deref().unwrap_or(""), &layers);
        let titles: Vec<_> = frames.iter().map(title).collect();

        // A layer by itself can still be asked for by its name.
        let played = stacks(&titles, &packed, meta.frame_tags.is_empty());
        let single = played.iter().filter(|stack| stack.len() > 1).flatten().map(|&at| vec![at]);
        let stacks: Vec<_> = played.iter().cloned().chain(single).collect();
        let frame = |stack: &Vec<usize>| Frame {
            name: frames[stack[0]].filename.clone().filter(|_| stack.len() == 1),
            canvas: packed[stack[0]].canvas,
            pivot: frames[stack[0]].pivot(packed[stack[0]].canvas),
            duration_ms: frames[stack[0]].duration.unwrap_or(USUAL_DURATION_MS),
        };
        let mut timeline = Timeline {
            frames: stacks.iter().map(frame).collect(),
            length: played.len(),
            tags: meta.frame_tags.into_iter().map(json::Tag::read).collect::<Result<_, _>>()?,
            lists: lists.into_iter().collect(),
            omissions: Vec::new(),
        };
        for layer in meta.layers.iter().filter(|_| played.len() < frames.len()) {
            if layer.blend_mode.as_ref().is_some_and(|mode| mode != "normal") {
                timeline.omissions.push(format!("the blend mode of the layer {:?}", layer.name));
            }
        }
        let titles: Vec<_> = played.iter().map(|stack| titles[stack[0]].clone()).collect();
        place_pivots(&mut timeline, meta.slices.into_iter().map(Slice::from).collect(), &titles);
        allow_for_gaps(&mut timeline, &titles, meta.version.as_str().unwrap_or_default());
        place_tags(&mut timeline, &titles);
        if timeline.lists.is_empty() {
            let is_timed = frames.iter().any(|frame| frame.duration.is_some());
            timeline.tags.extend(titles::untagged_clips(&titles, &timeline.tags, is_timed));
        }

        let pieces = stacks.iter().map(|stack| stack.iter().map(|&at| packed[at]).collect());
        let (export, places) = Self::of(pieces.collect())?;
        Ok((export, timeline.into_layout(&places)?))
    }

    fn of(pieces: Vec<Vec<Piece>>) -> Result<(Self, Vec<Place>), String> {
        let extent = |stack: &Vec<Piece>| {
            (stack[0].canvas, stack.iter().fold(stack[0].area, |all, it| all.union(it.area)))
        };
        let atlas = Atlas::of(&pieces.iter().map(extent).collect::<Vec<_>>());
        let as_packed = pieces.iter().map(|stack| match stack[..] {
            [Piece { is_turned: false, corner, area, .. }] => Some(Place { kept: area, corner }),
            _ => None,
        });
        let is_no_better = |atlas: &Atlas, places: &[Place]| {
            atlas.places.iter().zip(places).all(|(new, old)| new.kept == old.kept)
        };
        match (atlas, as_packed.collect::<Option<Vec<_>>>()) {
            (atlas, Some(places)) if atlas.as_ref().is_none_or(|it| is_no_better(it, &places)) => {
                Ok((Self { pieces, atlas: None }, places))
            }
            (Some(atlas), _) => {
                let places = atlas.places.clone();
                Ok((Self { pieces, atlas: Some(atlas) }, places))
            }
            (None, _) => Err(format!(
                "the frames, upright and with their layers together, pass {0} × {0} pixels",
                Sheet::MAX_SIDE
            )),
        }
    }

    pub fn restore(self, packed: RgbaImage) -> RgbaImage {
        let Some(Atlas { size, places }) = self.atlas else { return packed };
        let mut picture = RgbaImage::new(size.x, size.y);
        for (stack, place) in self.pieces.iter().zip(places) {
            for (layer, piece) in stack.iter().enumerate() {
                let at = (place.corner.as_ivec2() + piece.area.min - place.kept.min).as_i64vec2();
                let lay = if layer == 0 { imageops::replace } else { imageops::overlay };
                lay(&mut picture, &piece.cut_from(&packed), at.x, at.y);
            }
        }
        picture
    }
}

/// The frames to play, each as the exported frames that are its layers.
///
/// Packers list frames as they like, so those that no tags count are sorted by name and number.
fn stacks(titles: &[Title], packed: &[Piece], is_untagged: bool) -> Vec<Vec<usize>> {
    let (mut stacks, mut firsts) = (BTreeMap::<_, Vec<_>>::new(), BTreeMap::new());
    for (at, title) in titles.iter().enumerate() {
        let key = match title.layer {
            Some(_) => {
                let sprite = (&title.stem, Some(packed[at].canvas.to_array()));
                (*firsts.entry(sprite).or_insert(at), title.number, 0)
            }
            None if is_untagged => {
                (*firsts.entry((&title.stem, None)).or_insert(at), title.number, at)
            }
            None => (at, None, at),
        };
        stacks.entry(key).or_default().push(at);
    }
    stacks.into_values().collect()
}

/// *Ignore Empty* leaves frames out, though the tags and the other frames' numbers still count them.
fn allow_for_gaps(
    Timeline { tags, omissions, .. }: &mut Timeline,
    titles: &[Title],
    version: &str,
) {
    if tags.is_empty() || !titles.iter().all(|title| title.is_usual) {
        return;
    }
    let number = |title: &Title| title.number.unwrap_or(0) as usize;
    let has_gap =
        titles.array_windows().any(|[a, b]| a.stem == b.stem && number(a) + 1 < number(b));
    let end = tags.iter().map(|tag| tag.first + tag.count).max().unwrap_or(0);
    let overruns = end > titles.len();
    // Some releases of Aseprite 1.2 moved the tags to suit.
    let is_known =
        titles::is_one_file(titles, tags) && (overruns || has_gap && !version.starts_with("1.2"));
    if is_known {
        let place = |frame| titles.partition_point(|title| number(title) < frame);
        for tag in tags {
            (tag.first, tag.count) =
                (place(tag.first), place(tag.first + tag.count) - place(tag.first));
        }
    }
    let lacks_end = titles.last().is_some_and(|last| number(last) + 1 < end);
    let is_unsure = if is_known { lacks_end } else { has_gap };
    if is_unsure {
        let fix = "export every frame, with Ignore Empty off";
        omissions.push(format!("knowing which of its tags' frames were left out ({fix})"));
    }
}

/// Has the tags count the sheet's frames, and not their files'.
fn place_tags(Timeline { tags, omissions, .. }: &mut Timeline, titles: &[Title]) {
    let (starts, is_guess) = titles::tag_starts(titles, tags);
    if is_guess {
        let fix = "export with --tagname-format {title}_{tag}";
        omissions.push(format!("knowing which of its files each tag is from ({fix})"));
    }
    tags.iter_mut().zip(starts).for_each(|(tag, start)| tag.first = start);

    // A name that several files use is still the first's, and each has it after its own title too.
    let stem = |tag: &Tag| titles.get(tag.first).map_or("", |title| &title.stem);
    let mut stems = BTreeMap::<_, BTreeSet<_>>::new();
    for tag in tags.iter() {
        stems.entry(tag.name.clone()).or_default().insert(stem(tag));
    }
    let mut firsts = BTreeMap::new();
    for tag in tags.iter_mut().filter(|tag| stems[&tag.name].len() > 1) {
        firsts.entry(tag.name.clone()).or_insert_with(|| tag.clone());
        let title = stem(tag).strip_suffix(&tag.name).unwrap_or(stem(tag));
        tag.name = format!("{}_{}", title.trim_end_matches([' ', '#', '_', '-']), tag.name);
    }
    tags.extend(firsts.into_values());
}

/// If each file has a slice with a pivot, it uses its own. Otherwise the first is for all.
fn place_pivots(timeline: &mut Timeline, slices: Vec<Slice>, titles: &[Title]) {
    let files = titles::files(titles);
    let (mut used, unused): (Vec<_>, Vec<_>) = slices.into_iter().partition(Slice::has_pivot);
    let is_each_files = files.len() == used.len();
    let spare = used.split_off(if is_each_files { used.len() } else { used.len().min(1) });
    timeline.omissions.extend(spare.iter().chain(&unused).map(Slice::omission));
    let whole = std::iter::once(0..timeline.length).collect();
    for (slice, frames) in used.iter().zip(if is_each_files { files } else { whole }) {
        for (number, frame) in timeline.frames[frames].iter_mut().enumerate() {
            frame.pivot = slice.pivot(number).or(frame.pivot);
        }
    }
}
