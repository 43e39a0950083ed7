//! The simulation: a function of a game's documents and its inputs, and of nothing else.
//!
//! [`load`] compiles a folder into a [`Game`], which never changes. A [`Sim`] steps that game's
//! [`State`] one [`Input`] at a time, and can be cloned, saved and hashed between any two ticks.
//!
//! This crate names no kit. Whatever a game can do, a [`Kit`] has put in its [`Registry`]:
//!
//! ```
//! use gw_sim::{Game, Kit, PlainRow, Registry, Stage, State};
//!
//! #[derive(Clone, Default, PartialEq, serde::Serialize, serde::Deserialize)]
//! struct Tide(u32);
//!
//! impl PlainRow for Tide {
//!     const NAME: &str = "tide";
//! }
//!
//! struct Sea;
//!
//! impl Kit for Sea {
//!     const ID: &str = "kit.sea";
//!
//!     fn register(kit: &mut Registry) {
//!         kit.row::<Tide>();
//!         kit.system(Stage::Play, |_: &Game, state: &mut State| state.row_mut::<Tide>().0 += 1);
//!         kit.predicate("high_tide", |state| state.row::<Tide>().is_some_and(|tide| tide.0 > 600));
//!     }
//! }
//! ```

mod action;
mod aid;
mod asset_path;
mod blocks;
mod by_type;
mod claim;
mod declared;
mod document;
mod entities;
mod entity;
mod event;
mod fact;
mod game;
mod grid;
mod input;
mod input_action;
mod key_set;
mod language;
mod load;
mod played_tick;
mod player_side;
mod pointing;
mod probe;
mod profile;
mod registry;
mod row;
mod row_text;
mod save;
mod schedule;
mod schema;
mod sim;
mod snapshot;
mod state;
mod text;
mod time;
mod trace;
mod who;
mod world;

pub use gw_content::expr::{BUILT_IN, Form, MAX_TEXT_BYTES, Operator, Syntax};
pub use gw_content::{Change, Mend, MendedFile, NotText, decode_json, decode_text, decode_xml};
pub use gw_content::{Embedded, Imported, Shape, is_slip_for};
pub use gw_content::{FileError, Files, Finding, HashedMap, Loc, Located, Name, NameMap};
pub use gw_content::{Listing, Problem, Replacement, Scalar, Severity, Type, Value, printable};
pub use gw_content::{Po, PoEntry, PoFile, PoSource, StreamedFile};

pub use action::{Action, ActionSource, Actions, Unfinished};
pub use aid::{Aid, Aids};
pub use asset_path::AssetPath;
pub use blocks::Blocks;
pub use claim::InputClaim;
pub use declared::Declared;
pub use document::{Block, Compile, Document, DocumentKind, HasBlocks, Id, PlainBlock};
pub use entities::Entities;
pub use entity::{Archetype, Entity, Props};
pub use event::{Cause, Event, EventFields, EventKey, EventKind, EventType, FieldSet, SavedCause};
pub use fact::{Digest, Fact, FactKind, FactRef};
pub use game::{Game, Source};
pub use input::{Controls, Input};
pub use input_action::{DeclaredAction, InputAction, InputActions};
pub use language::{Language, NoLanguage, Phrase, SourceText, TextKind, TranslationFile, as_words};
pub use load::{
    AnyExpr, Call, Compiler, Env, Expr, ExprSource, Field, Function, InGame, Loaded, NameKind,
    Target, load,
};
pub use load::{DeferredFile, Import, Reads};
pub use load::{FORMAT, IdKind, ReadsInput, Upgraded, upgrade};
pub use played_tick::{Pacer, PlayedTick};
pub use player_side::PlayerSide;
pub use pointing::{Pointing, UiTarget};
pub use profile::{Profiler, Span, Timing};
pub use registry::{Entry, Kit, Kits, Registry};
pub use row::{PlainRow, Row};
pub use save::{Loss, Restore, SaveError, verbatim};
pub use schedule::{Stage, System};
pub use sim::Sim;
pub use snapshot::{Snapshot, StateHash};
pub use state::{Fault, Phase, State, Var};
pub use text::{Emphasis, FilledText, Filling, LocalizedText, Pattern, Plural, PluralRule};
pub use text::{RichText, Run, Template};
pub use time::{Secs, TICKS_PER_SECOND, Tick, Ticks};
pub use trace::{Note, Notes, Poll, Trace, Usage};
pub use who::Who;
