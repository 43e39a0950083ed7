//! What a game can name: what the manual shows, what our own kits use, and what their signatures need.

/// `Kit` and its `Registry`; documents, expressions, the state and its events.
pub mod sim {
    pub use gw_sim::{
        Action, ActionSource, Actions, Aid, Aids, AnyExpr, Archetype, AssetPath, Block, Blocks,
        Call, Cause, Change, Compile, Compiler, Controls, Declared, Document, DocumentKind,
        Emphasis, Entities, Entity, Entry, Env, Event, EventFields, EventKey, EventKind, EventType,
        Expr, ExprSource, Fault, Field, FieldSet, FileError, Files, FilledText, Filling, Finding,
        Function, Game, HasBlocks, HashedMap, Id, IdKind, InGame, Input, InputAction, InputActions,
        InputClaim, Kit, Kits, Loaded, Loc, LocalizedText, Located, Loss, Mend, MendedFile, Name,
        NameKind, NameMap, NotText, Pacer, Phase, PlainBlock, PlainRow, PlayedTick, PlayerSide,
        Pointing, Problem, Props, Reads, ReadsInput, Registry, Replacement, Restore, RichText, Row,
        Run, SaveError, SavedCause, Scalar, Secs, Severity, Sim, Snapshot, Source, Stage, State,
        StateHash, StreamedFile, Syntax, System, TICKS_PER_SECOND, Target, Tick, Ticks, Type,
        UiTarget, Unfinished, Upgraded, Value, Var, Who, decode_text, decode_xml, events, load,
        upgrade, verbatim,
    };
    pub use gw_sim::{Digest, Fact, FactKind, FactRef, Span, Usage};
    pub use gw_sim::{Language, NoLanguage, Pattern, Phrase, Plural, SourceText, TextKind};
}

/// Scenes, the ground, Timelines and their steps.
pub mod core {
    pub use gw_core::explore::{Errand, FactList, FactSource, Move, RegisterExplore, Site};
    pub use gw_core::{
        ASSIST, ATTACK, Acted, AnimationState, Animator, Answers, Appearance, BUTTON_PRESSED,
        BUTTON_REFUSED, Buckets, CHOSEN, CUTSCENE_CLAIM, CameraStep, Canvas, Collider,
        CollisionMesh, CompileSteps, Condition, Core, DESPAWNED, DIALOGUE_CLAIM, DIALOGUE_DONE,
        DIALOGUE_STARTED, DONE, Detour, Disabled, DrawsMaps, ENTERED, Ease, FLASHES, FloorPlan,
        Flow, Follower, Follower2d, Framing2d, GAME_START, Gait, Gap, Ground, HOLD_TO_SKIP, Health,
        Held, INTERACT, JUMP, LINES_WAIT, Lens, Level, Line, Look, MESSAGE, Map, MapFile,
        MapFormat, MarkedEntity, MarkedRegion, Markers, Metres, NavGrid, NoiseSeed, Obstacle,
        OnFoot, Outline, PlayHooks, Point, PointSource, Position, QUESTION_CLAIM, REFUSED,
        REGION_ENTERED, REGION_LEFT, RegisterActing, RegisterDespawn, RegisterMaps, RegisterPlay,
        RegisterSteps, RegisterTravel, RoundedBox, Rows, SCREEN_CLAIM, SCREEN_CLOSED,
        SCREEN_OPENED, SKIP_HOLD_TIME, SPAWNED, STARTED, STATE_ENTERED, STEP, STOPPED, Scene,
        SequenceStep, Sequenced, Shine, Shot, ShotResolver, Speech, Spot, Staging, Steering, Step,
        StepInfo, StepSource, Steps, TICK, Tactic, Template, TileShape, Timeline, Triangle, Turn,
        USE_REACH_M, USED, Viewpoint, bounds_of, by_event, can_use, cell_of, cells_between,
        check_prizes, check_walks, despawn, ease, eased, focus, has_control, holds_to_skip,
        in_cutscene, is_being_moved, is_carried, is_running, is_screen_open, is_talking, look_of,
        name_of, note_teleport, on_every_core, pin_to_world, placeholder_tint, spawn,
        start_timeline, stop_timeline,
    };
    pub use gw_core::{
        Abilities, CREDITS_DONE, GAME_END, HEALED, Hit, HitResult, Hurtbox, INPUT_PRESSED,
        ITEM_GIVEN, ITEM_PICKED_UP, ITEM_TAKEN, ITEM_USED, Item, PROJECTILE_ENDED,
        PROJECTILE_FIRED, PROJECTILE_HIT, PROJECTILE_REFLECTED, Quest, QuestStage, Shoot,
        ShootSource, Side, TIMER_DONE, count_of, give, has_pushes, held_items, is_item,
        is_projectile, placeholder_ladder, projectiles, quests_begun, reflect, take,
    };
    pub use gw_core::{ActionLine, ShotFacts, ShotSize, SubjectFacts, shot_began};
}

/// `View`, and all that one can draw or sound.
pub mod frame {
    pub use gw_frame::{
        Align, AmbientOcclusion, Anchor, AssetKind, Atmosphere, Audio, Backdrop, Beam, Bloom,
        Bounds, Camera, Camera2d, CameraTurn, Cel, Clip, ClipId, Color, Cue, DepthOfField, Finish,
        Font, FontError, FontId, Format, Frame, Frustum, Glow, Grade, Indoors, Instance, Join,
        Lamp, Layer, Layout, Length, LoadAssets, MapKind, Mesh, MeshError, Meshes, Model,
        ModelError, Moment, MorphId, Mote, Neighbours, NodeId, Opacity, Panel, Parent, PastLine,
        Pose, Prompts, Quality, ReadLines, Rect, RegisterCameraTurn, RegisterHistory,
        RegisterReports, RegisterSettings, RegisterViews, Report, Ruler, Rumble, Samples,
        SceneNode, Setting, SettingError, SettingGroup, SettingRange, Settings, Sheet, SheetError,
        Sight, Sound, SoundError, SpokenLine, Sprite, SpriteBatch, SpriteClip, Sprites, Sun,
        Terrain, Text, TextMotion, Texture, TextureMap, Theme, TitleLook, Tween, Ui, UiLayer,
        Vertex, View, Views, WordBox, Wrap, report_vector,
    };
    pub use gw_frame::{Bone, BoneId, Mask, Posture, Sockets};
    pub use gw_frame::{Falloff, HasAmbience, Listener, Loop, Placement};
}

/// Things over time, as plain Rust.
pub mod sequence {
    pub use gw_sequence::{
        Close, Cursor, Fault, FaultKind, Key, Lerp, MAX_DEPTH, MAX_LEN, Progress, Seq, Sequences,
        State, curve,
    };
}

/// The loop with no device, for tests.
pub mod app {
    pub use gw_app::{
        App, AppKit, Axis, Binding, Button, Event, Key, Lettering, PadId, Preferences, Replay,
        ReplayError, Saves, Slot, quality,
    };
}

/// Pictures, for tests.
pub mod render {
    pub use gw_render::{RenderError, Renderer, Window, WindowSurface};
}

/// Tours, bots and `verify`.
#[cfg(feature = "tools")]
pub mod proof {
    pub use gw_proof::{
        ApproachError, ApproachFinder, Census, Effort, Flaw, FlawKind, InputLog, LikelyCause,
        Monkey, MonkeyFailure, MonkeyReport, Options, PadCase, PadOutcome, PadRecording, PadTrials,
        PatchFinding, PatchVerification, Progress, ProofKit, Reached, Rehearsal, Report,
        ReportedFlaw, ReportedScene, Route, Tour, TourFailure, TourResult, Tried, Verification,
        cutscenes_reached, go_to_cutscene, verify, verify_since,
    };
    pub use gw_proof::{
        DeadEnd, Exploration, ExploreOptions, FoundTour, Unreached, Verdict, explore,
    };
}

/// `kit.actors`, and its events.
#[cfg(feature = "actors")]
pub mod actors {
    pub use gw_actors::{
        Actors, BLOCKED, CHARGED, DEFEATED, DODGED, DROPPED, FELL_OUT, GATE_OPENED, GATE_SHUT,
        GAVE_UP, HIT, JAMMED, JUMPED, LANDED, LIFTED, LOOTED, NOTICED, OPENED, PUSHED, RECOVERED,
        RETURNED, SHELTERED, STOPPED, STRUCK, SWUNG, WOUND_UP,
    };
}

/// `kit.platformer`, and its events.
#[cfg(feature = "platformer")]
pub mod platformer {
    pub use gw_platformer::{
        AIR_JUMPED, DASH, DASHED, GRABBED_LADDER, LEFT_LADDER, SLID, WALL_JUMPED,
    };
    pub use gw_platformer::{
        DEFEATED, HURT, JUMPED, LANDED, Platformer, REACHED, RETURNED, STOMPED, TAKEN, is_standing,
        velocity_of,
    };
}

/// `kit.vfx`.
#[cfg(feature = "vfx")]
pub mod vfx {
    pub use gw_vfx::Vfx;
}

/// `kit.world_tiles`.
#[cfg(feature = "world-tiles")]
pub mod world_tiles {
    pub use gw_world_tiles::WorldTiles;
}
