//! Style documents.

use glam::Vec3;
use gw_core::{Condition, Point, PointSource, Position};
use gw_sim::{Compiler, Document, DocumentKind, EventKey, ExprSource, Located, Name, Who};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::flash::Flash;
use crate::numbers::{Number, NumberSource};
use crate::particles::Particles;
use crate::shake::Shake;
use crate::sound::{Rumble, Sounds, SoundsSource};

pub(crate) struct Style {
    pub on: Option<EventKey>,
    pub condition: Condition,
    pub at: Point,
    pub offset: Vec3,
    pub shake: Option<Shake>,
    pub flash: Option<Flash>,
    pub particles: Option<Particles>,
    pub number: Option<Number>,
    pub sound: Option<Sounds>,
    pub rumble: Option<Rumble>,
}

/// What is seen, heard and felt when an event is raised.
#[derive(Deserialize, JsonSchema)]
pub(crate) struct StyleSource {
    /// The event that it answers.
    on: Located<Name>,
    /// What must hold too, at the end of that tick.
    r#where: Option<ExprSource>,
    /// Where it happens; without this, at the event's `self`.
    at: Option<PointSource>,
    /// How far from there, in metres.
    #[serde(default)]
    offset: Position,
    /// Shakes the view.
    shake: Option<Shake>,
    /// Washes the world in a colour.
    flash: Option<Flash>,
    /// Throws out soft specks.
    particles: Option<Particles>,
    /// Shows a number that rises, counts up and fades.
    number: Option<NumberSource>,
    /// Plays a sound.
    sound: Option<SoundsSource>,
    /// Shakes the pad.
    rumble: Option<Rumble>,
}

impl Document for Style {
    const KIND: DocumentKind = DocumentKind::new("Style", "style.", "styles", ".style.json");
    type Source = StyleSource;

    fn compile(source: StyleSource, cx: &mut Compiler) -> Self {
        let StyleSource { on, r#where, at, offset, shake, flash, particles, number, sound, rumble } =
            source;
        Self {
            on: cx.on(&on),
            condition: Condition::compile(r#where.as_ref(), cx),
            at: at.map_or(Point::Named(Who::This), |at| Point::compile(&at, cx)),
            offset: offset.into(),
            shake,
            flash,
            particles,
            number: number.and_then(|number| Number::compile(number, cx)),
            sound: sound.map(|sound| Sounds::compile(&sound, cx)),
            rumble,
        }
    }
}
