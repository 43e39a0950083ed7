//! How a kit turns what an author wrote into what a tick runs.

use std::any::Any;
use std::borrow::Cow;
use std::fmt;
use std::marker::PhantomData;
use std::ops::Deref;

use gw_content::{Loc, Located, Name, NameMap};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::schema::Describe;
use crate::{Compiler, Game, Registry};

/// A part of a document, such as an action, a step or a block.
pub trait Compile: Sized + Send + Sync + 'static {
    /// The part as it is written. Its type is its schema.
    type Source: DeserializeOwned + JsonSchema + 'static;

    /// Resolves its names and compiles its expressions, reporting every fault before it gives up.
    fn compile(source: Located<Self::Source>, cx: &mut Compiler) -> Option<Self>;
}

/// A kind of file in a game's folder.
pub trait Document: Sized + Send + Sync + 'static {
    /// What its files are called, and where they are kept.
    const KIND: DocumentKind;

    /// The file as it is written, less `kind`, `id`, `about` and blocks. Its type is its schema.
    type Source: DeserializeOwned + JsonSchema + 'static;

    /// Compiles it, leaving out whatever it reports as faulty.
    ///
    /// Every document's id is known by now, and the kinds registered earlier are compiled.
    fn compile(source: Self::Source, cx: &mut Compiler) -> Self;
}

/// A field that a kit adds to someone else's kind of document; see [`Game::block`](crate::Game::block).
pub trait Block: Compile {
    /// The kind of document that may have it.
    type Of: HasBlocks;
}

/// A [`Block`] that names nothing, and so is kept just as it is written.
pub trait PlainBlock: DeserializeOwned + JsonSchema + Send + Sync + 'static {
    /// The kind of document that may have it.
    type Of: HasBlocks;
}

impl<B: PlainBlock> Compile for B {
    type Source = B;

    fn compile(source: Located<B>, _: &mut Compiler) -> Option<B> {
        Some(source.value)
    }
}

impl<B: PlainBlock> Block for B {
    type Of = <B as PlainBlock>::Of;
}

/// What a [`Block`] can belong to: any [`Document`], or the [`Game`] itself.
pub trait HasBlocks {
    /// The `kind` of its files.
    const KIND_NAME: &str;
}

impl<D: Document> HasBlocks for D {
    const KIND_NAME: &str = D::KIND.name;
}

impl HasBlocks for Game {
    const KIND_NAME: &str = "Game";
}

/// The names of a kind of document.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct DocumentKind {
    /// The `kind` of its files.
    pub name: &'static str,
    /// What its ids begin with.
    pub prefix: &'static str,
    /// The folder of a game that its files are kept in.
    pub folder: &'static str,
    /// What their names end with.
    pub suffix: &'static str,
}

impl DocumentKind {
    /// The kind `name`, whose ids begin with `prefix` and whose files in `folder` end with `suffix`.
    ///
    /// For example `("Timeline", "tl.", "timelines", ".timeline.json")`.
    pub const fn new(
        name: &'static str,
        prefix: &'static str,
        folder: &'static str,
        suffix: &'static str,
    ) -> Self {
        Self { name, prefix, folder, suffix }
    }

    /// What its ids match, as a regular expression.
    pub(crate) fn id_pattern(self) -> String {
        format!("^{}.", self.prefix.replace('.', r"\."))
    }
}

/// The id of a document of kind `D`.
#[derive(Serialize, Deserialize)]
#[serde(transparent, bound = "")]
pub struct Id<D>(Name, #[serde(skip)] PhantomData<fn() -> D>);

impl<D> Id<D> {
    /// The id with this name.
    pub fn new(name: impl Into<Name>) -> Self {
        Self(name.into(), PhantomData)
    }

    /// The id as a name.
    #[inline]
    pub fn name(&self) -> &Name {
        &self.0
    }
}

impl<D> Deref for Id<D> {
    type Target = Name;

    #[inline]
    fn deref(&self) -> &Name {
        &self.0
    }
}

impl<D> Clone for Id<D> {
    fn clone(&self) -> Self {
        Self::new(self.0.clone())
    }
}

impl<D> PartialEq for Id<D> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<D> fmt::Debug for Id<D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.0, f)
    }
}

impl<D> fmt::Display for Id<D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0, f)
    }
}

impl<D: Document> JsonSchema for Id<D> {
    fn schema_name() -> Cow<'static, str> {
        format!("{}Id", D::KIND.name).into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        let description = format!("The id of a document of the kind {}.", D::KIND.name);
        json_schema!({ "description": description, "type": "string", "pattern": D::KIND.id_pattern() })
    }
}

/// The compiled documents of one kind, by id.
pub(crate) struct Shelf<D>(pub NameMap<D>);

impl<D> Default for Shelf<D> {
    fn default() -> Self {
        Self(NameMap::default())
    }
}

/// A [`Document`] type, as the loader uses it.
pub(crate) struct DocumentType {
    pub kind: DocumentKind,
    pub describe: Describe,
    pub read: fn(&mut Compiler, Loc, &[&str]) -> Option<AnySource>,
    pub compile: fn(&mut Compiler, AnySource),
}

type AnySource = Box<dyn Any>;

/// A [`Block`] type, as the loader uses it.
pub(crate) struct BlockType {
    pub of: &'static str,
    pub field: &'static str,
    pub describe: Describe,
    pub compile: fn(&mut Compiler, Loc),
}

impl Registry {
    /// Adds a kind of document.
    pub fn document<D: Document>(&mut self) {
        let document = DocumentType {
            kind: D::KIND,
            describe: D::Source::json_schema,
            read: |cx, at, others| {
                Some(Box::new(cx.documents.read_beside::<D::Source>(at, others)?))
            },
            compile: |cx, source| {
                let Ok(source) = source.downcast() else { return };
                let document = D::compile(*source, cx);
                let id = cx.id().value;
                cx.game.data.get_or_default::<Shelf<D>>().0.insert(id, document);
            },
        };
        self.add_named(D::KIND.name, document);
    }

    /// Lets documents of the kind `D` have `field`, which holds a `T`, and which they read themselves.
    ///
    /// Unlike a [`block`](Self::block), it is then compiled before the kinds that come after `D`.
    pub fn field<D: Document, T: JsonSchema>(&mut self, field: &'static str) {
        let describe = SchemaGenerator::subschema_for::<T>;
        self.add(BlockType { of: D::KIND.name, field, describe, compile: |_, _| {} });
    }

    /// Lets the documents of `B`'s kind have the field `field`.
    pub fn block<B: Block>(&mut self, field: &'static str) {
        let compile = |cx: &mut Compiler, at| {
            if let Some(block) = cx.part::<B>(at) {
                let id = cx.id().value;
                cx.game.add_block(id, block);
            }
        };
        let describe = SchemaGenerator::subschema_for::<B::Source>;
        self.add(BlockType { of: B::Of::KIND_NAME, field, describe, compile });
    }
}
