//! `gw film`: a Timeline or a tour as an animated picture.

use std::io::Write;

use glam::UVec2;
use gw_frame::{Frame, Settings};
use gw_proof::Tour;
use gw_render::Renderer;
use gw_sim::{Id, TICKS_PER_SECOND};
use image::Delay;
use image::codecs::gif::{GifEncoder, Repeat};

use crate::stage::Stage;
use crate::way::Way;
use crate::{DirectorError, Result, Scout, Take};

/// A GIF's delays are in hundredths of a second, and three ticks are exactly five of those.
const TICKS_PER_PICTURE: usize = 3;
/// From 1, which chooses the best colours, to 30.
const QUANTISER_SPEED: i32 = 15;

/// Writes the Timeline or the Tour called `name` to `out` as a GIF, as far as `most_ticks`.
/// Says how many ticks it has in all.
///
/// # Errors
/// If there is no such thing or no way to it, or it cannot be drawn or written.
pub fn film(
    name: &str,
    scout: &mut Scout,
    settings: &Settings,
    size_px: UVec2,
    most_ticks: usize,
    out: impl Write,
) -> Result<usize> {
    let (mut stage, cues) = if name.starts_with("tour.") {
        let (game, id) = (&scout.game, Id::<Tour>::new(name));
        let tour = game.get(&id).ok_or_else(|| DirectorError::unknown::<Tour>(name, game))?;
        let mut toured = tour.play(game);
        toured.failure.take().map_or(Ok(()), |failure| Err(Box::new(failure)))?;
        let way = Way::of_tour(&id, &toured);
        (Stage::new(way.begin(game)?, settings), way.cues)
    } else {
        let mut take = Take::of(name, scout, settings)?;
        let first = take.stage.clone();
        take.seek(take.last());
        (first, take.way_here().cues.split_off(take.way.cues.len()))
    };

    let (mut renderer, mut frame) =
        (Renderer::offscreen(gw_app::quality(settings))?, Frame::default());
    let mut gif = GifEncoder::new_with_speed(out, QUANTISER_SPEED);
    gif.set_repeat(Repeat::Infinite)?;
    let delay = Delay::from_numer_denom_ms(1000 * TICKS_PER_PICTURE as u32, TICKS_PER_SECOND);
    for ticks in cues[..cues.len().min(most_ticks)].chunks(TICKS_PER_PICTURE) {
        ticks.iter().try_for_each(|cue| stage.step(cue))?;
        stage.draw(size_px, &mut frame);
        let picture = renderer.capture(&frame, size_px)?;
        gif.encode_frame(image::Frame::from_parts(picture, 0, 0, delay))?;
    }
    Ok(cues.len())
}
