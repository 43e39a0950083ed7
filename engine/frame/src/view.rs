//! Views: they read the simulation, and make pictures and sounds of it.

use std::any::Any;

use gw_sequence::Lerp;
use gw_sim::{Aids, Game, Input, InputAction, Registry, Sim, Span, State, TICKS_PER_SECOND};

use crate::{Audio, Frame, ReadLines, Report, Settings};

/// Shows a part of the game. It never writes to the simulation, so nothing here can change the hash.
pub trait View: Clone + Send + 'static {
    /// When it draws, among the others.
    const LAYER: Layer;

    /// Hears one played tick, and does all of its easing. It is also called once before the first.
    ///
    /// A view never hears a skip: it is made afresh where the skip ends, as after a load.
    fn tick(&mut self, sight: &Sight<'_>, audio: &mut Audio);

    /// Adds to the frame, only blending its last two ticks. It may fill caches, and nothing else.
    fn draw(&mut self, sight: &Sight<'_>, moment: Moment, frame: &mut Frame);

    /// The aids that it asks for on the next tick, on which the player gives `input`: more time to read, say.
    ///
    /// They are recorded with that input, so a replay does not depend on what a view knew.
    fn pace(&mut self, _sight: &Sight<'_>, _input: Input, _read: &mut ReadLines) -> Aids {
        Aids::default()
    }

    /// Fills its caches while a window opens, so that no later frame has to. A tool that draws only
    /// a few pictures does not call it, so it must change none.
    fn prepare(&mut self, _sight: &Sight<'_>) {}

    /// Takes what it would be slow to build again from `other`, which has drawn another tick of the
    /// game, or the game before an edit. So [`draw`](Self::draw) must check that it still fits.
    fn share_caches(&mut self, _other: &Self) {}

    /// Whether `game`'s reports or its [pace](Self::pace) need it, so that it must tick even when nothing is seen.
    fn is_reported(_game: &Game) -> bool {
        false
    }

    /// Adds what it alone knows to a report, after all that the state tells.
    fn report(&self, _sight: &Sight<'_>, _report: &mut Report) {}
}

/// The order in which views tick and draw. Within a layer, it is the order registered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Layer {
    /// Sets the camera and the light, which later layers may read.
    Camera,
    /// Land and whatever is on it.
    World,
    /// What is laid over the world, under any text.
    Effects,
    /// Text and panels.
    Ui,
}

/// What a view may look at.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Sight<'a> {
    /// The documents.
    pub game: &'a Game,
    /// The state after the last tick, with that tick's events.
    pub state: &'a State,
    /// The player's settings.
    pub settings: &'a Settings,
    /// What the player's keys or buttons are called.
    pub prompts: &'a dyn Prompts,
    /// How far the player has turned the camera. It is known only while a picture is drawn.
    pub turn: crate::CameraTurn,
    pub(crate) views: Option<&'a Views>,
}

impl<'a> Sight<'a> {
    /// A look at `sim`.
    pub fn new(sim: &'a Sim, settings: &'a Settings, prompts: &'a dyn Prompts) -> Self {
        Self {
            game: sim.game(),
            state: sim.state(),
            settings,
            prompts,
            turn: Default::default(),
            views: None,
        }
    }

    /// This look, with the `views` that may add to its [reports](Self::add_to_report).
    #[must_use]
    pub fn through(self, views: Option<&'a Views>) -> Self {
        Self { views, ..self }
    }

    /// The game's time at `moment`, for whatever only goes round and round.
    pub fn secs(&self, moment: Moment) -> f32 {
        // Past a few hours an `f32` is too coarse for smooth motion, so the clock starts again.
        const WRAP_TICKS: u64 = 3600 * TICKS_PER_SECOND as u64;
        ((self.state.view_tick().0 % WRAP_TICKS) as f32 + moment.blend) / TICKS_PER_SECOND as f32
    }
}

/// Names the key or button for an action, on the device that was used last.
pub trait Prompts {
    /// Its name for people, such as "Enter" or "A"; `None` if that device has none for it.
    fn label(&self, action: InputAction) -> Option<&str>;
}

/// The picture that is being drawn.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Moment {
    /// How far it is from the tick before the last (0) to the last (1).
    pub blend: f32,
    /// Its size in pixels, at least 1 by 1.
    pub size_px: glam::UVec2,
}

impl Moment {
    /// A picture of `size_px`, `blend` of the way between the last two ticks.
    pub fn new(blend: f32, size_px: glam::UVec2) -> Self {
        Self { blend, size_px: size_px.max(glam::UVec2::ONE) }
    }

    /// Its width over its height.
    pub fn aspect(self) -> f32 {
        self.size_px.x as f32 / self.size_px.y as f32
    }
}

/// A value as it was on the last two ticks.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tween<T> {
    before: T,
    now: T,
}

impl<T: Lerp + Copy> Tween<T> {
    /// A value that has been still.
    pub fn new(value: T) -> Self {
        Self { before: value, now: value }
    }

    /// Records this tick's value.
    pub fn push(&mut self, value: T) {
        self.before = std::mem::replace(&mut self.now, value);
    }

    /// The last tick's value.
    pub fn now(&self) -> T {
        self.now
    }

    /// The value at `moment`.
    pub fn at(&self, moment: Moment) -> T {
        self.before.lerp(self.now, moment.blend)
    }
}

trait AnyView: Any + Send {
    fn tick(&mut self, sight: &Sight<'_>, audio: &mut Audio);
    fn draw(&mut self, sight: &Sight<'_>, moment: Moment, frame: &mut Frame);
    fn report(&self, sight: &Sight<'_>, report: &mut Report);
    fn pace(&mut self, sight: &Sight<'_>, input: Input, read: &mut ReadLines) -> Aids;
    fn prepare(&mut self, sight: &Sight<'_>);
    fn share_caches(&mut self, other: &dyn Any);
    fn duplicate(&self) -> Box<dyn AnyView>;
}

/// A profile names a view by its type.
fn span_of<V>() -> Span {
    Span::enter(|| {
        std::any::type_name::<V>()
            .split('<')
            .flat_map(|it| it.rsplit("::"))
            .next()
            .unwrap_or_default()
    })
}

impl<V: View> AnyView for V {
    fn tick(&mut self, sight: &Sight<'_>, audio: &mut Audio) {
        let _span = span_of::<V>();
        View::tick(self, sight, audio);
    }

    fn draw(&mut self, sight: &Sight<'_>, moment: Moment, frame: &mut Frame) {
        let _span = span_of::<V>();
        View::draw(self, sight, moment, frame);
    }

    fn report(&self, sight: &Sight<'_>, report: &mut Report) {
        View::report(self, sight, report);
    }

    fn pace(&mut self, sight: &Sight<'_>, input: Input, read: &mut ReadLines) -> Aids {
        View::pace(self, sight, input, read)
    }

    fn prepare(&mut self, sight: &Sight<'_>) {
        View::prepare(self, sight);
    }

    fn share_caches(&mut self, other: &dyn Any) {
        other.downcast_ref().into_iter().for_each(|other| View::share_caches(self, other));
    }

    fn duplicate(&self) -> Box<dyn AnyView> {
        Box::new(self.clone())
    }
}

struct ViewType {
    layer: Layer,
    is_reported: fn(&Game) -> bool,
    make: Box<dyn Fn() -> Box<dyn AnyView> + Send + Sync>,
}

/// Lets a kit register views.
pub trait RegisterViews {
    /// Adds a view, which `make` makes for each playing of the game.
    fn view<V: View>(&mut self, make: fn() -> V);
}

impl RegisterViews for Registry {
    fn view<V: View>(&mut self, make: fn() -> V) {
        self.add(ViewType {
            layer: V::LAYER,
            is_reported: V::is_reported,
            make: Box::new(move || Box::new(make())),
        });
    }
}

/// All of one game's views.
pub struct Views {
    all: Vec<Box<dyn AnyView>>,
    is_wanted: fn(&ViewType, &Game) -> bool,
}

impl Views {
    /// The views of `sight`'s game, as they stand on first seeing it.
    pub fn new(sight: &Sight<'_>, audio: &mut Audio) -> Self {
        Self::among(sight, audio, |_, _| true)
    }

    /// Only those that [are reported](View::is_reported), if the game has any.
    pub fn for_reports(sight: &Sight<'_>) -> Option<Self> {
        let views =
            Self::among(sight, &mut Audio::default(), |view, game| (view.is_reported)(game));
        Some(views).filter(|views| !views.all.is_empty())
    }

    /// Only those that draw text and panels, which cost little beside the world's.
    pub fn for_ui(sight: &Sight<'_>) -> Self {
        Self::among(sight, &mut Audio::default(), |view, _| view.layer == Layer::Ui)
    }

    fn among(
        sight: &Sight<'_>,
        audio: &mut Audio,
        is_wanted: fn(&ViewType, &Game) -> bool,
    ) -> Self {
        let all = sight.game.registry().all::<ViewType>().iter();
        let mut types: Vec<_> = all.filter(|entry| is_wanted(&entry.item, sight.game)).collect();
        types.sort_by_key(|entry| entry.item.layer);
        let mut views =
            Self { all: types.iter().map(|entry| (entry.item.make)()).collect(), is_wanted };
        views.all.iter_mut().for_each(|view| view.tick(sight, audio));
        views
    }

    /// Has each hear the last played tick or, if that was a skip, [cuts](Self::cut) to its end.
    pub fn tick(&mut self, sight: &Sight<'_>, audio: &mut Audio) {
        if sight.state.is_cut() {
            return self.cut(sight, audio);
        }
        audio.loops.clear();
        self.all.iter_mut().for_each(|view| view.tick(sight, audio));
    }

    /// `input`, with all that they [ask for](View::pace) on the next tick.
    pub fn pace(&mut self, sight: &Sight<'_>, input: Input, read: &mut ReadLines) -> Input {
        self.all.iter_mut().fold(input, |input, view| input.aided_by(view.pace(sight, input, read)))
    }

    /// Begins again on `sight`, with nothing left over to glide, drift or sound.
    pub fn cut(&mut self, sight: &Sight<'_>, audio: &mut Audio) {
        audio.hush();
        let old = std::mem::replace(self, Self::among(sight, audio, self.is_wanted));
        self.share_caches(&old);
    }

    /// Has each [fill its caches](View::prepare).
    pub fn prepare(&mut self, sight: &Sight<'_>) {
        self.all.iter_mut().for_each(|view| view.prepare(sight));
    }

    /// Has each [share the caches](View::share_caches) of its like among `other`.
    pub fn share_caches(&mut self, other: &Self) {
        self.all.iter_mut().zip(&other.all).for_each(|(view, other)| view.share_caches(&**other));
    }

    pub(crate) fn report(&self, sight: &Sight<'_>, report: &mut Report) {
        self.all.iter().for_each(|view| view.report(sight, report));
    }

    /// Makes `frame` the picture of `moment`.
    pub fn draw(&mut self, sight: &Sight<'_>, moment: Moment, frame: &mut Frame) {
        self.draw_overruled(sight, moment, frame, |_| {});
    }

    /// As [`draw`](Self::draw), for a tool with a camera of its own: `overrule` has the frame after each view.
    pub fn draw_overruled(
        &mut self,
        sight: &Sight<'_>,
        moment: Moment,
        frame: &mut Frame,
        overrule: impl Fn(&mut Frame),
    ) {
        frame.clear();
        frame.time_secs = sight.secs(moment);
        frame.ui.set_theme(sight.theme());
        for view in &mut self.all {
            view.draw(sight, moment, frame);
            overrule(frame);
        }
    }
}

impl Clone for Views {
    fn clone(&self) -> Self {
        Self { all: self.all.iter().map(|view| view.duplicate()).collect(), ..*self }
    }
}
