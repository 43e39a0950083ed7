//! The shot on the screen, and those that it is still blending from.

use glam::{FloatExt, Vec3};
use gw_sim::{Game, PlainRow, State, Tick, Ticks};
use serde::{Deserialize, Serialize};

use super::coverage::Conversation;
use super::cue::{Cue, Cues, Owner};
use super::marks::Mark;
use super::plan::Plan;
use super::setup::{Setup, Transition};
use crate::story::speech::Said;
use crate::story::timeline::Staging;
use crate::world::easing::Ease;
use crate::world::flow::GAME_START;
use crate::world::map::ground::Ground;
use crate::world::travel::changes_scene;

/// How many shots are blended at once, how many steps' plans are remembered, and how many pairs' lines.
const MAX_BLENDED: usize = 4;
const MAX_STEPS: usize = 16;
const MAX_LINES: usize = 8;

/// It is empty in play.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct CameraTrack {
    /// The latest is last.
    setups: Vec<Setup>,
    /// The plans of `camera` steps whose looks runs may still hold.
    steps: Vec<Plan>,
    conversation: Option<Conversation>,
    lines: Vec<[Mark; 2]>,
    /// Whether the camera left play by a blend, and so goes back by one.
    blends_back: bool,
    /// How many choices the box of words has, eased.
    choices: f32,
}

impl PlainRow for CameraTrack {
    const NAME: &str = "camera";
}

/// The [view tick](State::view_tick) on which the present shot began, or `None` in play.
pub fn shot_began(state: &State) -> Option<Tick> {
    CameraTrack::latest(state).map(|setup| setup.began)
}

impl CameraTrack {
    pub fn setups(state: &State) -> &[Setup] {
        let setups = state.player_side().row::<Self>().map_or(&[][..], |track| &track.setups);
        &setups[setups.len().saturating_sub(MAX_BLENDED)..]
    }

    /// The present shot, unless that is play.
    pub fn latest(state: &State) -> Option<&Setup> {
        Self::setups(state).last().filter(|setup| setup.plan.at.is_some())
    }

    pub fn choices(state: &State) -> f32 {
        state.player_side().row::<Self>().map_or(0.0, |track| track.choices)
    }

    /// Ends any blend, as a skip does.
    pub fn settle(state: &mut State) {
        let setups = &mut state.player_side_mut().row_mut::<Self>().setups;
        setups.drain(..setups.len().saturating_sub(1));
    }

    /// Hears the game tick that has just passed.
    pub fn follow(game: &Game, state: &mut State) {
        let is_idle = |track: &Self| track.setups.is_empty() && track.conversation.is_none();
        if state.row().is_none_or(|Cues(cues)| cues.is_empty())
            && state.player_side().row::<Self>().is_none_or(is_idle)
        {
            return;
        }
        let Cues(mut cues) = std::mem::take(state.row_mut());
        let mut track: Self = std::mem::take(state.player_side_mut().row_mut());
        if state.events().iter().any(changes_scene) {
            track = Self::default();
        }
        let here = cues.drain(..).filter(|(scene, _)| scene == state.scene());
        track.step(here.map(|(_, cue)| cue), game, state);
        *state.row_mut() = Cues(cues);
        *state.player_side_mut().row_mut() = track;
    }

    fn step(&mut self, cues: impl Iterator<Item = Cue>, game: &Game, state: &State) {
        let now = state.view_tick();
        self.conversation.take_if(|it| !it.owner.goes_on(state));
        let is_authors = self.setups.last().is_some_and(|it| !it.plan.is_for_line);
        if is_authors {
            self.end_spent_shot(game, state);
        }

        let (mut cut, mut release) = (None, None);
        for cue in cues {
            if let Cue::Step(plan) | Cue::BetweenLines(plan, _) = &cue {
                release = plan.at.is_none().then(|| plan.clone());
                if plan.lens.cut || plan.takes_over() && plan.lens.glide.is_none() {
                    cut = Some(plan.clone());
                }
            }
            self.hear(cue, game, state);
        }
        self.conversation.iter_mut().for_each(|it| it.step(game, state));

        let wanted = self.wanted(state);
        let latest = self.setups.last().map(|it| &it.plan).filter(|plan| plan.at.is_some());
        if wanted.as_ref() != latest {
            let asked = release.as_ref().map(|it| it.lens).unwrap_or_default();
            let plan = wanted.or(release).unwrap_or_default();
            let lens = if asked.cut || asked.glide.is_some() { asked } else { plan.lens };
            // A cut that lasts no time is still where a blend after it begins.
            if let Some(cut) = cut.filter(|cut| *cut != plan && !plan.is_for_line) {
                self.begin(cut, Transition::Cut, state);
            }
            let asked = lens.glide.map(|(ease, length)| Transition::Blend(ease, length));
            let asked = if lens.cut { Some(Transition::Cut) } else { asked };
            let transition = asked.unwrap_or_else(|| self.usual_transition(&plan, game, state));
            self.begin(plan, transition, state);
        }

        // Those that are being blended away keep up too, but only the latest is set up anew.
        let mut change = None;
        self.setups.iter_mut().for_each(|setup| change = setup.follow(state));
        let reframed = change.and_then(|change| self.setups.last()?.reframed(change, state));
        if let Some(mut setup) = reframed {
            if setup.line.is_none() {
                // The camera is seen to go to its new place, so it may choose its side anew.
                self.lines.clear();
                setup.line = self.line_of(&setup);
            }
            self.setups.push(setup);
        }
        let arrived = self.setups.iter().rposition(|setup| setup.has_arrived(now)).unwrap_or(0);
        self.setups.drain(..arrived.max(self.setups.len().saturating_sub(MAX_BLENDED)));
        let choices = self.conversation.as_ref().map_or(0, |it| it.choices);
        self.choices = self.choices.clamp(0.0, u8::MAX.into()).lerp(choices.into(), 0.15);
        if let [only] = &self.setups[..]
            && only.plan.at.is_none()
            && only.entered < now
        {
            self.setups.clear();
        }
        if self.setups.is_empty() {
            self.steps.clear();
            self.lines.clear();
            (self.blends_back, self.choices) = Default::default();
        }
    }

    fn hear(&mut self, cue: Cue, game: &Game, state: &State) {
        match cue {
            Cue::Step(plan) if plan.at.is_none() => self.end_spent_shot(game, state),
            Cue::Step(plan) => {
                self.steps.drain(..self.steps.len().saturating_sub(MAX_STEPS - 1));
                self.steps.push(plan);
            }
            Cue::BetweenLines(plan, owner) => {
                let conversation = self.conversation_of(owner);
                (conversation.held, conversation.shot) = (Some(plan), None);
            }
            Cue::Line(line) => {
                let is_ours = self.conversation.as_ref().is_some_and(|it| it.owner == line.owner);
                if is_ours || line.is_covered || line.shot.is_some() {
                    self.conversation_of(line.owner.clone()).hear(&line, game, state);
                }
            }
        }
    }

    /// A `camera` step that lets go hands back to a line that is being said, but not to one that is over.
    fn end_spent_shot(&mut self, game: &Game, state: &State) {
        if let Some(conversation) = &mut self.conversation
            && Said::all(game, state).iter().all(|said| said.since == state.tick())
        {
            conversation.shot.take_if(|shot| shot.since < state.tick());
        }
    }

    fn conversation_of(&mut self, owner: Owner) -> &mut Conversation {
        self.conversation.take_if(|it| it.owner != owner);
        self.conversation.get_or_insert_with(|| Conversation::new(owner))
    }

    /// The latest `camera` step wins over all but a later line's own shot.
    fn wanted(&self, state: &State) -> Option<Plan> {
        let of_run = Staging::of(state).look().map(|(look, _)| {
            let is_its = |it: &&Plan| {
                (it.since, it.at.as_ref(), it.lens) == (look.since, Some(&look.at), look.lens)
            };
            self.steps.iter().rfind(is_its).cloned().unwrap_or_else(|| Plan::of_look(look))
        });
        let Some(Conversation { held, shot, is_marked, .. }) = &self.conversation else {
            return of_run;
        };
        let steps = of_run.into_iter().chain(held.clone());
        let marked = shot.clone().filter(|_| *is_marked);
        steps.chain(marked).max_by_key(|plan| plan.since).or_else(|| shot.clone())
    }

    fn usual_transition(&self, plan: &Plan, game: &Game, state: &State) -> Transition {
        /// The scene's camera goes at its own rate. This is for what is laid over it, such as a `fov`.
        const BETWEEN_LOOKS: Transition = Transition::Blend(Ease::InOut, Ticks(45));
        let before = self.setups.last().map(|it| &it.plan).filter(|it| it.takes_over());
        // From play's camera, the way to someone who is under a roof leads through it.
        let gentle = |shot: &Plan| {
            let head = shot.at.as_ref().and_then(|at| at.position(state)).map(|it| it + Vec3::Y);
            let roof = Ground::of(game, state).mesh().zip(head);
            let roof = roof.and_then(|(mesh, head)| mesh.distance_to_seen(head, Vec3::Y));
            if roof.is_some() { Transition::Brisk } else { Transition::Gentle }
        };
        match (before, plan.takes_over()) {
            (_, true) if !plan.is_for_line => Transition::Cut,
            (None, true) if self.conversation.as_ref().is_some_and(|it| !it.is_marked) => {
                gentle(plan)
            }
            (Some(before), false) if self.blends_back => gentle(before),
            (None, false) => BETWEEN_LOOKS,
            _ => Transition::Brisk,
        }
    }

    fn begin(&mut self, plan: Plan, transition: Transition, state: &State) {
        // The scene's own camera cuts to its first look.
        let is_first = state.events().iter().any(|it| changes_scene(it) || it.is(&GAME_START));
        if self.setups.is_empty() && (plan.takes_over() || !is_first) {
            self.setups.push(Setup::new(Plan::default(), Transition::Cut, state));
        }
        if plan.takes_over() && self.setups.last().is_none_or(|it| !it.plan.takes_over()) {
            self.blends_back = matches!(transition, Transition::Blend(..) | Transition::Gentle);
        }
        let mut setup = Setup::new(plan, transition, state);
        setup.line = self.line_of(&setup);
        self.setups.push(setup);
    }

    fn line_of(&mut self, setup: &Setup) -> Option<[Mark; 2]> {
        let [one, other] = &setup.subjects[..] else { return None };
        Some(self.line_between([&one.mark, &other.mark]))
    }

    /// Where these two stood when they were first shown together hereabouts.
    fn line_between(&mut self, pair: [&Mark; 2]) -> [Mark; 2] {
        const SAME_PLACE_M: f32 = 4.0;
        let is_like =
            |old: &Mark, new: &Mark| old.id() == new.id() && old.at.distance(new.at) < SAME_PLACE_M;
        let is_theirs = |line: &&[Mark; 2]| {
            [[0, 1], [1, 0]]
                .iter()
                .any(|&[a, b]| is_like(&line[0], pair[a]) && is_like(&line[1], pair[b]))
        };
        self.lines.iter().rfind(is_theirs).cloned().unwrap_or_else(|| {
            self.lines.drain(..self.lines.len().saturating_sub(MAX_LINES - 1));
            self.lines.push_mut(pair.map(Mark::clone)).clone()
        })
    }
}
