//! The commands that show each flaw of a verification.

use gw_frame::Settings;
use gw_proof::{Flaw, FlawKind, Reached, Route};

use super::evidence::Evidence;
use super::preferences::{PreferencesArgs, set_flag};
use super::{Result, shell};

/// Commands, each with what it shows.
pub(super) type Shows = Vec<(&'static str, String)>;

/// All that those commands depend on.
pub(super) struct Shower<'a> {
    pub evidence: Evidence<'a>,
    pub starts: &'a [Reached],
    pub preferences: &'a PreferencesArgs,
    pub settings: &'a Settings,
    /// Whether the game's own tours were played, which `--at` can play again.
    pub has_own_routes: bool,
}

impl Shower<'_> {
    pub fn all(&self, flaws: &[Flaw]) -> Vec<Shows> {
        let shows = (1..).zip(flaws).map(|(number, flaw): (usize, _)| {
            // A flaw is worth telling even where its replay cannot be written.
            self.one(flaw, &format!("flaw-{number}")).unwrap_or_else(|failure| {
                failure.warn();
                Vec::new()
            })
        });
        shows.collect()
    }

    fn one(&self, flaw: &Flaw, name: &str) -> Result<Shows> {
        let evidence = &self.evidence;
        let to_flaw = |suffix| evidence.command(&flaw.trail, &format!("{name}{suffix}"));
        Ok(match &flaw.kind {
            FlawKind::Skip { watched_trail, .. } => {
                let watched = evidence.command(watched_trail, &format!("{name}-watched"))?;
                vec![("watched", watched), ("skipped", to_flaw("-skipped")?)]
            }
            FlawKind::Save { saved_on, .. } => {
                let (played, save) = (to_flaw("")?, shell::path(&evidence.file(name, "save.json")));
                let saving =
                    evidence.command(&flaw.trail.until(*saved_on), &format!("{name}-saved"))?;
                let loaded = format!("{played} --load {save}");
                vec![
                    ("played", played),
                    ("saved", format!("{saving} --save {save}")),
                    ("loaded", loaded),
                ]
            }
            FlawKind::Pad { .. } if flaw.timeline.is_none() => {
                let game = shell::path(evidence.folder.typed());
                vec![("try", format!("gw play {game}{}", self.preferences.typed()))]
            }
            FlawKind::Pad { .. }
            | FlawKind::Unskippable
            | FlawKind::Unreached
            | FlawKind::Unplayed { .. }
            | FlawKind::Untried => vec![("try", self.rehearsal(flaw, name)?)],
            FlawKind::Unprompted => {
                let shot = to_flaw("")?.replacen("gw run", "gw shot", 1);
                let set: String = self.settings.typed().map(|(it, to)| set_flag(it, &to)).collect();
                let out = shell::path(&evidence.file(name, "png"));
                vec![("picture", format!("{shot}{set} --out {out}"))]
            }
            FlawKind::Recording { .. } => {
                let at =
                    flaw.timeline.iter().map(|id| format!(" --at {}", shell::word(id.as_str())));
                let (game, at) = (shell::path(evidence.folder.typed()), at.collect::<String>());
                vec![("try", format!("gw pads {game}{at}{}", self.preferences.typed()))]
            }
            FlawKind::Tour { .. } => vec![("replay", evidence.replay(&flaw.trail, name)?)],
            _ => vec![("see", to_flaw("")?)],
        })
    }

    /// The command that plays the flaw's cutscene again and again in a window.
    fn rehearsal(&self, flaw: &Flaw, name: &str) -> Result<String> {
        let start = self.starts.iter().find(|it| Some(&it.timeline) == flaw.timeline.as_ref());
        let is_out_of_reach =
            |it: &&Reached| !self.has_own_routes || matches!(it.route(), Route::Hand(_));
        let save = start.filter(is_out_of_reach).map(|start| self.evidence.save(&start.sim, name));
        let load = save.transpose()?.map(|save| format!(" --load {}", shell::path(&save)));
        Ok(format!(
            "gw play {} --at {} --repeat{}{}",
            shell::path(self.evidence.folder.typed()),
            shell::word(flaw.timeline.as_ref().map_or("", |id| id.as_str())),
            load.unwrap_or_default(),
            self.preferences.typed(),
        ))
    }
}
