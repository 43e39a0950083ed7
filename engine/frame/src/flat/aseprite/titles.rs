//! What the names of a sheet's frames say of where they came from.
//!
//! Aseprite counts a tag's frames in its own file, however the sheet was put together. When that
//! was from several files, or split by tag or by layer, only the frames' names show it.

use std::ops::Range;

use super::timeline::{MAX_TAGS, Tag, UNTAGGED};
use crate::words_of;

/// A frame's name, which is like `hero (cape) #walk 3.aseprite` unless the artist chose another form.
#[derive(Clone, Default)]
pub(super) struct Title {
    /// What is left without the layer, the number and the file's ending.
    pub stem: String,
    pub layer: Option<String>,
    pub number: Option<u32>,
    /// Whether it ends as Aseprite's own names do.
    pub is_usual: bool,
}

impl Title {
    /// `layers` are those that the JSON lists, if it lists any.
    pub fn read(name: &str, layers: &[&str]) -> Self {
        let split = name.rsplit_once('.').filter(|(_, end)| end.chars().all(char::is_alphabetic));
        let (name, ending) = split.unwrap_or((name, ""));
        let is_usual = matches!(ending, "ase" | "aseprite");
        // Windows numbers the files that it renames together as `Idle (1).png`.
        let in_brackets = name.strip_suffix(')').and_then(|it| it.rsplit_once('('));
        if let Some((stem, number)) = in_brackets.filter(|it| !is_usual && !layers.contains(&it.1))
            && let Ok(number) = number.parse()
        {
            return Self { stem: stem.trim_end().into(), number: Some(number), ..Self::default() };
        }
        let stem = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
        // A file of one frame has no number, but its title may end in digits.
        let is_counted = !is_usual || stem.ends_with([' ', '_', '-']);
        let number = name[stem.len()..].parse().ok().filter(|_| is_counted);
        let stem =
            if number.is_some() { stem.trim_end_matches([' ', '_', '-', ':']) } else { name };

        let is_layer = |name: &str| match layers {
            // A number in brackets marks a copy of a file.
            [] => is_usual && name.parse::<u32>().is_err(),
            layers => layers.contains(&name),
        };
        let bracketed = stem.rsplit_once(')').and_then(|(before, after)| {
            let mut starts = before.match_indices(" (").map(|(at, _)| at);
            let at = starts.find(|&at| is_layer(&before[at + 2..]))?;
            Some((format!("{}{after}", &before[..at]), Some(before[at + 2..].to_owned())))
        });
        let (stem, layer) = bracketed.unwrap_or((stem.to_owned(), None));
        Self { stem, layer, number, is_usual }
    }

    fn is_followed_by(&self, next: &Self) -> bool {
        self.number.zip(next.number).is_some_and(|(number, next)| number < next)
    }
}

/// Frames that follow each other, with the words of the first's stem.
struct Run {
    frames: Range<usize>,
    words: Vec<String>,
}

fn runs(titles: &[Title], goes_on: impl FnMut(&Title, &Title) -> bool) -> Vec<Run> {
    let runs = titles.chunk_by(goes_on).scan(0, |end, run| {
        *end += run.len();
        Some(Run { frames: *end - run.len()..*end, words: words_of(&run[0].stem) })
    });
    runs.collect()
}

fn named_runs(titles: &[Title]) -> Vec<Run> {
    runs(titles, |a, b| a.number < b.number && a.stem == b.stem)
}

/// Whether they are numbered through one file, and not through one of its tags.
pub(super) fn is_one_file(titles: &[Title], tags: &[Tag]) -> bool {
    let is_a_tags = |run: &Run| tags.iter().any(|tag| run.words.ends_with(&words_of(&tag.name)));
    matches!(&named_runs(titles)[..], [run] if !is_a_tags(run))
}

/// The frames of each file, as far as their numbers show.
pub(super) fn files(titles: &[Title]) -> Vec<Range<usize>> {
    runs(titles, Title::is_followed_by).into_iter().map(|run| run.frames).collect()
}

/// Where each tag's frames begin in the sheet, and whether that is a guess.
pub(super) fn tag_starts(titles: &[Title], tags: &[Tag]) -> (Vec<usize>, bool) {
    let named = by_name(titles, tags);
    if let Some(starts) = named.iter().copied().collect() {
        return (starts, false);
    }
    by_file(titles, tags).unwrap_or_else(|| {
        // A tag that holds others gives its name to no frame. It moves as the next one does.
        let start = |at: usize| {
            let mut others = (at..tags.len()).chain((0..at).rev());
            others.find_map(|it| (named[it]? + tags[at].first).checked_sub(tags[it].first))
        };
        ((0..tags.len()).map(|at| start(at).unwrap_or(tags[at].first)).collect(), false)
    })
}

/// The start of the frames that are named after each tag, if there are as many as it has.
fn by_name(titles: &[Title], tags: &[Tag]) -> Vec<Option<usize>> {
    let mut unclaimed = named_runs(titles);
    let claim = |tag: &Tag| {
        let words = words_of(&tag.name);
        let fits = |run: &Run| {
            run.frames.len() == tag.count && !words.is_empty() && run.words.ends_with(&words)
        };
        // `run` has the frames of `run`, and leaves those of `fast run`.
        let fitting = unclaimed.iter().enumerate().filter(|(_, run)| fits(run));
        let (at, _) =
            fitting.min_by_key(|(_, it)| (it.frames.start != tag.first, it.words.len()))?;
        Some(unclaimed.remove(at).frames.start)
    };
    tags.iter().map(claim).collect()
}

/// One way to share out the tags so far, the last of which went to some file.
#[derive(Clone, Copy, Default)]
struct Sharing {
    score: usize,
    is_tied: bool,
    /// The file of the tag before.
    before: usize,
}

fn better(best: Option<Sharing>, other: Option<Sharing>) -> Option<Sharing> {
    match (best, other) {
        (Some(best), Some(other)) if best.score == other.score => {
            Some(Sharing { is_tied: true, ..best })
        }
        _ => best.into_iter().chain(other).max_by_key(|it| it.score),
    }
}

/// Tags are listed file by file, and within one by where they begin. Of the ways to share them out
/// so, this takes that in which most are named after their files, and then most frames are tagged.
fn by_file(titles: &[Title], tags: &[Tag]) -> Option<(Vec<usize>, bool)> {
    const NAMESAKE_SCORE: usize = 1 << 16;
    let files = runs(titles, Title::is_followed_by);
    // For each tag and file, the best sharing in which the one goes to the other.
    let mut table: Vec<Vec<Option<Sharing>>> = Vec::new();
    for (at, tag) in tags.iter().enumerate() {
        let (words, end) = (words_of(&tag.name), tag.first + tag.count);
        let previous = at.checked_sub(1).map(|at| (&tags[at], &table[at]));
        let mut in_earlier_file = previous.is_none().then(Sharing::default);
        let row = files.iter().enumerate().map(|(index, file)| {
            let adding =
                |score: usize| move |it: Sharing| Sharing { score: it.score + score, ..it };
            let mut best = in_earlier_file.map(adding(2 * tag.count));
            if let Some((last, row)) = previous {
                let here = row[index].map(|it| Sharing { before: index, ..it });
                let new_frames = end.saturating_sub(last.first + last.count).min(tag.count);
                let may_follow = last.first <= tag.first && last.name != tag.name;
                best = better(best, here.filter(|_| may_follow).map(adding(2 * new_frames)));
                in_earlier_file = better(in_earlier_file, here);
            }
            let is_namesake = !file.words.is_empty() && words.starts_with(&file.words);
            let score = usize::from(is_namesake) * NAMESAKE_SCORE;
            let score = score + usize::from(end == file.frames.len());
            best.filter(|_| end <= file.frames.len()).map(adding(score))
        });
        let row = row.collect();
        table.push(row);
    }
    let ends = table.last()?.iter().enumerate();
    let best = ends.map(|(before, it)| it.map(|it| Sharing { before, ..it })).fold(None, better)?;
    let (mut starts, mut file) = (vec![0; tags.len()], best.before);
    for at in (0..tags.len()).rev() {
        starts[at] = files[file].frames.start + tags[at].first;
        file = table[at][file]?.before;
    }
    Some((starts, best.is_tied))
}

/// A clip for each run of frames that no tag has, as when each animation has its own file.
///
/// `is_timed` says that the frames have durations, and so came from a timeline and not from a folder.
pub(super) fn untagged_clips(titles: &[Title], tags: &[Tag], is_timed: bool) -> Vec<Tag> {
    let runs = named_runs(titles);
    let letters = |title: &Title| title.stem.replace(char::is_numeric, "");
    let are_alike = titles.array_windows().all(|[a, b]| letters(a) == letters(b));
    let is_from_files = !is_timed || titles.iter().all(|title| title.is_usual);
    let are_poses = tags.is_empty() && is_from_files && !are_alike;
    if runs.len() == 1 || runs.len() == titles.len() && !are_poses {
        return Vec::new();
    }
    let is_idle = |word: &String| [UNTAGGED, "stand", "standing"].contains(&word.as_str());
    let has_idle = runs.iter().any(|run| run.words.iter().any(is_idle));
    let idle =
        (tags.is_empty() && !has_idle).then(|| Tag::looping(UNTAGGED, 0, runs[0].frames.len()));
    let clips = runs.iter().filter_map(|Run { frames, words }| {
        let stem = &titles[frames.start].stem;
        let has_it = |tag: &Tag| tag.first < frames.end && frames.start < tag.first + tag.count;
        let is_free = !words.is_empty() && !tags.iter().any(|tag| has_it(tag) || tag.name == *stem);
        is_free.then(|| Tag::looping(stem, frames.start, frames.len()))
    });
    idle.into_iter().chain(clips).take(MAX_TAGS).collect()
}
