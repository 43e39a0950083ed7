//! A sea that rises and falls, and things that float on it.

mod documents;
mod flats;
mod tide;
mod view;
mod wave;

use gamewright::core::{Core, RegisterMaps, RegisterSteps, Sequenced};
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
        kit.map_field::<flats::Flats>("flats");
        kit.check(documents::stranded);

        kit.row::<tide::Tide>();
        kit.event(&tide::TURNED);
        kit.action::<tide::SetTide>("set_tide");
        kit.step::<tide::Surge>("surge");
        kit.step::<Sequenced<wave::Wave>>("wave");
        kit.function("depth", tide::depth)
            .taking("self")
            .explained("How far this entity's feet are under the water, in metres.");
        kit.system(Stage::AfterPlay, tide::lift);
        kit.listener(tide::is_spawning, tide::launch);

        kit.view(flats::FlatsView::default);
        kit.view(view::Water::default);
        kit.setting(view::SWELL);
    }
}
