//! Choosing the moment by which a cutscene is best known.

use std::cmp::Reverse;

use gw_app::{App, Preferences};
use gw_core::{Staging, is_running};
use gw_sim::{Input, Sim};

use crate::Reached;
use crate::mishap::{step, unless_panic};

/// The moment is sought in this many of its first ticks.
const SOUGHT_TICKS: usize = 900;
/// By then the camera has arrived, and most lines are all there.
const SETTLED_TICKS: u32 = 100;

impl Reached {
    /// The game with its views, at a moment of this cutscene that makes a good picture: one that is
    /// not faded out and, if it can be had, has a line. `None` if a view panics on the way.
    pub fn posed(&self, preferences: &Preferences) -> Option<App> {
        let idle = Input::default().aided_by(preferences.settings.aids(self.sim.game()));
        let merit = |sim: &Sim| {
            let (staging, now) = (Staging::of(sim.state()), sim.state().tick());
            let age = |since| now.since(since).0.min(SETTLED_TICKS);
            let is_clear = staging.fade().0 == 0.0;
            (is_clear, staging.line().map(|line| age(line.since)), age(self.sim.state().tick()))
        };
        let mut sim = self.sim.clone();
        let later = (1..=SOUGHT_TICKS).map_while(|ticks| {
            step(&mut sim, idle).ok()?;
            is_running(sim.state(), &self.timeline).then(|| (Reverse(merit(&sim)), ticks))
        });
        let (_, ticks) = later.chain([(Reverse(merit(&self.sim)), 0)]).min()?;
        let posed = unless_panic(|| {
            let mut app = App::new(self.sim.clone(), preferences.settings.clone());
            app.prefer(preferences);
            (0..ticks).try_for_each(|_| app.step(idle)).ok().map(|()| app)
        });
        posed.ok()?
    }
}
