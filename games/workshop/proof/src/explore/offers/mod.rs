//! The moves that have been offered, and the ways in which each can be made from each zone.

mod sites;

use gw_core::explore::{self, Errand, HOLD, Move, MoveSource, POSITION, Site, Terrain, entity_of};
use gw_core::{Quest, Scene};
use gw_sim::{Digest, Entity, Fact, FactKind, FactRef, Game, HashedMap, Name, State, Usage};

use super::atlas::{Atlas, Chart, Cover, PointId};
use super::endings::Ending;
use super::ledger::{Key, Ledger};
use super::marks;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    /// A kit's move.
    Move,
    /// A step into other regions, through a gate or by an ability.
    Walk,
    /// Does nothing, to learn all that the poll with this owner reads.
    Probe(Key),
    /// Takes no tick, and only shows an ending's mark.
    Question,
    /// As that, for a quest's stage, which nothing depends on. So the player may be anywhere.
    Glance,
}

pub(super) struct Offer {
    pub of: Move,
    pub role: Role,
    /// The fact and value that offer it.
    pub source: Option<(Fact, Digest)>,
    /// The one scene in which it can be made, if there is only one.
    pub scene: Option<u16>,
    /// The door or gate that it opens, if it is a walk.
    pub passage: Option<Name>,
    /// For each value of its entity's position: the points that it can be made from, of so many looked at.
    stands: Vec<(Vec<u32>, usize)>,
}

/// What a fact must be, or must not be.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Need {
    pub key: Key,
    pub values: Vec<Digest>,
    pub is_barred: bool,
}

/// A move, from one zone.
#[derive(Clone)]
pub(super) struct Way {
    /// `None` for a walk that the story cannot notice.
    pub offer: Option<usize>,
    /// Where the player makes it from. With `None`, anywhere in the zone will do.
    pub stand: Option<PointId>,
    /// Where a walk leads.
    pub to: Option<PointId>,
    pub needs: Vec<Need>,
}

/// The ways of one scene.
#[derive(Default)]
pub(super) struct SceneWays {
    pub by_zone: Vec<Vec<Way>>,
    pub anywhere: Vec<Way>,
}

#[derive(Default)]
pub(super) struct Offers {
    /// By what tells each from the others.
    pub all: HashedMap<u64, Offer>,
    pub ways: Vec<SceneWays>,
    /// How many values of each fact have been looked at.
    seen: HashedMap<Key, usize>,
    pub gaps: Vec<String>,
    is_stale: bool,
}

impl SceneWays {
    pub fn all(&self) -> impl Iterator<Item = &Way> {
        self.by_zone.iter().flatten().chain(&self.anywhere)
    }
}

impl Role {
    pub fn is_question(self) -> bool {
        matches!(self, Self::Question | Self::Glance)
    }
}

impl Need {
    fn is(key: Key, value: Digest) -> Self {
        Self { key, values: vec![value], is_barred: false }
    }

    pub fn admits(&self, value: Digest) -> bool {
        self.values.contains(&value) != self.is_barred
    }
}

impl Way {
    /// Whether its entity is one that goes with the player.
    pub fn is_along(&self) -> bool {
        self.needs.iter().any(|need| need.values == [explore::with_player()])
    }
}

impl Offer {
    /// The entity that it is about.
    pub fn subject(&self) -> Option<&Fact> {
        self.source.as_ref().map(|(fact, _)| fact).filter(|fact| fact.kind == FactKind::ENTITY)
    }
}

impl Offers {
    pub fn new(game: &Game) -> Self {
        let mut offers = Self::default();
        for (index, ending) in Ending::all(game).iter().enumerate() {
            offers.ask(&ending.name, Role::Question, move |game, state| {
                let ending = Ending::all(game).get(index).filter(|it| it.holds(game, state))?;
                state.note(Usage::Show, || marks::ENDING.of(&ending.name));
                Some(())
            });
        }
        for (id, _) in game.all::<Quest>() {
            offers.ask(&id.name().clone(), Role::Glance, move |game, state| {
                let stage = game.get(&id)?.stage(game, state)?;
                state.note(Usage::Show, || marks::STAGE.of(id.name()).part(&stage.id));
                Some(())
            });
        }
        offers
    }

    fn ask(
        &mut self,
        name: &Name,
        role: Role,
        act: impl Fn(&Game, &mut State) -> Option<()> + Send + Sync + 'static,
    ) {
        self.add(("question", self.all.len()), || {
            Offer::new(Move::new(name.as_str(), Site::Anywhere, act), role)
        });
    }

    fn add(&mut self, identity: impl std::hash::Hash, offer: impl FnOnce() -> Offer) -> usize {
        let entry = self.all.entry(Digest::of(identity).into());
        let index = entry.index();
        self.is_stale |= matches!(entry, indexmap::map::Entry::Vacant(_));
        entry.or_insert_with(offer);
        index
    }

    pub fn add_probe(&mut self, owner: &Fact, atlas: &Atlas) {
        let (key, idle) =
            (owner.borrowed().key(), Move::new("doing nothing", Site::Anywhere, |_, _| Some(())));
        let scene =
            owner.scene.as_ref().and_then(|scene| atlas.0.get_index_of(scene)).map(|it| it as u16);
        self.add(("probe", key), || Offer { scene, ..Offer::new(idle, Role::Probe(key)) });
    }

    /// Offers going up to what `guess` names, and keeping away from it.
    pub fn add_approach(&mut self, guess: &Fact, atlas: &Atlas) -> Option<()> {
        let (scene, name) = guess.scene.as_ref().zip(guess.part.as_ref())?;
        let index = Some(atlas.0.get_index_of(scene)? as u16);
        self.add(("away", index), || Offer {
            scene: index,
            ..Offer::new(Move::approaching(None), Role::Move)
        });
        let source = Some((FactKind::ENTITY.of(name).within(scene).owned(), Digest::ABSENT));
        let near = || Offer {
            scene: index,
            source,
            ..Offer::new(Move::approaching(Some(name.clone())), Role::Move)
        };
        self.add(("near", index, name), near);
        Some(())
    }

    /// Takes in the values that are new to `ledger`, and works out the ways again if need be.
    pub fn refresh(&mut self, ledger: &mut Ledger, atlas: &mut Atlas) {
        for (scene, chart) in (0..).zip(atlas.0.values()).skip(self.ways.len()) {
            chart
                .base
                .0
                .state()
                .entities()
                .player()
                .into_iter()
                .for_each(|it| self.add_moves_of(it, None, scene, chart));
            self.ways.push(SceneWays::default());
        }
        for (&key, account) in &ledger.accounts {
            let scene = account.fact.scene.as_ref().map(|scene| atlas.0.get_full_mut(scene));
            let (Some(source), None | Some(Some(_))) = (account.source, &scene) else { continue };
            let (mut scene, seen) =
                (scene.flatten(), self.seen.insert(key, account.values.len()).unwrap_or(0));
            for (index, (value, donor)) in account.values.iter().enumerate().skip(seen) {
                let (fact, value) = (&account.fact, *value);
                let entity = entity_of(fact, donor.state()).filter(|_| value != Digest::ABSENT);
                match (&mut scene, entity) {
                    (Some((scene, _, chart)), Some(entity)) if fact.kind == FactKind::ENTITY => {
                        self.add_moves_of(
                            entity,
                            Some((fact.clone(), value)),
                            *scene as u16,
                            chart,
                        );
                    }
                    (Some((.., chart)), Some(entity))
                        if fact.kind == POSITION && value != explore::with_player() =>
                    {
                        let is_spawned = account.values[0].0 == Digest::ABSENT;
                        self.add_position(entity, (key, value), [index == 0, is_spawned], chart);
                    }
                    _ if value == Digest::ABSENT => {}
                    _ => {
                        for (number, of) in
                            (ledger.source(source).moves)(donor.game(), fact, donor.state())
                                .into_iter()
                                .enumerate()
                        {
                            let source = Some((fact.clone(), value));
                            self.add((key, value, number), || Offer {
                                source,
                                ..Offer::new(of, Role::Move)
                            });
                        }
                    }
                }
                self.is_stale |= fact.kind == POSITION;
                let first = entity_of(fact, account.values[0].1.state());
                if let Some(((.., chart), first)) = scene.as_ref().zip(first)
                    && (index, fact.kind) == (1, POSITION)
                    && chart.terrain().is_part_of_map(first)
                {
                    self.gaps.push(format!("the ledge `{}` is moved or despawned", first.id()));
                }
            }
        }
        for Move { awaits, .. } in self.all.values_mut().map(|offer| &mut offer.of) {
            self.is_stale |=
                awaits.take_if(|it| ledger.accounts.contains_key(&it.whole().key())).is_some();
        }
        if atlas.rezone() | self.is_stale {
            self.find_ways(ledger, atlas);
            self.is_stale = false;
        }
    }

    fn add_moves_of(
        &mut self,
        entity: &Entity,
        source: Option<(Fact, Digest)>,
        scene: u16,
        chart: &Chart,
    ) {
        let (game, state) = (chart.base.0.game(), chart.base.0.state());
        let Some(document) = Scene::present(game, state) else { return };
        let moves = game
            .registry()
            .all::<MoveSource>()
            .iter()
            .flat_map(|it| (it.item.0)(game, document, entity));
        for (number, of) in moves.enumerate() {
            let offer = || Offer {
                source: source.clone(),
                scene: Some(scene),
                ..Offer::new(of, Role::Move)
            };
            self.add((scene, entity.id(), entity.arch().name(), number), offer);
        }
    }

    fn add_position(
        &mut self,
        entity: &Entity,
        position: (Key, Digest),
        [is_first, is_spawned]: [bool; 2],
        chart: &mut Chart,
    ) {
        match (chart.terrain().footprint(entity), chart.terrain().is_part_of_map(entity)) {
            (_, true) if !is_spawned => {}
            (Some(footprint), true) => chart.add_floor(entity, Cover { position, footprint }),
            (None, true) => {
                self.gaps.push(format!("the moving ledge `{}` is spawned", entity.id()))
            }
            // People are moved to wherever the player stands, and each new zone is somewhere new to stand.
            (Some(footprint), _)
                if is_first || footprint.is_gate || !chart.is_in_the_open(&footprint) =>
            {
                chart.add_cover(Cover { position, footprint });
            }
            _ => {}
        }
    }

    fn find_ways(&mut self, ledger: &mut Ledger, atlas: &Atlas) {
        for (scene, chart) in (0..).zip(atlas.0.values()) {
            let walks = chart.zones.iter().map(|zone| {
                zone.exits.iter().flat_map(|&exit| self.walk(exit, scene, chart)).collect()
            });
            self.ways[usize::from(scene)] =
                SceneWays { by_zone: walks.collect(), anywhere: Vec::new() };
        }
        for (index, offer) in self
            .all
            .values_mut()
            .enumerate()
            .filter(|(_, it)| it.role != Role::Walk && it.of.awaits.is_none())
        {
            let source = offer.source.iter().filter(|(_, value)| *value != Digest::ABSENT);
            let mut needs =
                Vec::from_iter(source.map(|(fact, value)| Need::is(fact.borrowed().key(), *value)));
            if !offer.role.is_question() && needs.iter().all(|need| need.key != HOLD.whole().key())
            {
                needs.push(Need::is(HOLD.whole().key(), Digest::ABSENT));
            }
            let way = Way { offer: Some(index), stand: None, to: None, needs };
            let scenes = offer.scene.map_or(0..atlas.0.len() as u16, |scene| scene..scene + 1);
            scenes.for_each(|scene| {
                offer.add_ways(
                    &way,
                    scene,
                    &mut self.ways[usize::from(scene)],
                    ledger,
                    atlas.chart(scene),
                )
            });
        }
        let ways = self.ways.iter().flat_map(SceneWays::all);
        ways.flat_map(|way| &way.needs).for_each(|need| ledger.ask(need.key));
    }

    fn walk(
        &mut self,
        (from, to, abilities): (u32, u32, u8),
        scene: u16,
        chart: &Chart,
    ) -> Vec<Way> {
        let [start, end] = [from, to].map(|index| &chart.points[index as usize]);
        let entered = end.covers.iter().filter(|cover| !start.covers.contains(cover));
        let (gates, fixed): (Vec<usize>, _) =
            entered.partition(|&&cover| chart.covers[cover].footprint.is_gate);
        let fixed = fixed.into_iter().map(|cover| &chart.covers[cover]);
        let (floors, solids): (Vec<_>, Vec<_>) = fixed.partition(|it| it.footprint.is_floor);
        let mut needs = barred(solids.into_iter());

        needs.push(Need::is(HOLD.whole().key(), Digest::ABSENT));
        let is_noticed = start.areas != end.areas || !gates.is_empty() || abilities != 0;
        let offer = is_noticed.then(|| {
            self.add((scene, &start.areas, &end.areas, &gates, abilities), || {
                let gates = Vec::from_iter(
                    gates.iter().map(|&gate| chart.covers[gate].footprint.obstacle.id.clone()),
                );
                let passage = end
                    .areas
                    .iter()
                    .find(|it| !start.areas.contains(it))
                    .or(gates.first())
                    .cloned();
                let words = match (&passage, start.areas.iter().find(|it| !end.areas.contains(it)))
                {
                    (Some(name), _) => format!("going into `{name}`"),
                    (None, Some(name)) => format!("leaving `{name}`"),
                    (None, None) => format!("going to {:.0}", end.at),
                };
                let (at, room_m) = (end.at, chart.room_m);
                let can_pass = move |game: &Game, state: &mut State| {
                    let terrain = Terrain::of(game, state);
                    (terrain.has_abilities(abilities)
                        && !gates.iter().any(|id| terrain.is_in_the_way(id, at, room_m)))
                    .then_some(())
                };
                let of = Move::new(words, Site::Anywhere, can_pass).by(Errand::Go);
                Offer { scene: Some(scene), passage, ..Offer::new(of, Role::Walk) }
            })
        });
        let [stand, to] = [from, to].map(|index| Some(PointId { scene, index }));
        // Any one ledge will do to stand on.
        let mut floors =
            Vec::from_iter(floors.iter().map(|it| Some(Need::is(it.position.0, it.position.1))));
        floors.resize(floors.len().max(1), None);
        let way =
            |floor| Way { offer, stand, to, needs: needs.iter().cloned().chain(floor).collect() };
        floors.into_iter().map(way).collect()
    }
}

/// That none of `covers` be where it is.
fn barred<'a>(covers: impl Iterator<Item = &'a Cover>) -> Vec<Need> {
    let mut positions = Vec::from_iter(covers.map(|cover| cover.position));
    positions.sort_unstable();
    let need = |alike: &[(Key, Digest)]| Need {
        key: alike[0].0,
        values: alike.iter().map(|it| it.1).collect(),
        is_barred: true,
    };
    positions.chunk_by(|a, b| a.0 == b.0).map(need).collect()
}

impl Offer {
    fn new(of: Move, role: Role) -> Self {
        Self { of, role, source: None, scene: None, passage: None, stands: Vec::new() }
    }

    /// The fact of where its entity is.
    pub fn position(&self) -> Option<FactRef<'_>> {
        self.subject().map(|fact| fact.borrowed().as_kind(POSITION))
    }
}
