//! Pads: what they send, what their buttons are called, and whether a game can be played with them.

mod census;
mod lettering;
mod reading;
mod recording;
mod verdict;

use gw_app::{Control, PadReader, RawEvent, System, VirtualPad};
use gw_harness::player::{PAD, Player, button};

fn common(name: &str, system: System) -> VirtualPad {
    let (_, pads) = gw_proof::common_pads().find(|&(its, _)| its == name).unwrap();
    pads.into_iter().find(|pad| pad.device().system == system).unwrap()
}

/// What `pad` sends when the button called `name` goes down, and when it comes up.
fn sends(pad: &VirtualPad, name: &str) -> [RawEvent; 2] {
    pad.controls(PAD).find(|&(control, _)| control == Control::Button(button(name))).unwrap().1
}

/// A player whose pad is read as the host reads a real one.
struct Holder {
    player: Player,
    reader: PadReader,
}

impl Holder {
    fn new(player: Player, pad: &VirtualPad) -> Self {
        let mut holder = Self { player, reader: PadReader::default() };
        holder.send(&[RawEvent::Plugged(PAD, pad.device().clone())]).wait(1);
        holder
    }

    fn send(&mut self, raws: &[RawEvent]) -> &mut Player {
        let events = raws.iter().flat_map(|raw| self.reader.read(raw));
        events.fold(&mut self.player, Player::send)
    }
}
