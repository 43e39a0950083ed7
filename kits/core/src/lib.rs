//! The kit that every game has: a world, a story in it, and views of both.
//!
//! Other kits meet through what this one offers: [`has_control`], [`look_of`], [`Ground`] and events.
//! It registers through the [`Registry`], as they do.

mod story;
mod views;
mod world;

use gw_sim::{Kit, Registry, Stage};

pub use gw_sim::Template;
pub use story::by_event;
pub use story::camera::{ShotSize, shot_began};
pub use story::choice::{Answers, Disabled};
pub use story::dialogue::{CHOSEN, DIALOGUE_CLAIM, DIALOGUE_DONE, DIALOGUE_STARTED};
pub use story::dialogue::{is_talking, max_dialogue_choices};
pub use story::ending::{CREDITS_DONE, GAME_END};
pub use story::impact::has_pushes;
pub use story::item::{ITEM_GIVEN, ITEM_PICKED_UP, ITEM_TAKEN, ITEM_USED};
pub use story::item::{Item, count_of, give, held_items, is_item, take};
pub use story::listed::{Listed, with_row};
pub use story::machine::STATE_ENTERED;
pub use story::pick::Saliency;
pub use story::quest::{Quest, QuestStage, quests_begun};
pub use story::reading::READING_AIDS;
pub use story::screen::{
    BUTTON_PRESSED, BUTTON_REFUSED, SCREEN_CLAIM, SCREEN_CLOSED, SCREEN_OPENED,
};
pub use story::screen::{CANCEL_ANSWER, ScreenInfo, ScreenOption, ShownScreen, answer_in};
pub use story::screen::{hud_buttons, is_screen_open, modal_screens, open_screen, open_screens};
pub use story::script::{mood_of, voice_path};
pub use story::speech::Speech;
pub use story::timeline::{Branch, is_being_moved, start_timeline_anew};
pub use story::timeline::{CameraStep, Held, Lens, Line, Look, Staging, focus, look_of};
pub use story::timeline::{CompileSteps, Flow, RegisterSteps, Step, StepSource, Steps, Turn};
pub use story::timeline::{DONE, MESSAGE, REFUSED, STARTED, STEP, STOPPED};
pub use story::timeline::{RunInfo, StepInfo, runs_of, start_timeline, stop_timeline, waits_of};
pub use story::timeline::{SequenceStep, Sequenced};
pub use story::timeline::{Timeline, in_cutscene, is_running};
pub use story::timer::TIMER_DONE;
pub use story::yarn::ReadThrough;
pub use views::Thorough;
pub use views::access::FLASHES;
pub use views::cores::on_every_core;
pub use views::items::ItemPicture;
pub use views::lines::LineRuler;
pub use views::placeholder_ladder;
pub use views::screen::{pin_to_world, prompt_of};
pub use views::shine::Shine;
pub use views::{Acted, AnimationState, Animator, Appearance, RegisterActing, placeholder_tint};
pub use views::{ActionLine, ShotFacts, SubjectFacts};
pub use views::{Follower, Follower2d, Framing2d, Shot, ShotResolver, Viewpoint, check_walks};
pub use world::condition::Condition;
pub use world::control::{ASSIST, ATTACK, INTERACT, JUMP, has_control};
pub use world::despawns::RegisterDespawn;
pub use world::easing::Ease;
pub use world::flow::{DESPAWNED, GAME_START, SPAWNED, TICK, despawn, spawn};
pub use world::health::{HEALED, Health};
pub use world::hit::{Hit, HitResult, Hurtbox, Side};
pub use world::hooks::PlayHooks;
pub use world::input::INPUT_PRESSED;
pub use world::interact::{USE_REACH_M, USED, can_use, is_carried, within_reach};
pub use world::map::Map;
pub use world::map::buckets::Buckets;
pub use world::map::canvas::Canvas;
pub use world::map::cells::{cell_of, cells_between};
pub use world::map::detour::{Detour, Obstacle};
pub use world::map::floors::{mesh::CollisionMesh, triangle::Triangle, walker::Gait};
pub use world::map::format::{DrawsMaps, MapFile, MapFormat, RegisterMaps};
pub use world::map::ground::{Collider, Ground};
pub use world::map::level::{Level, TileShape};
pub use world::map::markers::{MarkedEntity, MarkedRegion, Markers};
pub use world::map::marks::obstacle_marks;
pub use world::map::noise::{NoiseSeed, ease, eased};
pub use world::map::outline::{Outline, bounds_of};
pub use world::map::plan::{FloorPlan, clearance::NavGrid};
pub use world::map::rows::Rows;
pub use world::map::shape::{Gap, RoundedBox};
pub use world::point::{Metres, Point, PointSource, Position, RelativePoint, Spot};
pub use world::projectile::shoot::{Shoot, ShootSource};
pub use world::projectile::{PROJECTILE_ENDED, PROJECTILE_FIRED, PROJECTILE_HIT};
pub use world::projectile::{PROJECTILE_REFLECTED, is_projectile, projectiles, reflect};
pub use world::region::{REGION_ENTERED, REGION_LEFT, note_teleport, regions_of};
pub use world::scene::{RegisterPlay, Scene, name_of};
pub use world::steering::{Abilities, OnFoot, Steering, Tactic};
pub use world::travel::{ENTERED, RegisterTravel, travel};

pub use story::timeline::{CUTSCENE_CLAIM, HOLD_TO_SKIP, LINES_WAIT, QUESTION_CLAIM};
pub use story::timeline::{NoSkip, SKIP_HOLD_TIME, check_skip, holds_to_skip, is_holding_skip};
pub use story::timeline::{is_line_waiting, is_watching, skip_action, skip_hold, skip_now};
pub use world::prize::check_prizes;

/// What a kit tells `gw explore`, and what that asks of core.
pub mod explore {
    pub use crate::story::dialogue::explore::dialogue_lines;
    pub use crate::story::explore::{Attempt, LINE};
    pub use crate::story::item::COUNT;
    pub use crate::story::machine::explore::STATE;
    pub use crate::story::timer::TIMING;
    pub use crate::world::explore::entities::{
        OFF_HEEL, entity_of, is_along, is_at_heel, with_player,
    };
    pub use crate::world::explore::moves::{Act, Errand, Move, Site};
    pub use crate::world::explore::survey::{Footing, Footprint, Survey, Terrain, Waypoint};
    pub use crate::world::explore::{AREA, CROWDING, HOLD, MOVED, NEARNESS, POSITION, WALKED};
    pub use crate::world::explore::{FactList, FactSource, MoveSource, RegisterExplore};
    pub use crate::world::explore::{copy_member, is_heard, is_quiet, unexplorable};
    pub use crate::world::health::note_health;
    pub use crate::world::region::others::hears_others;
}

/// `kit.core`.
pub struct Core;

impl Kit for Core {
    const ID: &str = "kit.core";

    fn register(kit: &mut Registry) {
        // Any later kind may read the props of an Item.
        kit.document::<Item>();
        kit.document::<Map>();
        kit.document::<Scene>();
        kit.block::<world::scene::ShownName>("name");
        kit.block::<world::health::MaxHealth>("maxHealth");
        kit.check(world::health::MaxHealth::check);
        kit.event(&GAME_START);
        kit.event(&TICK);
        for event in [&SPAWNED, &DESPAWNED, &USED] {
            kit.event(event);
        }
        world::despawns::register(kit);
        world::explore::register(kit);
        world::control::register(kit);
        kit.input_claim(world::flow::TITLE_CLAIM);
        kit.system(Stage::Flow, world::flow::step);
        world::input::register(kit);
        world::measure::register(kit);
        kit.system(Stage::Play, world::interact::step)
            .when(has_control)
            .needed_if(world::interact::has_usables);
        kit.predicate("has_control", has_control).explained(
            "Whether the player's input moves the player: no cutscene, Dialogue or modal Screen has it.",
        );

        kit.action::<world::travel::Travel>("travel");
        kit.check(world::travel::check_places);
        kit.event(&ENTERED);

        kit.action::<story::actions::Set>("set");
        kit.action::<story::actions::Emit>("emit");
        kit.action::<story::actions::Spawn>("spawn");
        kit.action::<story::actions::Despawn>("despawn");
        kit.action::<story::placing::Place>("place");
        kit.action::<story::placing::Turn>("turn");
        story::chance::register(kit);
        story::timer::register(kit);
        story::item::register(kit);
        story::quest::register(kit);

        kit.document::<story::rules::RuleSet>();
        kit.index(story::rules::Hearers::index);
        kit.row::<story::rules::Rules>();
        kit.system(Stage::Rules, story::rules::step);
        story::rules::register_facts(kit);

        story::ending::register(kit);
        story::patch::register(kit);
        story::acting::register(kit);
        story::dialogue::register(kit);
        story::timeline::register(kit);
        story::camera::register(kit);
        story::reading::register(kit);
        story::history::register(kit);
        story::yarn::register(kit);
        kit.index(story::speaker::Namesakes::index);
        story::impact::register(kit);
        world::projectile::register(kit);
        world::region::register(kit);
        views::access::register(kit);
        story::machine::register(kit);
        views::register(kit);
        story::screen::register(kit);
        views::screen::register(kit);
        views::items::register(kit);
        views::credits::register(kit);
        // After the Screens, so that the game never waits for an answer behind one.
        views::lines::register(kit);
        story::explore::register(kit);
        story::ids::register(kit);
        story::upgrade::register(kit);
        kit.reads_input("skip");
    }
}
