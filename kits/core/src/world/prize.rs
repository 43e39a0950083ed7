//! The check that the play kits share for whatever adds to a prop of the player.

use gw_sim::{Archetype, Block, Compiler, Located, Name, Problem, Type};

/// Reports each block `B` whose `prop` is a number of no player's archetype.
pub fn check_prizes<B: Block<Of = Archetype>>(
    cx: &mut Compiler,
    prop: fn(&B) -> Option<&Located<Name>>,
) {
    let game = cx.game();
    let players = game.all::<Archetype>().filter(|(_, arch)| arch.player);
    let props = players.flat_map(|(_, arch)| arch.props.iter());
    let numbers = props.filter(|(_, first)| first.type_of() == Type::Number);
    let numbers: Vec<_> = numbers.map(|(name, _)| name.clone()).collect();
    let named = game.all::<Archetype>().filter_map(|(id, _)| prop(game.block(&id)?).cloned());
    let unknown: Vec<_> = named.filter(|prop| !numbers.contains(prop)).collect();
    for prop in unknown {
        let message = format!("no player has a number prop \"{}\"", prop.value);
        let problem = Problem::error("prop.unknown", message).suggest(&prop, &numbers);
        cx.report(prop.at, problem.fix("add it to the \"props\" of the player's archetype"));
    }
}
