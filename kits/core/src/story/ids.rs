//! Which fields of this kit's events hold ids, and of what.

use gw_sim::{IdKind, Registry};

use crate::story::dialogue::Dialogue;
use crate::story::dialogue::{CHOSEN, DIALOGUE_DONE, DIALOGUE_STARTED};
use crate::story::machine::STATE_ENTERED;
use crate::story::timeline::{DONE, MESSAGE, REFUSED, STARTED, STEP, STOPPED, Timeline};
use crate::world::region::{REGION, REGION_ENTERED, REGION_LEFT};
use crate::world::travel::ENTERED;

pub(crate) const CANDIDATE: IdKind = IdKind::new("candidate");
pub(crate) const CHOICE: IdKind = IdKind::new("choice");
pub(crate) const CLIP: IdKind = IdKind::new("animated clip");
pub(crate) const LINE: IdKind = IdKind::new("line");
pub(crate) const SOUND: IdKind = IdKind::new("played sound");
pub(crate) const STATE: IdKind = IdKind::new("state");
pub(crate) const STEP_ID: IdKind = IdKind::new("step");

const DIALOGUE: IdKind = IdKind::of::<Dialogue>();
const TIMELINE: IdKind = IdKind::of::<Timeline>();

pub(crate) fn register(kit: &mut Registry) {
    kit.ids_in(&ENTERED, "scene", &[IdKind::SCENE]);
    kit.ids_in(&ENTERED, "from", &[IdKind::SCENE]);
    kit.ids_in(&REGION_ENTERED, "region", &[REGION]);
    kit.ids_in(&REGION_LEFT, "region", &[REGION]);
    kit.ids_in(&STATE_ENTERED, "state", &[STATE]);

    for event in [&STARTED, &REFUSED, &STOPPED] {
        kit.ids_in(event, "id", &[TIMELINE]);
    }
    kit.ids_in(&DONE, "id", &[TIMELINE]);
    kit.ids_in(&STEP, "id", &[TIMELINE]);
    kit.ids_in(&STEP, "step", &[STEP_ID]);
    kit.ids_in(&MESSAGE, "who", &[IdKind::ENTITY]);

    kit.ids_in(&DIALOGUE_STARTED, "id", &[DIALOGUE]);
    kit.ids_in(&DIALOGUE_DONE, "id", &[DIALOGUE]);
    kit.ids_in(&CHOSEN, "id", &[DIALOGUE, TIMELINE]);
    kit.ids_in(&CHOSEN, "at", &[LINE, STEP_ID]);
    kit.ids_in(&CHOSEN, "choice", &[CHOICE]);
}
