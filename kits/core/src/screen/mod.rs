//! Screen documents: hints and the HUD.

use gw_frame::{
    Anchor, Audio, Frame, Layer, Moment, Panel, RegisterViews, Sight, Tween, View, theme,
};
use gw_sim::{
    Cause, Compiler, Document, DocumentKind, ExprSource, InputAction, Located, Name, Phase,
    Problem, Registry,
};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::Condition;

pub(crate) fn register(kit: &mut Registry) {
    kit.document::<Screen>();
    kit.view(Screens::default);
}

struct Screen {
    when: Condition,
    anchor: Anchor,
    prompts: Vec<(Vec<InputAction>, Name)>,
}

/// Hints that are shown over the game.
#[derive(Deserialize, JsonSchema)]
struct ScreenSource {
    /// It is shown while this holds, or always.
    when: Option<ExprSource>,
    /// Where on the screen it stands.
    anchor: Anchor,
    /// What it shows.
    elements: Vec<ElementSource>,
}

#[derive(Deserialize, JsonSchema)]
struct ElementSource {
    /// The input actions whose keys or buttons are shown.
    prompt: Vec<Located<Name>>,
    /// What they do.
    text: Name,
}

impl Document for Screen {
    const KIND: DocumentKind = DocumentKind::new("Screen", "screen.", "screens", ".screen.json");
    type Source = ScreenSource;

    fn compile(source: ScreenSource, cx: &mut Compiler) -> Self {
        let prompts = source.elements.into_iter().map(|ElementSource { prompt, text }| {
            let actions = prompt.iter().filter_map(|name| {
                let action = cx.game().input_action(name);
                if action.is_none() {
                    let problem = Problem::error(
                        "action.unknown",
                        format!("there is no input action \"{}\"", name.value),
                    );
                    cx.report(
                        name.at,
                        problem.suggest(name, cx.game().input_actions().map(|(_, name)| name)),
                    );
                }
                action
            });
            (actions.collect(), text)
        });
        let prompts = prompts.collect();
        Self { when: Condition::compile(source.when.as_ref(), cx), anchor: source.anchor, prompts }
    }
}

/// How far each Screen has faded in, by id.
#[derive(Clone, Default)]
struct Screens(Vec<Tween<f32>>);

impl View for Screens {
    const LAYER: Layer = Layer::Ui;

    fn tick(&mut self, sight: &Sight<'_>, _: &mut Audio) {
        const FADE_PER_TICK: f32 = 1.0 / 12.0;
        for (index, (_, screen)) in sight.game.all::<Screen>().enumerate() {
            let is_shown = sight.state.phase() == Phase::Play
                && sight.state.tick().0 > 0
                && screen.when.holds(sight.game, sight.state, &Cause::default());
            match self.0.get_mut(index) {
                Some(opacity) => opacity.push(
                    (opacity.now() + if is_shown { FADE_PER_TICK } else { -FADE_PER_TICK })
                        .clamp(0.0, 1.0),
                ),
                None => self.0.push(Tween::new(is_shown.into())),
            }
        }
    }

    fn draw(&mut self, sight: &Sight<'_>, moment: Moment, frame: &mut Frame) {
        for ((_, screen), opacity) in
            sight.game.all::<Screen>().zip(&self.0).filter(|(_, opacity)| opacity.at(moment) > 0.0)
        {
            let margin = frame.ui.panel(
                screen.anchor,
                Panel::column().padding(24.0, 20.0).opacity(opacity.at(moment)),
            );
            let row = frame.ui.panel(
                margin,
                Panel::row()
                    .gap(20.0)
                    .padding(12.0, 7.0)
                    .radius(12.0)
                    .fill(theme::INK.with_alpha(0.6)),
            );
            for (actions, text) in &screen.prompts {
                let keys: Vec<_> =
                    actions.iter().filter_map(|&action| sight.prompts.label(action)).collect();
                theme::prompt(&mut frame.ui, row, &keys.join(" "), text);
            }
        }
    }
}
