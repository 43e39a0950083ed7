//! Finding a pad's mapping: among the player's own, and then among the known ones.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use super::mapping;
use super::{Device, System};

/// The known mappings' licence, which goes wherever a program that holds them does.
pub const MAPPINGS_LICENCE: &str = include_str!("../../mappings/LICENSE");

/// Lines, by system and model. Of two for one model, the later wins.
type Index<Line> = BTreeMap<(System, String), Line>;

pub(super) static KNOWN: LazyLock<Index<&str>> = LazyLock::new(|| {
    include_str!("../../mappings/gamecontrollerdb.txt").lines().flat_map(entries).collect()
});

/// `line`, for each system that it is for. With no `platform`, that is all of them.
fn entries(line: &str) -> Vec<((System, String), &str)> {
    let Some((model, _, fields)) = mapping::split(line) else { return Vec::new() };
    let platform = fields.rsplit_once("platform:").and_then(|(_, rest)| rest.split(',').next());
    let is_for = |system: &System| platform.is_none_or(|it| it.trim() == system.platform());
    System::ALL.into_iter().filter(is_for).map(|system| ((system, model.clone()), line)).collect()
}

/// The known mappings, under any that the player has given.
#[derive(Clone, Debug, Default)]
pub struct Mappings {
    own: Index<String>,
}

impl Mappings {
    /// Adds each line of `config`, as `SDL_GAMECONTROLLERCONFIG` holds them, and gives what to tell
    /// the player of those that cannot be read.
    pub fn add(&mut self, config: &str) -> Vec<String> {
        // SDL has these for drivers that are not used here.
        const PASSED_OVER: [&str; 4] = ["#", "default,", "hidapi,", "xinput,"];
        let mut complaints = Vec::new();
        for (index, line) in config.lines().map(str::trim).enumerate() {
            let fault = match mapping::split(line) {
                None if line.is_empty() || PASSED_OVER.iter().any(|it| line.starts_with(it)) => {
                    None
                }
                None => Some("it does not begin with a GUID of 32 digits and a name".into()),
                Some((.., fields)) => mapping::rules(fields)
                    .find_map(Result::err)
                    .map(|value| format!("\"{value}\" is no button, axis or hat")),
            };
            match fault {
                Some(why) => complaints.push(format!("line {} is not used: {why}", index + 1)),
                None => self.own.extend(entries(line).into_iter().map(|(at, it)| (at, it.into()))),
            }
        }
        complaints
    }

    /// The line that the player has given for `device`, if any.
    pub fn own_line(&self, device: &Device) -> Option<&str> {
        self.own.get(&(device.system, mapping::model(&device.guid)?)).map(String::as_str)
    }

    /// The name and the fields of `device`'s mapping, if it has one.
    pub(super) fn find(&self, device: &Device) -> Option<(&str, &str)> {
        let known = || KNOWN.get(&(device.system, mapping::model(&device.guid)?)).copied();
        mapping::split(self.own_line(device).or_else(known)?)
            .map(|(_, name, fields)| (name, fields))
    }
}
