//! Small ready-made parts. Each takes a key, as a nested sequence does.

use crate::Seq;
use crate::tree::Phase;

impl Seq<'_> {
    /// A sequence that does nothing, and ends `ticks` after the tick on which it is first reached.
    #[inline]
    #[track_caller]
    pub fn wait(self, ticks: u32) -> bool {
        self.open(|s| s.time() >= ticks)
    }

    /// `true` the first time that it is reached, and `false` from then on.
    #[track_caller]
    pub fn once(self) -> bool {
        self.mark(Phase::Done, |phase, is_new| (*phase == Phase::Done).then_some(is_new))
    }

    /// Runs `act` [`once`](Self::once) and is always `true`, so that it can stand in a chain.
    ///
    /// A scene of eight parts reads in the order in which it plays:
    ///
    /// ```
    /// use gw_sequence::{Seq, Sequences};
    /// # #[derive(Default)] struct Person { hidden: bool, clip: &'static str, x: i32 }
    /// # #[derive(Default)] struct Stage { people: [Person; 2], sounds: Vec<&'static str>, map: &'static str }
    /// # #[track_caller] fn animate(s: Seq, who: &mut Person, clip: &'static str) -> bool {
    /// #     s.open(|s| { who.clip = clip; s.cue(40) })
    /// # }
    /// # #[track_caller] fn walk(s: Seq, who: &mut Person, x: i32) -> bool {
    /// #     s.open(|_| { who.x += 1; who.x == x })
    /// # }
    /// # #[track_caller] fn travel(s: Seq, map: &mut &'static str, to: &'static str) -> bool {
    /// #     s.open(|s| s.wait(15) && s.then(|| *map = to) && s.wait(15))
    /// # }
    ///
    /// fn farewell(s: Seq, stage: &mut Stage) -> bool {
    ///     let [aunt, child] = &mut stage.people;
    ///     s.then(|| aunt.hidden = true) // the child's clip draws them both
    ///         && s.then(|| stage.sounds.push("rustle"))
    ///         && animate(s, child, "embrace")
    ///         && s.then(|| (aunt.hidden, aunt.clip) = (false, "idle"))
    ///         && s.wait(30)
    ///         && walk(s, child, 21)
    ///         && travel(s, &mut stage.map, "lane")
    /// }
    ///
    /// let mut stage = Stage::default();
    /// let ticks = Sequences::default().skip(600, |s| farewell(s, &mut stage))?;
    /// assert_eq!(ticks, 1 + 40 + 30 + 20 + 30);
    /// assert_eq!((stage.sounds, stage.people[0].hidden, stage.map), (vec!["rustle"], false, "lane"));
    /// # Ok::<(), gw_sequence::Fault>(())
    /// ```
    #[track_caller]
    pub fn then(self, act: impl FnOnce()) -> bool {
        if self.once() {
            act();
        }
        true
    }

    /// The sequence's [time](Self::time) when this was first reached.
    #[track_caller]
    pub fn timestamp(self) -> u32 {
        self.mark(Phase::Timestamp(self.time()), |phase, _| match *phase {
            Phase::Timestamp(time) => Some(time),
            _ => None,
        })
    }

    /// Whether `condition` is true now, or was on any earlier tick of this sequence.
    ///
    /// ```
    /// # use gw_sequence::{Seq, Sequences};
    /// // A prompt lingers for five ticks after a press that lasts for one.
    /// let prompt = |s: Seq| s.latch(s.time() == 12) && s.cue(s.timestamp() + 5);
    /// assert_eq!(Sequences::default().skip(100, prompt), Ok(18));
    /// ```
    #[track_caller]
    pub fn latch(self, condition: bool) -> bool {
        self.mark(Phase::Latch(false), |phase, _| match phase {
            Phase::Latch(set) => {
                *set |= condition;
                Some(*set)
            }
            _ => None,
        })
    }
}
