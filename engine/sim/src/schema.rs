//! The whole JSON Schema of each kind of document: its own fields, every kit's
//! blocks, and every kit's actions and steps.

use schemars::transform::transform_subschemas;
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde_json::{Map, Value as Json, json};

use crate::document::{BlockType, DocumentType};
use crate::load::MANIFEST;
use crate::{DocumentKind, EventType, Kits, Registry};

/// Describes a type, adding the types that it names to the generator's definitions.
pub(crate) type Describe = fn(&mut SchemaGenerator) -> Schema;

/// One way to write the object that is defined as `of`.
struct Alternative {
    of: String,
    field: &'static str,
    shared: Describe,
    value: Describe,
}

impl Registry {
    /// Tells schemas that an `Of`, such as an action, may be an object with the fields of `Shared`
    /// and with `field`, which holds a `T`. [`Compiler::one_of`](crate::Compiler::one_of) reads such objects.
    pub fn alternative<Of: JsonSchema, Shared: JsonSchema, T: JsonSchema>(
        &mut self,
        field: &'static str,
    ) {
        let (shared, value) = (Shared::json_schema, SchemaGenerator::subschema_for::<T>);
        self.add(Alternative { of: Of::schema_name().into(), field, shared, value });
    }

    /// The first field of what the action or step `name` holds, unless it holds no object.
    pub fn first_field_of(&self, name: &str) -> Option<String> {
        let mut all = self.all::<Alternative>().iter().chain(self.unlisted());
        let describe = all.find(|entry| entry.item.field == name)?.item.value;
        let mut generator = SchemaGenerator::default();
        let mut rules = describe(&mut generator).to_value();
        if let Some((_, name)) = rules["$ref"].as_str().and_then(|path| path.rsplit_once('/')) {
            rules = generator.definitions().get(name)?.clone();
        }
        rules["properties"].as_object()?.keys().next().cloned()
    }
}

impl Kits {
    /// Each kind of document that a game of these kits can have, the Game first, with its schema.
    ///
    /// A field that a kit adds has that kit's id as its `x-kit`.
    pub fn schemas(&self) -> Vec<(DocumentKind, Json)> {
        let registry = self.registry();
        let others = registry.all::<DocumentType>().iter().map(|entry| &entry.item);
        let kinds = [MANIFEST].into_iter().chain(others.map(|kind| (kind.kind, kind.describe)));
        let events: Json = registry.all::<EventType>().iter().map(|event| event.name).collect();
        let for_editors = |(kind, describe)| {
            let mut schema = whole(&registry, kind, describe);
            tighten(&mut schema, &events);
            (kind, schema.to_value())
        };
        let mut schemas: Vec<_> = kinds.map(for_editors).collect();
        let choices = self.0.iter().filter(|offer| !offer.always).map(|offer| offer.id);
        schemas[0].1["properties"]["kits"]["items"] = json!({ "enum": Json::from_iter(choices) });
        schemas
    }
}

/// The schema of `kind`, with all that the kits of `registry` add to it.
pub(crate) fn whole(registry: &Registry, kind: DocumentKind, describe: Describe) -> Schema {
    let generator = &mut SchemaGenerator::default();
    let own = describe(generator).to_value();

    let mut fields = envelope(kind);
    fields.extend(fields_of(&own));
    for block in registry.all::<BlockType>().iter().filter(|block| block.item.of == kind.name) {
        fields.insert(block.item.field.into(), from_kit(block.item.describe, block.kit, generator));
    }
    let mut required = vec![json!("kind"), json!("id")];
    required.extend(own["required"].as_array().into_iter().flatten().cloned());
    fill_alternatives(registry, generator);

    schemars::json_schema!({
        "$schema": generator.settings().meta_schema,
        "title": kind.name,
        "description": own["description"].as_str().unwrap_or_default(),
        "type": "object",
        "properties": fields,
        "required": required,
        "$defs": generator.definitions(),
    })
}

/// The fields that every document has.
fn envelope(kind: DocumentKind) -> Map<String, Json> {
    let DocumentKind { name, prefix, .. } = kind;
    let text = |description: &str| json!({ "description": description, "type": "string" });
    let id = json!({
        "description": format!("Its name in other documents and in saves, beginning \"{prefix}\"."),
        "type": "string",
        "pattern": kind.id_pattern(),
    });
    let fields = [
        ("$schema", text("Where an editor finds this schema.")),
        ("kind", json!({ "description": "What this file is.", "const": name })),
        ("id", id),
        ("about", text("A note for people.")),
    ];
    fields.into_iter().map(|(field, rules)| (field.into(), rules)).collect()
}

fn fields_of(object: &Json) -> Map<String, Json> {
    object["properties"].as_object().cloned().unwrap_or_default()
}

fn from_kit(describe: Describe, kit: &str, generator: &mut SchemaGenerator) -> Json {
    let mut schema = describe(generator);
    schema.insert("x-kit".into(), kit.into());
    schema.to_value()
}

/// Fills in each definition that kits give alternatives for. Those may name more such definitions.
fn fill_alternatives(registry: &Registry, generator: &mut SchemaGenerator) {
    let all = registry.all::<Alternative>();
    let is_open = |generator: &SchemaGenerator, name: &str| {
        generator.definitions().get(name).is_some_and(|rules| rules.get("oneOf").is_none())
    };
    while let Some(first) = all.iter().find(|entry| is_open(generator, &entry.item.of)) {
        let mut object = (first.item.shared)(generator);
        object.remove("additionalProperties");
        let mut object = object.to_value();
        let mut one_of = Vec::new();
        for entry in all.iter().filter(|entry| entry.item.of == first.item.of) {
            object["properties"][entry.item.field] =
                from_kit(entry.item.value, entry.kit, generator);
            one_of.push(json!({ "required": [entry.item.field] }));
        }
        object["oneOf"] = one_of.into();
        let definition = &mut generator.definitions_mut()[&first.item.of];
        object["description"] = definition["description"].as_str().unwrap_or_default().into();
        *definition = object;
    }
}

/// Refuses unknown fields, as the loader does, and offers the kits' `events` for each `on`.
fn tighten(schema: &mut Schema, events: &Json) {
    if let Some(fields) = schema.get_mut("properties") {
        if let Some(on) = fields.get_mut("on").and_then(Json::as_object_mut) {
            on.insert("examples".into(), events.clone());
        }
        schema.ensure_object().entry("additionalProperties").or_insert(false.into());
    }
    transform_subschemas(&mut |inner: &mut Schema| tighten(inner, events), schema);
}
