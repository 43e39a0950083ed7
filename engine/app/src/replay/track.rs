//! A value for each tick, kept as stretches of the same value.

/// Each stretch's value, and how many ticks have gone by at its end.
#[derive(Clone)]
pub(super) struct Track<T>(Vec<(T, u64)>);

impl<T> Default for Track<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Copy + PartialEq> Track<T> {
    pub fn len(&self) -> u64 {
        self.0.last().map_or(0, |&(_, end)| end)
    }

    pub fn push(&mut self, value: T, ticks: u64) {
        let end = self.len().saturating_add(ticks);
        match self.0.last_mut() {
            Some(last) if last.0 == value => last.1 = end,
            _ if ticks > 0 => self.0.push((value, end)),
            _ => {}
        }
    }

    /// The value on the tick that has `before` ticks before it.
    pub fn at(&self, before: u64) -> Option<T> {
        self.0.get(self.0.partition_point(|&(_, end)| end <= before)).map(|&(value, _)| value)
    }

    /// Each stretch's value and length.
    pub fn stretches(&self) -> impl Iterator<Item = (T, u64)> {
        self.0
            .iter()
            .scan(0, |start, &(value, end)| Some((value, end - std::mem::replace(start, end))))
    }
}
