//! Leaving out every input that some trouble does not need.

use std::mem::discriminant;

use gw_sim::Input;

use super::monkey::{Found, MonkeyFailure};
use crate::LONGEST_HOLD;

/// How many ticks one shrinking may play in all.
const MAX_TICKS: usize = 4_000_000;

/// Fewer and plainer inputs with which `play` still finds trouble of `found`'s kind, and that trouble.
pub(super) fn shrink(
    mut inputs: Vec<Input>,
    mut found: Found,
    play: impl Fn(&[Input]) -> Option<Found>,
) -> (Vec<Input>, Found) {
    // Each try at a hold ends with a long struggle.
    let toll =
        if matches!(found.trouble, MonkeyFailure::Held(_)) { LONGEST_HOLD.0 as usize } else { 1 };
    let mut spent = 0;
    let mut length = inputs.len().next_power_of_two();
    while length > 0 {
        // From the end, so that cutting one part does not move those still to be tried.
        for start in (0..inputs.len()).step_by(length).rev() {
            let part = start.min(inputs.len())..inputs.len().min(start + length);
            let is_idle = inputs[part.clone()].iter().all(|&input| input == Input::default());
            let cut = (!part.is_empty()).then_some(0);
            let blank = (!is_idle).then_some(part.len());
            for idle_ticks in cut.into_iter().chain(blank) {
                if spent > MAX_TICKS {
                    return (inputs, found);
                }
                let mut fewer = inputs.clone();
                fewer.splice(part.clone(), std::iter::repeat_n(Input::default(), idle_ticks));
                let is_alike =
                    |again: &Found| discriminant(&again.trouble) == discriminant(&found.trouble);
                let again = play(&fewer).filter(is_alike);
                spent += fewer.len() + if again.is_some() { toll } else { 0 };
                if let Some(again) = again {
                    fewer.truncate(again.ticks);
                    (inputs, found) = (fewer, again);
                    break;
                }
            }
        }
        length /= 2;
    }
    (inputs, found)
}
