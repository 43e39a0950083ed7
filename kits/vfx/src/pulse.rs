//! What begins at full strength and dies away: shakes and flashes.

use gw_sim::{Name, NameMap, Secs, Tick, Ticks};

/// At most one pulse for each Style, since a fresh one outdoes what is left of the last.
#[derive(Clone)]
pub(crate) struct Pulses<T>(NameMap<Pulse<T>>);

#[derive(Clone)]
struct Pulse<T> {
    since: Tick,
    length: Ticks,
    strength: f64,
    what: T,
}

impl<T> Default for Pulses<T> {
    fn default() -> Self {
        Self(NameMap::default())
    }
}

impl<T: Copy> Pulses<T> {
    pub fn begin(&mut self, style: &Name, since: Tick, length: Secs, strength: f64, what: T) {
        self.0.insert(style.clone(), Pulse { since, length: length.ticks(), strength, what });
    }

    /// Forgets those that are over, and gives what is left of the strongest of the others.
    pub fn strongest(&mut self, now: Tick) -> Option<(f64, T)> {
        self.0.retain(|_, pulse| now.since(pulse.since) < pulse.length);
        let left = self.0.values().map(|pulse| {
            let left = 1.0 - f64::from(now.since(pulse.since).0) / f64::from(pulse.length.0);
            (pulse.strength * left * left, pulse.what)
        });
        left.max_by(|(this, _), (that, _)| this.total_cmp(that))
    }
}
