//! Cues: questions about a sequence's time. They remember nothing, so they need no key.

use std::ops::RangeInclusive;

use crate::{Lerp, Seq};

impl Seq<'_> {
    /// Whether the sequence's [time](Self::time) is `tick`.
    #[inline]
    #[track_caller]
    pub fn cue(self, tick: u32) -> bool {
        self.is_inside() && self.time() == tick
    }

    /// The progress through `ticks` while the time is among them: 0 on the first, 1 on the last.
    ///
    /// A camera pans, and is then left alone:
    ///
    /// ```
    /// use gw_sequence::{Seq, Sequences, curve};
    ///
    /// fn pan(s: Seq, camera: &mut [f32; 2], to: [f32; 2]) -> bool {
    ///     let here = *camera;
    ///     s.open_with(|| here, |s, from| {
    ///         if let Some(progress) = s.during(0..=40) {
    ///             *camera = progress.map(*from, to, curve::smooth);
    ///         }
    ///         s.cue(60)
    ///     })
    /// }
    ///
    /// let (mut store, mut camera, mut track) = (Sequences::default(), [0.0, 2.0], vec![]);
    /// while !store.tick(|s| pan(s, &mut camera, [8.0, 4.0]))? {
    ///     track.push(camera);
    /// }
    /// assert_eq!([track[0], track[20], track[40]], [[0.0, 2.0], [4.0, 3.0], [8.0, 4.0]]);
    /// # Ok::<(), gw_sequence::Fault>(())
    /// ```
    #[inline]
    #[track_caller]
    pub fn during(self, ticks: RangeInclusive<u32>) -> Option<Progress> {
        if self.is_inside() { Progress::within(self.time(), ticks) } else { None }
    }

    /// As [`during`](Self::during), but 0 before the range and 1 after it, so it needs no `if`.
    #[inline]
    #[track_caller]
    pub fn progress(self, ticks: RangeInclusive<u32>) -> Progress {
        Progress::clamped(self.time(), ticks)
    }

    /// A cursor at the tick `start`, for laying cues end to end by their lengths.
    ///
    /// A damage number counts up as it rises, flashes red, holds, and fades:
    ///
    /// ```
    /// use gw_sequence::{Seq, Sequences, curve};
    /// # #[derive(Clone, Copy, Default)] struct Label { shown: u32, height: f32, colour: [f32; 4] }
    /// const WHITE: [f32; 4] = [1.0; 4];
    /// const RED: [f32; 4] = [1.0, 0.0, 0.0, 1.0];
    ///
    /// fn damage_number(s: Seq, label: &mut Label, damage: u32) -> bool {
    ///     let mut at = s.cursor(0);
    ///     if let Some(rise) = at.during(20) {
    ///         label.shown = rise.map(0, damage, curve::linear);
    ///         label.height = rise.map(0.0, 1.5, curve::ease_out);
    ///         label.colour = WHITE;
    ///     }
    ///     if let Some(flash) = at.during(8) {
    ///         label.colour = flash.map(WHITE, RED, curve::there_and_back);
    ///     }
    ///     at.wait(12);
    ///     if let Some(fade) = at.during(30) {
    ///         label.colour[3] = fade.map(1.0, 0.0, curve::ease_in);
    ///     }
    ///     at.cue()
    /// }
    ///
    /// let (mut label, mut film) = (Label::default(), vec![]);
    /// Sequences::default().skip(100, |s| {
    ///     let ended = damage_number(s, &mut label, 48);
    ///     film.push(label);
    ///     ended
    /// })?;
    /// assert_eq!((film[10].shown, film[20].shown, film[20].height), (24, 48, 1.5));
    /// assert_eq!((film[24].colour, film[70].colour[3], film.len()), (RED, 0.0, 71));
    /// # Ok::<(), gw_sequence::Fault>(())
    /// ```
    #[track_caller]
    pub fn cursor(self, start: u32) -> Cursor {
        Cursor { time: self.time(), at: start }
    }
}

/// A place on a sequence's timeline that moves on with each cue. See [`Seq::cursor`].
#[derive(Clone, Debug)]
pub struct Cursor {
    time: u32,
    at: u32,
}

impl Cursor {
    /// The cue over the next `ticks`, which the cursor then passes.
    ///
    /// As in a chain of `&&`, a part begins on the tick on which the part before it ends.
    pub fn during(&mut self, ticks: u32) -> Option<Progress> {
        let start = self.at;
        self.wait(ticks);
        Progress::within(self.time, start..=self.at)
    }

    /// Leaves a gap.
    pub fn wait(&mut self, ticks: u32) {
        self.at = self.at.saturating_add(ticks);
    }

    /// Whether the sequence's time is at the cursor.
    pub fn cue(&self) -> bool {
        self.time == self.at
    }
}

/// How far a cue has come, from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Progress(f32);

impl Progress {
    /// The bare number.
    pub fn fraction(self) -> f32 {
        self.0
    }

    /// The value this far between `from` and `to`, along a [curve](crate::curve).
    pub fn map<T: Lerp>(self, from: T, to: T, curve: impl FnOnce(f32) -> f32) -> T {
        from.lerp(to, curve(self.0))
    }

    #[inline]
    fn within(time: u32, ticks: RangeInclusive<u32>) -> Option<Self> {
        ticks.contains(&time).then(|| Self::clamped(time, ticks))
    }

    /// A range of one tick is complete on that tick.
    #[inline]
    fn clamped(time: u32, ticks: RangeInclusive<u32>) -> Self {
        let (first, last) = ticks.into_inner();
        Self(if time >= last {
            1.0
        } else if time <= first {
            0.0
        } else {
            (time - first) as f32 / (last - first) as f32
        })
    }
}
