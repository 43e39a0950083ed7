//! A game being played, with a log of its events.

use std::sync::Arc;

use glam::Vec3;
use gw_app::Presses;
use gw_core::Staging;
use gw_sim::{Aid, InputAction};
use gw_sim::{
    Entity, Fault, Files, Id, Input, Kits, Name, Phase, Sim, State, StateHash, Ticks, Value,
};

use super::{Json, json};

#[derive(Clone)]
pub struct Play {
    pub sim: Sim,
    /// Each event but `tick`, as `<tick> <event> <fields…> @<self>`.
    log: Vec<String>,
}

impl Play {
    #[track_caller]
    pub fn of(files: &Files, kits: &Kits, phase: Phase) -> Self {
        let loaded = gw_sim::load(files, kits);
        let findings: Vec<_> = loaded.findings.iter().map(ToString::to_string).collect();
        let Some(game) = loaded.game else { panic!("{}", findings.join("\n")) };
        Self::from(Sim::new(game, phase))
    }

    pub fn try_step(&mut self, input: Input) -> Result<(), Fault> {
        self.sim.step(input)?;
        for event in self.sim.events().iter().filter(|event| !event.is(&gw_core::TICK)) {
            let kind = self.sim.game().event_type(event.key()).unwrap();
            let fields = (0..kind.fields.len())
                .map(|index| event.field(index).map_or("-".into(), Value::to_string));
            let this = event.this.iter().map(|this| format!("@{this}"));
            let words: Vec<_> = [self.tick().to_string(), kind.name.to_string()]
                .into_iter()
                .chain(fields)
                .chain(this)
                .collect();
            self.log.push(words.join(" "));
        }
        Ok(())
    }

    pub fn step(&mut self, input: Input) -> &mut Self {
        self.try_step(input).unwrap();
        self
    }

    /// Steps with no input until `tick` is done.
    pub fn run_to(&mut self, tick: u64) -> &mut Self {
        assert!(self.tick() <= tick, "tick {tick} is past");
        while self.tick() < tick {
            self.step(Input::default());
        }
        self
    }

    /// Steps with no input until the game stops, which it must within `ticks`.
    pub fn fault_within(&mut self, ticks: u32) -> String {
        (0..ticks)
            .find_map(|_| self.sim.step(Input::default()).err())
            .expect("the game goes on")
            .to_string()
    }

    /// The input that holds actions, keys or buttons, such as `confirm` or `right pad:South`.
    pub fn input(&self, what: &str) -> Input {
        let flags: Vec<_> = what.split(' ').map(|each| format!("1={each}")).collect();
        Presses::parse(self.sim.game(), &flags).unwrap().input_at(gw_sim::Tick(1))
    }

    /// Holds an [`input`](Self::input).
    pub fn hold(&mut self, what: &str, ticks: Ticks) -> &mut Self {
        let input = self.input(what);
        (0..ticks.0).for_each(|_| _ = self.step(input));
        self
    }

    /// Holds something on `tick` alone.
    pub fn press_at(&mut self, tick: u64, what: &str) -> &mut Self {
        self.run_to(tick - 1).hold(what, Ticks(1))
    }

    pub fn state(&self) -> &State {
        self.sim.state()
    }

    /// The played tick.
    pub fn tick(&self) -> u64 {
        self.sim.played_tick().0
    }

    /// Steps with no input until the world has lived through `tick`.
    pub fn live_to(&mut self, tick: u64) -> &mut Self {
        self.run_to(self.tick() + tick - self.state().tick().0)
    }

    /// The logged events whose name begins with `prefix`.
    pub fn events(&self, prefix: &str) -> Vec<&str> {
        let is_wanted = |line: &&str| line.split_once(' ').unwrap().1.starts_with(prefix);
        self.log.iter().map(String::as_str).filter(is_wanted).collect()
    }

    pub fn var(&self, name: &str) -> Json {
        json!(self.sim.vars().find(|(var, _)| var.as_str() == name).unwrap().1)
    }

    pub fn entity(&self, id: &str) -> Option<&Entity> {
        self.state().entities().get(&id.into())
    }

    pub fn pos(&self, id: &str) -> Vec3 {
        self.entity(id).unwrap().pos
    }

    pub fn facing(&self, id: &str) -> [f32; 2] {
        self.entity(id).unwrap().facing.into()
    }

    pub fn prop(&self, id: &str, prop: &str) -> Json {
        json!(self.entity(id).unwrap().props.get(&Name::new(prop)))
    }

    pub fn is_running(&self, timeline: &str) -> bool {
        gw_core::is_running(self.state(), &Id::new(timeline))
    }

    pub fn has_control(&self) -> bool {
        gw_core::has_control(self.state())
    }

    pub fn look(&self) -> Option<[f32; 3]> {
        gw_core::look_of(self.state()).map(Vec3::into)
    }

    pub fn shake(&self) -> f64 {
        Staging::of(self.state()).shake()
    }

    pub fn line(&self) -> Option<&str> {
        Staging::of(self.state()).line().map(|line| line.text.as_str())
    }

    pub fn speech(&self) -> Option<gw_core::Speech> {
        gw_core::Speech::of(self.sim.game(), self.state())
    }

    pub fn hash(&self) -> StateHash {
        self.sim.snapshot().unwrap().hash()
    }

    pub fn rows(&self) -> Vec<String> {
        self.sim.snapshot().unwrap().row_names().map(String::from).collect()
    }

    /// This game saved, and loaded again.
    pub fn reloaded(&self) -> Self {
        let (play, warnings) = self.loaded_into(self);
        assert_eq!(warnings, [""; 0]);
        play
    }

    /// This game saved, and loaded into `other`'s documents.
    pub fn loaded_into(&self, other: &Self) -> (Self, Vec<String>) {
        let (sim, warnings) =
            Sim::load(Arc::clone(other.sim.game()), &self.sim.save().unwrap()).unwrap();
        (sim.into(), warnings)
    }

    pub fn idle_with(&mut self, aid: Aid, ticks: u32) -> &mut Self {
        (0..ticks).fold(self, |play, _| play.step(Input::default().aided_by(aid)))
    }

    pub fn confirm_with(&mut self, aid: Aid, ticks: u32) -> &mut Self {
        let input = Input::default().aided_by(aid).holding(InputAction::CONFIRM);
        (0..ticks).fold(self, |play, _| play.step(input))
    }
}

impl From<Sim> for Play {
    fn from(sim: Sim) -> Self {
        Self { sim, log: Vec::new() }
    }
}
