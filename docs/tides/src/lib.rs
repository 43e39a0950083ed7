//! A sea that rises and falls, and things that float on it.

mod documents;
mod tide;
mod view;

use gamewright::core::{Core, RegisterSteps};
use gamewright::frame::{RegisterSettings, RegisterViews};
use gamewright::sim::{Kit, Registry, Stage};

/// `kit.tides`.
pub struct Tides;

impl Kit for Tides {
    const ID: &str = "kit.tides";
    const NEEDS: &[&str] = &[Core::ID];

    fn register(kit: &mut Registry) {
        kit.document::<documents::Sea>();
        kit.block::<documents::Shore>("sea");
        kit.block::<documents::Floats>("floats");
        kit.check(documents::stranded);

        kit.row::<tide::Tide>();
        kit.event(&tide::TURNED);
        kit.action::<tide::SetTide>("set_tide");
        kit.step::<tide::Surge>("surge");
        kit.function("depth", tide::depth)
            .taking("self")
            .explained("How far this entity's feet are under the water, in metres.");
        kit.system(Stage::AfterPlay, tide::lift);

        kit.view(view::Water::default);
        kit.setting(view::SWELL);
    }
}
