//! The check that whoever walks has a clip to walk with.

use gw_sim::{Archetype, Compiler, Game, Id, Loc, Problem, Who};

use super::look::Appearance;
use crate::story::timeline::{Move, Timeline};
use crate::world::scene::Scene;

/// An archetype may be a walker of two kits, and is warned of once.
#[derive(Default)]
struct Warned(Vec<Loc>);

/// Warns of each figure that walks, and has clips of which none is a walk.
///
/// `roams` gives `None` for an archetype that is no walker of the kit's, and otherwise whether it
/// walks of its own accord. The player does, and so does one that a Timeline moves.
pub fn check_walks(cx: &mut Compiler, roams: fn(&Game, &Id<Archetype>) -> Option<bool>) {
    const MAX_LISTED: usize = 24;
    let game = cx.game();
    let is_moved = |id: &Id<Archetype>| {
        let entities = game.all::<Scene>().flat_map(|(_, scene)| scene.first_entities());
        let own = entities.filter(|entity| entity.arch() == id);
        let own: Vec<_> = own.map(|entity| Who::Named(entity.id().clone())).collect();
        let mut moves = game.all::<Timeline>().flat_map(|(_, it)| it.steps_of::<Move>());
        moves.any(|step| own.contains(&step.who))
    };
    let mut problems = Vec::new();
    for (id, archetype) in game.all::<Archetype>() {
        let lame = game.block::<Appearance>(&id).map_or(&[][..], |look| &look.without_walk);
        if lame.is_empty()
            || !roams(game, &id).is_some_and(|it| it || archetype.player || is_moved(&id))
        {
            continue;
        }
        for (file, clips) in lame {
            let listed: Vec<_> =
                clips.iter().take(MAX_LISTED).map(|it| format!("{it:?}")).collect();
            let mut message = format!(
                "this figure walks, but {} has no walk. It has {}",
                file.value,
                listed.join(", ")
            );
            if clips.len() > MAX_LISTED {
                message += &format!(" and {} more", clips.len() - MAX_LISTED);
            }
            let fix = "name the one to play, as in \"clips\": { \"walk\": … }";
            problems.push((file.at, Problem::warning("clip.no-walk", message).fix(fix)));
        }
    }
    let warned = &mut cx.notes::<Warned>().0;
    problems.retain(|(at, _)| !warned.contains(at));
    warned.extend(problems.iter().map(|&(at, _)| at));
    problems.into_iter().for_each(|(at, problem)| cx.report(at, problem));
}
