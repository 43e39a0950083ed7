//! Sound files: what passes the check is decoded whole, and what does not is told why.

use glam::{Vec2, vec2};
use gw_frame::Sound;

use gw_harness::player::Player;
use gw_harness::*;

/// Each is half a second of 440 Hz at half of full scale, at 22,050 samples a second.
const OGG: &[u8] = include_bytes!("sounds/tone.ogg");
const MP3: &[u8] = include_bytes!("sounds/tone.mp3");
const FLAC: &[u8] = include_bytes!("sounds/tone.flac");
/// The same, in stereo at twice the rate.
const FINER_OGG: &[u8] = include_bytes!("sounds/finer.ogg");
const FINER_MP3: &[u8] = include_bytes!("sounds/finer.mp3");
const LENGTH: usize = 11_025;

fn with_music(bytes: &[u8]) -> Draft {
    yard().file("tune", bytes).edit("scenes/yard.scene.json", |it| it["music"] = "tune".into())
}

fn sound(bytes: &[u8]) -> Sound {
    Player::of(with_music(bytes).play()).wait(1).app.audio().music.clone().unwrap()
}

fn samples(bytes: &[u8]) -> Vec<Vec2> {
    let sound = sound(bytes);
    let mut samples = sound.samples().unwrap();
    std::iter::from_fn(|| samples.next_batch().unwrap()).flatten().collect()
}

fn waves(samples: &[Vec2]) -> usize {
    samples.windows(2).filter(|pair| pair[0].x < 0.25 && pair[1].x >= 0.25).count()
}

#[track_caller]
fn assert_is_the_tone(samples: &[Vec2]) {
    let rises = waves(samples);
    let peak = samples.iter().fold(Vec2::ZERO, |peak, sample| peak.max(*sample));
    assert!(rises.abs_diff(220) <= 1, "{rises} waves");
    assert!(peak.abs_diff_eq(Vec2::splat(0.5), 0.08), "{peak}");
}

/// An extensible WAV of the `codec` with that number, whose data claims to have `length` bytes.
fn wav(codec: u16, bits: u16, speakers: u32, (length, data): (u32, &[u8])) -> Vec<u8> {
    let channels = speakers.count_ones() as u16;
    let block = channels * bits / 8;
    let [low, high] = [speakers as u16, (speakers >> 16) as u16];
    let format = [0xFFFE, channels, 8000, 0, 0, 0, block, bits, 22, bits, low, high, codec, 0];
    let format = format.map(u16::to_le_bytes);
    let head = b"RIFF\xFF\xFF\xFF\xFFWAVEfmt \x28\0\0\0";
    let tail = b"\0\0\x10\0\x80\0\0\xAA\0\x38\x9B\x71data";
    [head, format.as_flattened(), tail, &length.to_le_bytes(), data].concat()
}

#[test]
fn every_format_is_decoded_to_the_sample_so_that_it_loops_with_no_gap() {
    for bytes in [OGG, MP3, FLAC] {
        let samples = samples(bytes);
        assert_eq!((samples.len(), sound(bytes).length()), (LENGTH, LENGTH as u64));
        assert_is_the_tone(&samples);
    }
}

#[test]
fn files_that_are_joined_play_one_after_another_at_their_own_rates() {
    for parts in [[OGG, OGG], [OGG, FINER_OGG]] {
        let samples = samples(&parts.concat());
        assert!(samples.len().abs_diff(2 * LENGTH) <= 1, "{}", samples.len());
        assert_is_the_tone(&samples[LENGTH..]);
    }
    assert_is_the_tone(&samples(&MP3.repeat(2))[LENGTH..]);
    assert!(sound(&MP3.repeat(2)).length() < 3 * LENGTH as u64);
    // Where an MP3's rate changes, its first twentieth of a second is lost.
    let waves = waves(&samples(&[MP3, FINER_MP3].concat())[LENGTH..]);
    assert!((198..=220).contains(&waves), "{waves}");
}

#[test]
fn flacs_that_are_joined_are_refused() {
    assert!(only(&with_music(&FLAC.repeat(2))).message.contains("joined"));
}

#[test]
fn tags_and_cover_art_are_passed_over() {
    // Two mebibytes that look like another sound.
    let art = FINER_MP3.iter().cycle().take(2 << 20).copied();
    let tag: Vec<u8> = b"ID3\x04\0\0\x01\0\0\0".iter().copied().chain(art).collect();
    let size = (FINER_MP3.len() as u32 + 32).to_le_bytes();
    let ape = [&b"APETAGEX\xD0\x07\0\0"[..], &size, &[0; 16]].concat();
    let last_tags = [&ape, FINER_MP3, &ape, b"TAG", &[b' '; 125]].concat();
    for bytes in [MP3, FLAC] {
        assert_eq!(samples(&[&tag, bytes, &last_tags].concat()), samples(bytes));
    }
}

#[test]
fn surround_sound_is_mixed_for_two_speakers() {
    let alone = |channel| {
        let levels: [f32; 6] = std::array::from_fn(|index| f32::from(index == channel));
        samples(&wav(3, 32, 0x3F, (24, levels.map(f32::to_le_bytes).as_flattened())))[0]
    };
    let heard = [0, 2, 3, 5].map(|channel| (alone(channel) * 100.0).round());
    assert_eq!(heard, [vec2(41.0, 0.0), vec2(29.0, 29.0), Vec2::ZERO, vec2(0.0, 29.0)]);
}

#[test]
fn a_wav_may_be_a_law_or_of_no_stated_length_and_never_poisons_the_mix() {
    let loudest = Vec2::splat(32_256.0 / 32_768.0);
    assert_eq!(samples(&wav(6, 8, 4, (2, &[0xAA; 2]))), [loudest; 2]);
    assert_eq!(samples(&wav(6, 8, 4, (u32::MAX, &[0xAA; 5000]))), [loudest; 5000]);
    assert_eq!(samples(&wav(3, 32, 4, (4, &f32::NAN.to_le_bytes()))), [Vec2::ZERO]);
}

#[test]
fn a_file_that_is_cut_short_is_refused() {
    let wav = wav(1, 16, 4, (9000, &[0; 9000]));
    for bytes in [OGG, MP3, FLAC, &wav] {
        let findings = with_music(&bytes[..bytes.len() * 2 / 3]).findings();
        assert!(findings[0].message.contains("cut short"), "{}", findings[0]);
    }
}

#[test]
fn whatever_damage_passes_the_check_is_decoded_to_its_end() {
    let mut passed = 0;
    for bytes in [OGG, MP3, FLAC] {
        for at in (0..64).step_by(5).chain((64..bytes.len()).step_by(299)) {
            let mut damaged = bytes.to_vec();
            damaged[at] ^= 0xA5;
            if with_music(&damaged).codes().is_empty() {
                assert!(!samples(&damaged).is_empty(), "{at}");
                passed += 1;
            }
        }
    }
    assert!(passed > 20, "{passed}");
}

#[test]
fn a_sound_is_the_same_until_it_is_edited() {
    let [one, other] = [1, 2].map(|level| wav(1, 8, 4, (2, &[level; 2])));
    assert!(sound(&one) == sound(&one) && sound(&one) != sound(&other));
}
