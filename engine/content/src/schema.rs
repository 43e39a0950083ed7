//! Checks a tree against the schema of its Rust type, and leaves a hole wherever it fails.
//!
//! It knows the keywords that `schemars` derives. An object that lists its properties is closed.

use schemars::Schema;
use serde_json::{Map, Value as Rules};

use crate::documents::Json;
use crate::{Documents, Loc, Located, Name, Problem};

pub(crate) fn check(documents: &mut Documents, at: Loc, schema: &Schema, others: &[&str]) {
    Checker { documents, root: schema.as_value() }.value(at, schema.as_value(), others);
}

struct Checker<'a> {
    documents: &'a mut Documents,
    root: &'a Rules,
}

impl<'a> Checker<'a> {
    fn value(&mut self, at: Loc, rules: &'a Rules, others: &[&str]) {
        if self.documents.is_faulty(at) {
            return;
        }
        let json = self.documents.json(at).clone();
        let mut choices = Vec::new();
        self.choices(rules, &mut choices);
        let fitting: Vec<_> =
            choices.iter().copied().filter(|rules| admits(rules, &json)).collect();
        let Some(&chosen) = fitting.first() else {
            return self.refuse(at, mismatch(&choices, &json));
        };
        match json {
            Json::Text(text) => self.text(at, &text, &fitting),
            Json::Number(number) => self.number(at, number, &[chosen, rules]),
            Json::List(items) => self.list(at, &items, chosen),
            Json::Object(fields) => self.object(at, &fields, chosen, others),
            _ => {}
        }
    }

    /// Every plain alternative that `rules` allows, through references and unions.
    fn choices(&self, rules: &'a Rules, found: &mut Vec<&'a Rules>) {
        let reference = rules["$ref"].as_str().and_then(|path| path.strip_prefix('#'));
        if let Some(target) = reference.and_then(|pointer| self.root.pointer(pointer)) {
            self.choices(target, found);
        } else if let Some(union) = rules["anyOf"].as_array().or(rules["oneOf"].as_array()) {
            union.iter().for_each(|rules| self.choices(rules, found));
        } else {
            found.push(rules);
        }
    }

    fn text(&mut self, at: Loc, text: &str, choices: &[&Rules]) {
        let is_free = |rules: &&Rules| rules["enum"].is_null() && rules["const"].is_null();
        let words =
            || choices.iter().flat_map(|rules| texts(&rules["enum"]).chain(texts(&rules["const"])));
        if !choices.iter().any(is_free) && words().all(|word| word != text) {
            let problem =
                Problem::error("value.unknown", format!("\"{text}\" is not allowed here"));
            self.refuse(at, self.documents.suggest(problem, text, words()));
        }
    }

    fn number(&mut self, at: Loc, number: f64, rules: &[&Rules]) {
        let bound = |keyword| rules.iter().find_map(|rules| rules[keyword].as_f64());
        let (message, fix) = match (bound("minimum"), bound("maximum")) {
            (Some(0.0), _) if number < 0.0 => ("this cannot be negative".into(), "use 0 or more"),
            (Some(least), _) if number < least => {
                (format!("this is below the limit of {least}"), "use a larger number")
            }
            (_, Some(most)) if number > most => {
                (format!("this is above the limit of {most}"), "use a smaller number")
            }
            _ => return,
        };
        self.refuse(at, Problem::error("value.range", message).fix(fix));
    }

    fn list(&mut self, at: Loc, items: &[Loc], rules: &'a Rules) {
        let count = items.len() as u64;
        let least = rules["minItems"].as_u64().unwrap_or(0);
        let most = rules["maxItems"].as_u64().unwrap_or(u64::MAX);
        if !(least..=most).contains(&count) {
            let (wanted, bound) = match count < least {
                _ if least == most => (least, "exactly"),
                true => (least, "at least"),
                false => (most, "at most"),
            };
            let problem = Problem::error("value.length", format!("this list has {count} items"));
            return self.refuse(at, problem.fix(format!("give {bound} {wanted}")));
        }
        for (index, &item) in items.iter().enumerate() {
            self.value(item, rules["prefixItems"].get(index).unwrap_or(&rules["items"]), &[]);
        }
    }

    fn object(
        &mut self,
        at: Loc,
        fields: &[(Located<Name>, Loc)],
        rules: &'a Rules,
        others: &[&str],
    ) {
        if let Some(most) = rules["maxProperties"].as_u64().filter(|&it| fields.len() as u64 > it) {
            let problem =
                Problem::error("value.length", format!("this has {} names", fields.len()));
            return self.refuse(at, problem.fix(format!("give at most {most}")));
        }
        let properties = rules["properties"].as_object();
        let rest = &rules["additionalProperties"];
        let is_open = rest.is_object() || *rest == true || rules["type"].is_null();
        let is_given = |name: &str| fields.iter().any(|(key, _)| key.as_str() == name);

        let mut meant = Vec::new();
        for (key, value) in fields.iter().filter(|(key, _)| !others.contains(&key.as_str())) {
            match properties.and_then(|properties| properties.get(key.as_str())) {
                Some(rules) => self.value(*value, rules, &[]),
                None if is_open => self.value(*value, rest, &[]),
                None => {
                    let names = properties.into_iter().flat_map(Map::keys).map(String::as_str);
                    let message = format!("there is no field \"{}\" here", key.value);
                    let names = names.chain(others.iter().copied());
                    let problem = Problem::error("field.unknown", message);
                    let problem = self.documents.suggest(problem, key, names).fix("remove it");
                    meant.extend(problem.correction.as_deref().map(|[_, meant]| meant.clone()));
                    self.documents.report(key.at, problem);
                    self.documents.replace(*value, Json::Gone);
                }
            }
        }

        // A misspelt field is one fault: it is not also missing.
        let is_misspelt = |name: &str| meant.iter().any(|meant| meant == name);
        for name in properties.into_iter().flat_map(Map::keys).filter(|name| !is_given(name)) {
            if is_misspelt(name) {
                self.documents.add_hole(at, name);
            } else if texts(&rules["required"]).any(|required| required == name) {
                let problem = Problem::error("field.missing", format!("\"{name}\" is missing"));
                self.documents.report(at, problem.fix(format!("add \"{name}\"")));
                self.documents.add_hole(at, name);
            }
        }
    }

    fn refuse(&mut self, at: Loc, problem: Problem) {
        self.documents.report(at, problem);
        self.documents.replace(at, Json::Hole);
    }
}

/// A keyword's one string, or each of its list of them.
fn texts(keyword: &Rules) -> impl Iterator<Item = &str> {
    let list = keyword.as_array().map_or(std::slice::from_ref(keyword), Vec::as_slice);
    list.iter().filter_map(Rules::as_str)
}

fn type_of(json: &Json) -> &'static str {
    match json {
        Json::Boolean(_) => "boolean",
        Json::Number(_) => "number",
        Json::Text(_) => "string",
        Json::List(_) => "array",
        Json::Object(_) => "object",
        Json::Null | Json::Hole | Json::Gone => "null",
    }
}

fn admits(rules: &Rules, json: &Json) -> bool {
    let is_whole = matches!(json, Json::Number(number) if number.fract() == 0.0);
    let fits = |name| name == type_of(json) || (name == "integer" && is_whole);
    rules["type"].is_null() || texts(&rules["type"]).any(fits)
}

fn mismatch(choices: &[&Rules], json: &Json) -> Problem {
    let in_words = |name| match name {
        "boolean" => "true or false",
        "number" => "a number",
        "integer" => "a whole number",
        "string" => "text",
        "array" => "a list",
        "object" => "an object",
        _ => "null",
    };
    let types = choices.iter().flat_map(|rules| texts(&rules["type"]));
    let mut wanted: Vec<_> = types.filter(|&name| name != "null").map(in_words).collect();
    wanted.dedup();
    let wanted = wanted.join(" or ");
    let message = format!("expected {wanted}, found {}", in_words(type_of(json)));
    let problem = Problem::error("type.mismatch", message);
    match json {
        Json::Text(text) if text.parse::<f64>().is_ok() || text.parse::<bool>().is_ok() => {
            problem.fix("remove the quotes")
        }
        _ => problem.fix(format!("write {wanted} here")),
    }
}
