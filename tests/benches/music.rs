//! The memory that a minute of music takes to check and play to its end, beside that of an hour.
//!
//! Each is played by a process of its own, under GNU time. It fails if the hour takes more.

#[expect(dead_code, reason = "only memory is measured here")]
#[expect(clippy::unwrap_used, reason = "a benchmark fails by panicking")]
#[path = "speed/measure.rs"]
mod measure;
#[path = "../suite/harness/tape.rs"]
mod tape;

use std::fs::File;
use std::num::NonZero;
use std::path::Path;
use std::process::{Command, ExitCode};

use gw_app::App;
use gw_frame::Settings;
use gw_harness::{Play, yard};
use gw_host::Speakers;
use gw_sim::{Files, Phase};
use kira::{AudioManager, AudioManagerSettings};
use vorbis_rs::VorbisEncoderBuilder;

use tape::{RATE, Tape};

/// By how much two runs of one program may differ.
const NOISE_BYTES: u64 = 3 << 20;
const MIB: f64 = (1 << 20) as f64;

fn main() -> ExitCode {
    if let [_, mode, game] = &Vec::from_iter(std::env::args())[..]
        && mode == "play"
    {
        play(game.as_ref());
        return ExitCode::SUCCESS;
    }
    println!("| Format | Seconds played | File | Peak memory |\n|---|---|---|---|");
    let is_level =
        [("Ogg", write_ogg as fn(&Path, u32)), ("WAV", write_wav)].map(|(name, write)| {
            let [minute, hour] = [60, 3600].map(|secs| peak_bytes(name, |file| write(file, secs)));
            hour <= minute + NOISE_BYTES
        });
    if is_level == [true; 2] { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn peak_bytes(format: &str, write: impl Fn(&Path)) -> u64 {
    let game = yard().edit("scenes/yard.scene.json", |it| it["music"] = "tune".into()).on_disk();
    let file = game.path().join("tune");
    write(&file);
    let mut command = Command::new(std::env::current_exe().expect("this program has a path"));
    let cost = measure::run(1, command.arg("play").arg(game.path())).expect("it plays");
    let length = file.metadata().expect("it was written").len();
    let [length, peak] = [length, cost.peak_bytes].map(|bytes| bytes as f64 / MIB);
    println!("| {format} | {} | {length:.1} MiB | {peak:.1} MiB |", cost.printed.trim());
    cost.peak_bytes
}

fn write_wav(file: &Path, secs: u32) {
    let sample_format = hound::SampleFormat::Int;
    let spec =
        hound::WavSpec { channels: 1, sample_rate: RATE, bits_per_sample: 16, sample_format };
    let mut writer = hound::WavWriter::create(file, spec).expect("there is a temporary folder");
    let saw = (0..secs * RATE).map(|index| (index % 32 + 1) as i16 * 256);
    saw.for_each(|sample| writer.write_sample(sample).expect("the disk has room"));
}

fn write_ogg(file: &Path, secs: u32) {
    let file = File::create(file).expect("there is a temporary folder");
    let rate = NonZero::new(RATE).expect("it is not zero");
    let mut builder = VorbisEncoderBuilder::new_with_serial(rate, NonZero::<u8>::MIN, file, 1);
    let mut encoder = builder.build().expect("Vorbis has that rate");
    let second = Vec::from_iter((0..RATE).map(|index| (index % 32) as f32 / 64.0));
    (0..secs).for_each(|_| encoder.encode_audio_block([&second]).expect("the disk has room"));
    encoder.finish().expect("the disk has room");
}

/// Loads the game, and takes its music from the speakers as fast as that comes, once through.
fn play(game: &Path) {
    let sim = Play::of(&Files::folder(game), &gamewright::kits(), Phase::Play).sim;
    let (mut app, settings) = (App::new(sim, Settings::default()), Settings::default());
    app.step(<_>::default()).expect("it runs");
    let tune = app.audio().music.clone().expect("the scene has music");
    let manager = AudioManager::<Tape>::new(AudioManagerSettings::default()).expect("it is a tape");
    let mut speakers = Speakers::new(manager, &settings).expect("it has room");
    speakers.play(app.audio(), &settings);

    // The speakers are silent while they wait for the decoder.
    let (mut heard, length) = (0, tune.length() * u64::from(RATE) / u64::from(tune.rate()));
    while heard < length {
        let samples = speakers.backend().take(128);
        let count = samples.iter().filter(|&&sample| sample != [0.0; 2]).count();
        if count == 0 {
            std::thread::yield_now();
        }
        heard += count as u64;
    }
    println!("{}", heard / u64::from(RATE));
}
