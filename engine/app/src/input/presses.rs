//! Input that is written down beforehand, as `--press` takes it.

use std::ops::RangeInclusive;

use gw_sim::{Game, Input, InputAction, InputActions, Tick};

use super::Bindings;
use super::binding::{Binding, nearest};

/// What is held on which ticks.
#[derive(Clone, Debug, Default)]
pub struct Presses(Vec<(RangeInclusive<Tick>, InputActions)>);

/// A press that cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cannot press \"{written}\": {cause}")]
pub struct PressError {
    written: String,
    cause: String,
}

impl Presses {
    /// Reads presses such as `30=confirm`, `1-60=right`, `30=pad:South` and `30=key:Enter`.
    ///
    /// # Errors
    /// At the first that is malformed, or names no action, key or button.
    pub fn parse(game: &Game, written: &[impl AsRef<str>]) -> Result<Self, PressError> {
        let bindings = Bindings::of(game);
        let read = |written: &str| {
            let (when, what) = written
                .split_once('=')
                .ok_or("write the ticks and what is held, as in 30=confirm or 1-60=right")?;
            Ok((ticks(when)?, actions(game, &bindings, what)?.without(InputAction::PAUSE)))
        };
        let presses = written.iter().map(AsRef::as_ref).map(|written| {
            read(written).map_err(|cause| PressError { written: written.into(), cause })
        });
        presses.collect::<Result<_, _>>().map(Self)
    }

    /// The actions that one action's name, key or button makes, as in `jump` or `pad:South`.
    ///
    /// # Errors
    /// What is wrong with it, with advice.
    pub fn actions(game: &Game, written: &str) -> Result<InputActions, String> {
        actions(game, &Bindings::of(game), written)
    }

    /// The input for the tick `tick`.
    pub fn input_at(&self, tick: Tick) -> Input {
        let held = self.0.iter().filter(|(ticks, _)| ticks.contains(&tick));
        held.fold(Input::default(), |input, &(_, actions)| input.holding(actions))
    }
}

fn ticks(written: &str) -> Result<RangeInclusive<Tick>, String> {
    let (first, last) = written.split_once('-').unwrap_or((written, written));
    match (first.parse(), last.parse()) {
        (Ok(0), _) => Err("the first tick is 1".into()),
        (Ok(first), Ok(last)) if first <= last => Ok(Tick(first)..=Tick(last)),
        (Ok(first), Ok(last)) => {
            Err(format!("it ends before it begins; did you mean {last}-{first}?"))
        }
        _ => Err(format!("\"{written}\" is neither a tick, such as 30, nor a range, such as 1-60")),
    }
}

fn actions(game: &Game, bindings: &Bindings, written: &str) -> Result<InputActions, String> {
    if let Some(action) = game.input_action(written) {
        return Ok(action.into());
    }
    if written.contains(':') {
        return Binding::parse(written).map(|binding| bindings.actions(binding)).ok_or_else(|| {
            format!("there is no key or button \"{written}\"; {}", Binding::advice(written))
        });
    }
    let names = || game.input_actions().map(|(_, name)| name);
    let advice = match nearest(written, names().map(|name| (name, name))) {
        Some(name) => format!("did you mean \"{name}\"?"),
        None => format!("there are {}", names().collect::<Vec<_>>().join(", ")),
    };
    Err(format!("this game has no action \"{written}\"; {advice}"))
}
