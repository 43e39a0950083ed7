//! How a view shows a document's text.

use gw_sim::{FilledText, InputAction, RichText};

use crate::{Moment, NodeId, Parent, Setting, Sight, Text, TextMotion, Ui};

/// The setting that scales every shake, if a kit offers it.
const SHAKE_SETTING: &str = "screen_shake";

impl Sight<'_> {
    /// The words that this player is shown for `text`, with each button named as on their device.
    ///
    /// Every view reads a text through this.
    pub fn read(&self, text: &FilledText) -> RichText {
        text.rich().with_buttons(|name| {
            let skip = (name.as_str() == "skip").then_some(InputAction::CONFIRM);
            self.prompts.label(self.game.input_action(name).or(skip)?)
        })
    }

    /// Adds `text` to `ui`, with its letters where they are at `moment`.
    pub fn write(
        &self,
        ui: &mut Ui,
        parent: impl Into<Parent>,
        text: &RichText,
        style: Text,
        moment: Moment,
    ) -> NodeId {
        let settings = self.game.registry().all::<Setting>();
        let setting = settings.iter().find(|setting| setting.name == SHAKE_SETTING);
        let shake = setting.map_or(1.0, |setting| self.settings.fraction(&setting.item) as f32);
        ui.rich_text(parent, text, style, TextMotion { secs: self.secs(moment), shake })
    }
}
