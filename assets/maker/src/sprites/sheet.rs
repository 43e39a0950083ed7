//! Packs clips into one picture, and describes it as Aseprite would; or saves them as Aseprite does.

use std::path::Path;

use aseprite::{AsepriteFile, ColorMode, LoopDirection, Pixels, Slice, SliceKey};
use serde_json::json;

use super::canvas::Canvas;
use crate::Result;

const WIDTH: i32 = 256;

/// The point of a frame that stands at a sprite's position.
#[derive(Clone, Copy)]
pub enum Pivot {
    /// The middle of the bottom, a texel up: the outline sinks into the ground.
    Foot,
    /// The middle of the top, a texel down.
    Hook,
    Middle,
    /// The bottom left corner.
    Tile,
}

impl Pivot {
    fn on(self, frame: &Canvas) -> (i32, i32) {
        let (w, h) = (frame.width, frame.height);
        match self {
            Self::Foot => (w / 2, h - 1),
            Self::Hook => (w / 2, 1),
            Self::Middle => (w / 2, h / 2),
            Self::Tile => (0, h),
        }
    }
}

struct Clip {
    name: String,
    pivot: Pivot,
    frame_ms: u32,
    frames: Vec<Canvas>,
    loops: bool,
}

#[derive(Default)]
pub struct SheetBuilder(Vec<Clip>);

impl SheetBuilder {
    pub fn looping(
        &mut self,
        name: &str,
        pivot: Pivot,
        frame_ms: u32,
        frames: impl IntoIterator<Item = Canvas>,
    ) {
        let frames = frames.into_iter().collect();
        self.0.push(Clip { name: name.into(), pivot, frame_ms, frames, loops: true });
    }

    pub fn once(
        &mut self,
        name: &str,
        pivot: Pivot,
        frame_ms: u32,
        frames: impl IntoIterator<Item = Canvas>,
    ) {
        let frames = frames.into_iter().collect();
        self.0.push(Clip { name: name.into(), pivot, frame_ms, frames, loops: false });
    }

    /// One picture, or several to choose from.
    pub fn still(&mut self, name: &str, pivot: Pivot, frames: impl IntoIterator<Item = Canvas>) {
        const UNUSED_MS: u32 = 100;
        self.once(name, pivot, UNUSED_MS, frames);
    }

    /// For frames that all have the first one's size and pivot.
    pub fn write_aseprite(&self, folder: &Path, name: &str) -> Result {
        let (first, pivot) = (&self.0[0].frames[0], self.0[0].pivot);
        let (width, height) = (first.width as u16, first.height as u16);
        let mut file = AsepriteFile::new(width, height, ColorMode::Rgba);
        let layer = file.add_layer(name);
        for clip in &self.0 {
            let from = file.frames().len();
            for frame in &clip.frames {
                let pixels =
                    Pixels::new(frame.picture().into_raw(), width, height, ColorMode::Rgba)?;
                let frame = file.add_frame(clip.frame_ms as u16);
                file.set_cel(layer, frame, pixels, 0, 0)?;
            }
            let frames = from..=file.frames().len() - 1;
            file.add_tag_with(&clip.name, frames, LoopDirection::Forward, (!clip.loops).into())?;
        }
        let (width, height, pivot) = (width.into(), height.into(), Some(pivot.on(first)));
        file.add_slice(Slice {
            name: "pivot".into(),
            keys: vec![SliceKey { frame: 0, x: 0, y: 0, width, height, nine_patch: None, pivot }],
            has_nine_patch: false,
            has_pivot: true,
            user_data: None,
        });
        Ok(file.write_to(std::fs::File::create(folder.join(format!("{name}.aseprite")))?)?)
    }

    pub fn write(&self, folder: &Path, name: &str) -> Result {
        let (mut frames, mut tags, mut keys, mut placed) = (vec![], vec![], vec![], vec![]);
        let (mut x, mut y, mut width, mut height) = (0, 0, 0, 0);
        for clip in &self.0 {
            let (from, to) = (frames.len(), frames.len() + clip.frames.len() - 1);
            let mut tag =
                json!({"name": clip.name, "from": from, "to": to, "direction": "forward"});
            if !clip.loops {
                tag["repeat"] = json!("1");
            }
            tags.push(tag);
            let mut last_size = None;
            for (index, frame) in clip.frames.iter().enumerate() {
                let (w, h) = (frame.width, frame.height);
                if x + w > WIDTH {
                    (x, y) = (0, height);
                }
                if last_size.replace((w, h)) != Some((w, h)) {
                    let (x, y) = clip.pivot.on(frame);
                    let bounds = json!({"x": 0, "y": 0, "w": w, "h": h});
                    keys.push(
                        json!({"frame": frames.len(), "bounds": bounds, "pivot": {"x": x, "y": y}}),
                    );
                }
                frames.push(json!({
                    "filename": format!("{} {index}", clip.name),
                    "frame": {"x": x, "y": y, "w": w, "h": h},
                    "duration": clip.frame_ms,
                }));
                placed.push((frame, x, y));
                x += w;
                (width, height) = (width.max(x), height.max(y + h));
            }
        }
        let blank = Canvas::clear(width, height);
        let picture = placed.iter().fold(blank, |all, &(frame, x, y)| all.with(frame, x, y));
        picture.write(&folder.join(format!("{name}.png")))?;

        let meta = json!({
            "image": format!("{name}.png"),
            "size": {"w": width, "h": height},
            "frameTags": tags,
            "slices": [{"name": "pivot", "keys": keys}],
        });
        let text = json!({"frames": frames, "meta": meta}).to_string().replace("},{", "},\n{");
        Ok(std::fs::write(folder.join(format!("{name}.json")), text + "\n")?)
    }
}
