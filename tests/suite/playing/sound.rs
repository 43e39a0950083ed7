//! What comes out of the speakers.

use std::convert::Infallible;
use std::time::Duration;

use gw_frame::{Audio, Settings, Sound};
use gw_host::Speakers;
use kira::backend::{Backend, Renderer};
use kira::{AudioManager, AudioManagerSettings};

use crate::harness::{json, yard};
use gw_harness::player::Player;

const RATE: u32 = 8000;
/// Both test sounds hold one level for a second, so that any sample tells their volume.
const LEVEL: f32 = 0.5;

/// Speakers whose samples are pulled by the test.
struct Tape(Option<Renderer>);

impl Backend for Tape {
    type Settings = ();
    type Error = Infallible;

    fn setup((): (), _: usize) -> Result<(Self, u32), Infallible> {
        Ok((Self(None), RATE))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Infallible> {
        self.0 = Some(renderer);
        Ok(())
    }
}

pub fn wav(level: f32) -> Vec<u8> {
    wav_of(level, RATE)
}

fn wav_of(level: f32, samples: u32) -> Vec<u8> {
    let spec = hound::WavSpec {
        channels: 1,
        sample_rate: RATE,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let mut file = std::io::Cursor::new(Vec::new());
    let mut writer = hound::WavWriter::new(&mut file, spec).unwrap();
    (0..samples).for_each(|_| writer.write_sample((level * 32768.0) as i16).unwrap());
    writer.finalize().unwrap();
    file.into_inner()
}

struct Listener {
    speakers: Speakers<Tape>,
    audio: Audio,
    settings: Settings,
    player: Player,
    /// At `LEVEL`, and at `-LEVEL`.
    sounds: [Sound; 2],
}

impl Listener {
    fn new() -> Self {
        Self::with_low(wav(-LEVEL))
    }

    fn with_low(low: Vec<u8>) -> Self {
        let screen = json!({ "moveSound": "high.wav", "startSound": "low.wav" });
        let draft = yard().file("high.wav", wav(LEVEL)).file("low.wav", low);
        let mut player =
            Player::of(draft.edit("game.json", |game| game["titleScreen"] = screen).on_title());
        let audio = player.tap("KeyS KeyW Enter").wait(1).app.audio();
        let sounds = [0, 2].map(|cue| audio.cues[cue].sound.clone());
        let (manager, settings) =
            (AudioManager::new(AudioManagerSettings::default()).unwrap(), Settings::default());
        let speakers = Speakers::new(manager, &settings).unwrap();
        Self { speakers, audio: Audio::default(), settings, player, sounds }
    }

    fn set(&mut self, name: &str, typed: &str) {
        self.settings.set(self.player.app.sim().game(), name, typed).unwrap();
    }

    /// The left and right samples after `secs` more.
    fn after(&mut self, secs: f32) -> [f32; 2] {
        self.speakers.play(&mut self.audio, &self.settings);
        let mut samples = vec![0.0; 2 * (secs * RATE as f32) as usize];
        let renderer = self.speakers.backend().0.as_mut().unwrap();
        renderer.on_start_processing();
        renderer.process(&mut samples, 2);
        *samples.last_chunk().unwrap()
    }

    /// Listens until `is_heard`, for as long as another thread takes to decode.
    fn until(&mut self, is_heard: fn([f32; 2]) -> bool) -> [f32; 2] {
        let listen = |_| {
            std::thread::sleep(Duration::from_millis(1));
            self.after(0.05)
        };
        (0..60_000).map(listen).find(|&sample| is_heard(sample)).expect("it is never heard")
    }
}

#[track_caller]
fn assert_level(heard: [f32; 2], expected: [f32; 2]) {
    assert!(
        glam::Vec2::from(heard).abs_diff_eq(expected.into(), 1e-3),
        "{heard:?} is not {expected:?}"
    );
}

#[test]
fn a_cue_is_heard_at_its_volume_times_the_effects_volume() {
    let mut listener = Listener::new();
    listener.set("music_volume", "0");
    listener.audio.play(&listener.sounds[0]).volume = 0.5;
    assert_level(listener.until(|[left, _]| left != 0.0), [LEVEL * 0.5; 2]);
    listener.set("effects_volume", "0.5");
    assert_level(listener.after(0.1), [LEVEL * 0.5 * 0.25; 2]);
    listener.set("effects_volume", "0");
    assert_eq!(listener.after(0.1), [0.0; 2]);
}

#[test]
fn a_cue_is_heard_on_its_side_and_at_its_pitch() {
    let mut listener = Listener::new();
    let cue = listener.audio.play(&listener.sounds[0]);
    (cue.pan, cue.pitch) = (1.0, 2.0);
    assert_eq!(listener.until(|[_, right]| right > 0.0)[0], 0.0);
    assert!(listener.after(0.4)[1] > 0.0);
    assert_eq!(listener.after(0.1), [0.0; 2]);
}

#[test]
fn a_sound_that_has_been_edited_is_heard_as_it_now_is() {
    let (mut listener, edited) = (Listener::new(), Listener::with_low(wav(LEVEL / 2.0)));
    listener.audio.play(&listener.sounds[1]);
    listener.until(|[left, _]| left != 0.0);
    assert_eq!(listener.after(1.1), [0.0; 2]);
    listener.audio.play(&edited.sounds[1]);
    assert_level(listener.until(|[left, _]| left != 0.0), [LEVEL / 2.0; 2]);
}

#[test]
fn a_flood_of_cues_at_any_pitch_ends_and_leaves_room_for_the_next() {
    let mut listener = Listener::new();
    listener.audio.play(&listener.sounds[0]);
    listener.until(|[left, _]| left != 0.0);
    for pitch in [0.0, f32::NAN, f32::INFINITY, f32::MAX, -1.0] {
        (0..64).for_each(|_| listener.audio.play(&listener.sounds[0]).pitch = pitch);
        listener.after(0.01);
    }
    assert_eq!(listener.after(17.0), [0.0; 2]);
    listener.after(0.01);
    listener.audio.play(&listener.sounds[0]);
    assert_level(listener.after(0.1), [LEVEL; 2]);
}

#[test]
fn a_tune_of_no_length_is_silence_and_holds_nothing_up() {
    let mut listener = Listener::with_low(wav_of(LEVEL, 0));
    listener.audio.music = Some(listener.sounds[1].clone());
    listener.audio.play(&listener.sounds[0]);
    listener.until(|[left, _]| left != 0.0);
    assert_level(listener.after(0.1), [LEVEL; 2]);
}

#[test]
fn music_loops_at_its_own_volume_and_fades_into_the_next_tune() {
    let mut listener = Listener::new();
    listener.set("music_volume", "1");
    listener.set("effects_volume", "0");
    listener.audio.music = Some(listener.sounds[0].clone());
    listener.until(|[left, _]| left > 0.0);
    assert_level(listener.after(3.5), [LEVEL; 2]);

    listener.audio.music = Some(listener.sounds[1].clone());
    assert!(listener.after(0.05)[0] > 0.9 * LEVEL);
    listener.until(|[left, _]| left < 0.0);
    assert_level(listener.after(2.0), [-LEVEL; 2]);
}
