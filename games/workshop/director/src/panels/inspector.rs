//! The state at the playhead. What has changed since the take began is gold.

use egui::{CollapsingHeader, Grid, Label, RichText, ScrollArea, Ui};
use gw_core::{runs_of, waits_of};
use gw_sim::{Entity, Value};

use super::{FAINT, GOLD, PAPER, RED, secs};
use crate::Take;

/// A scene may hold thousands. Those that have changed come first.
const MAX_ENTITIES: usize = 200;

/// Its title, whether it is open at first, and what fills it.
type Section = (&'static str, bool, fn(&mut Ui, &Take));

pub(super) fn show(ui: &mut Ui, take: &Take) {
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        take.troubles().for_each(|trouble| _ = ui.colored_label(RED, trouble));
        let sections: [Section; 5] = [
            ("Steps", true, steps),
            ("Runs", true, runs),
            ("Not started", false, unstarted),
            ("Vars", true, vars),
            ("Entities", true, entities),
        ];
        for (title, is_open, fill) in sections {
            let header = CollapsingHeader::new(RichText::new(title).color(FAINT));
            header.default_open(is_open).show(ui, |ui| fill(ui, take));
        }
    });
}

/// The steps that are going on, or began on this tick.
fn steps(ui: &mut Ui, take: &Take) {
    let tick = take.playhead();
    for bar in take
        .bars()
        .iter()
        .filter(|bar| bar.begins == tick || (bar.begins..bar.ends).contains(&tick))
    {
        ui.label(format!("{} · {}", bar.id, bar.kind));
        let place = take.place_of(bar);
        if ui.link(RichText::new(&place).small()).on_hover_text("Copy").clicked() {
            ui.copy_text(place);
        }
    }
}

fn runs(ui: &mut Ui, take: &Take) {
    let (game, state) = (take.sim().game(), take.sim().state());
    for run in runs_of(state) {
        let this = run.this.map(|this| format!(" @{this}")).unwrap_or_default();
        let steps: Vec<_> = run.steps.iter().map(|step| step.id.as_str()).collect();
        let is_new = run.started > take.first().state().tick();
        let words = format!("{}{this}: {}", run.timeline, steps.join(", "));
        ui.colored_label(if is_new { GOLD } else { PAPER }, words);
    }
    for (step, why) in waits_of(game, state) {
        ui.colored_label(FAINT, format!("{}'s \"{}\" waits for {why}", step.timeline, step.id));
    }
}

fn unstarted(ui: &mut Ui, take: &Take) {
    for (timeline, tick, why) in take.unstarted() {
        ui.label(timeline.as_str());
        let when = tick.map(|tick| format!("At {:.2} s, ", secs(tick))).unwrap_or_default();
        ui.label(RichText::new(when + &why).small().color(FAINT));
    }
}

fn vars(ui: &mut Ui, take: &Take) {
    let vars = take.sim().vars().zip(take.first().vars());
    let mut vars: Vec<_> = vars.map(|((name, now), (_, was))| (name, now, was)).collect();
    vars.sort_by_key(|(_, now, was)| now == was);
    Grid::new("vars").num_columns(2).show(ui, |ui| {
        for (name, now, was) in vars {
            row(ui, name, &written(now), Some(written(was)));
        }
    });
}

fn entities(ui: &mut Ui, take: &Take) {
    let (now, first) = (take.sim().state(), take.first().state());
    let was = |entity: &Entity| {
        first.entities().get(entity.id()).filter(|_| first.scene() == now.scene())
    };
    let is_gone =
        |old: &&Entity| first.scene() == now.scene() && now.entities().get(old.id()).is_none();
    for gone in first.entities().iter().filter(is_gone).take(MAX_ENTITIES) {
        ui.colored_label(GOLD, format!("{} is gone", gone.id()));
    }
    let mut all: Vec<_> = now.entities().iter().map(|entity| (entity, was(entity))).collect();
    all.sort_by_key(|&(entity, was)| was == Some(entity));
    for (entity, was) in all.into_iter().take(MAX_ENTITIES) {
        let colour = if was == Some(entity) { PAPER } else { GOLD };
        let title = format!("{}{}", entity.id(), if was.is_none() { " (new)" } else { "" });
        let header = CollapsingHeader::new(RichText::new(title).color(colour));
        header.id_salt(entity.id().as_str()).show(ui, |ui| {
            let mut old = was.into_iter().flat_map(fields).map(|(_, value)| value);
            Grid::new("fields").num_columns(2).show(ui, |ui| {
                fields(entity).for_each(|(name, value)| row(ui, name, &value, old.next()));
            });
        });
    }
}

fn fields(entity: &Entity) -> impl Iterator<Item = (&str, String)> {
    let own = [
        ("arch", entity.arch().to_string()),
        ("pos", format!("{:.2}", entity.pos)),
        ("facing", format!("{:.2}", entity.facing)),
    ];
    own.into_iter().chain(entity.props.iter().map(|(name, value)| (name.as_str(), written(value))))
}

/// As an expression would have it.
fn written(value: &Value) -> String {
    if let Value::Text(text) = value { format!("'{text}'") } else { value.to_string() }
}

fn row(ui: &mut Ui, name: &str, now: &str, was: Option<String>) {
    let was = was.filter(|was| was != now);
    let colour = if was.is_some() { GOLD } else { PAPER };
    let was = was.map(|was| format!("  (was {was})")).unwrap_or_default();
    ui.colored_label(colour, name);
    ui.add(Label::new(RichText::new(format!("{now}{was}")).color(colour)).wrap());
    ui.end_row();
}
