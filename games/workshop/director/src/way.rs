//! Getting to the start of a Timeline: by waiting, by a tour, or by starting it outright.

use std::sync::Arc;

use gw_core::{STARTED, Timeline};
use gw_proof::{Tour, start_by_hand};
use gw_sim::{Fault, Game, Id, Input, Name, Phase, Sim, Value};

use crate::{DirectorError, Result};

/// How long a game is left to itself before its tours are tried.
const IDLE_TICKS: usize = 600;

/// Where the game begins.
#[derive(Clone)]
pub(crate) enum Origin {
    /// Before its first tick, which is on the title or in play.
    Start(Phase),
    /// At the save with this content.
    Save(Arc<[u8]>),
}

/// What happens on one tick.
#[derive(Clone)]
pub(crate) enum Cue {
    Input(Input),
    /// This Timeline is started, in place of any cutscene.
    Start(Id<Timeline>),
}

impl Cue {
    pub fn step(&self, sim: &mut Sim) -> std::result::Result<(), Fault> {
        match self {
            Self::Input(input) => sim.step(*input),
            Self::Start(id) => {
                sim.step_after(Input::default(), |game, state| start_by_hand(id, game, state))
            }
        }
    }
}

/// All that is played, from where the game begins. It outlasts an edit of the game.
#[derive(Clone)]
pub(crate) struct Way {
    origin: Origin,
    pub cues: Vec<Cue>,
    /// How it gets there, for people.
    pub words: String,
}

impl Way {
    pub fn begin(&self, game: &Arc<Game>) -> Result<Sim> {
        Ok(match &self.origin {
            Origin::Start(phase) => Sim::new(game.clone(), *phase),
            Origin::Save(bytes) => Sim::load(game.clone(), bytes)?.0,
        })
    }

    /// The way of `tour`, as far as that gets.
    pub fn of_tour(id: &Id<Tour>, toured: &gw_proof::Toured) -> Self {
        let origin = Origin::Start(toured.trail.phase);
        let cues = toured.trail.inputs.iter().copied().map(Cue::Input).collect();
        Self { origin, cues, words: format!("is reached by {id}") }
    }

    /// This way, as far as the first tick on which `timeline` starts.
    fn as_far_as(&self, timeline: &Id<Timeline>, game: &Arc<Game>) -> Result<Option<Self>> {
        let mut sim = self.begin(game)?;
        for (index, cue) in self.cues.iter().enumerate() {
            cue.step(&mut sim)?;
            if started(timeline, &sim).is_some() {
                let (origin, words) = (self.origin.clone(), self.words.clone());
                return Ok(Some(Self { origin, cues: self.cues[..=index].to_vec(), words }));
            }
        }
        Ok(None)
    }

    pub fn is_by_hand(&self) -> bool {
        matches!(self.cues.last(), Some(Cue::Start(_)))
    }

    /// This way, and then a tick on which `timeline` is started outright.
    pub fn then_start(mut self, timeline: &Id<Timeline>) -> Self {
        self.cues.push(Cue::Start(timeline.clone()));
        Self { words: "was started by hand, with no `self`".into(), ..self }
    }
}

/// The `self` of the run of `timeline` that started on the last tick, if one did.
pub(crate) fn started(timeline: &Id<Timeline>, sim: &Sim) -> Option<Option<Name>> {
    let is_its = |id: Option<&Value>| matches!(id, Some(Value::Text(id)) if id == timeline.name());
    let mut events = sim.events().iter();
    events.find(|event| event.is(&STARTED) && is_its(event.field(0))).map(|it| it.this.clone())
}

/// Finds the way to a Timeline, playing each of a game's tours once at most.
pub struct Scout {
    pub(crate) game: Arc<Game>,
    origin: Origin,
    toured: Vec<Way>,
}

impl Scout {
    /// A scout of `game`. From a `save` it takes no tour, for those begin at the game's beginning.
    pub fn new(game: Arc<Game>, save: Option<Vec<u8>>) -> Self {
        let origin = save.map_or(Origin::Start(Phase::Play), |save| Origin::Save(save.into()));
        Self { game, origin, toured: Vec::new() }
    }

    /// A scout of the same game after an edit.
    pub(crate) fn after_edit(&self, game: Arc<Game>) -> Self {
        Self { game, origin: self.origin.clone(), toured: Vec::new() }
    }

    /// The shortest way that has a scene to stand in.
    pub(crate) fn beginning(&self) -> Way {
        self.idle(usize::from(!matches!(self.origin, Origin::Save(_))))
    }

    fn idle(&self, ticks: usize) -> Way {
        let cues = vec![Cue::Input(Input::default()); ticks];
        Way { origin: self.origin.clone(), cues, words: "starts by itself".into() }
    }

    /// The first cutscene that starts by itself, or else the first that there is, or else any Timeline.
    pub(crate) fn opening(&self) -> Option<Id<Timeline>> {
        let mut all: Vec<_> = self.game.all::<Timeline>().collect();
        all.sort_by_key(|(_, timeline)| !timeline.is_cutscene());
        let cutscenes = || all.iter().filter(|(_, it)| it.is_cutscene()).map(|(id, _)| id);
        let mut sim = self.beginning().begin(&self.game).ok()?;
        let first = (0..IDLE_TICKS).find_map(|_| {
            sim.step(Input::default()).ok()?;
            cutscenes().find(|id| started(id, &sim).is_some())
        });
        first.or(all.first().map(|(id, _)| id)).cloned()
    }

    pub(crate) fn find(&mut self, timeline: &Id<Timeline>) -> Result<Way> {
        let game = &self.game;
        game.get(timeline).ok_or_else(|| DirectorError::unknown::<Timeline>(timeline, game))?;
        if let Some(way) = self.idle(IDLE_TICKS).as_far_as(timeline, game)? {
            return Ok(way);
        }
        let is_loaded = matches!(self.origin, Origin::Save(_));
        for (index, (id, tour)) in game.all::<Tour>().filter(|_| !is_loaded).enumerate() {
            if index == self.toured.len() {
                self.toured.push(Way::of_tour(&id, &tour.play(game)));
            }
            // A tour that stops the game is for `gw tour` to tell of. Another may get there.
            if let Ok(Some(way)) = self.toured[index].as_far_as(timeline, game) {
                return Ok(way);
            }
        }
        Ok(self.beginning().then_start(timeline))
    }
}
