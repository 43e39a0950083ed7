//! Enums, and the values that stand for their cases.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use crate::{Expr, Fault, Form, Span, Type, Value, Word};

const MAX_CASES: usize = 1024;

pub(crate) struct EnumSource {
    pub name: Word,
    pub cases: Vec<(Word, Option<Expr>)>,
}

pub(crate) struct Enum {
    pub name: String,
    /// Its cases, in written order.
    pub names: Rc<[String]>,
    /// What each case is kept as: its raw value, or else its name, which outlasts a new case before it.
    pub values: BTreeMap<String, Value>,
    /// Whether it has no raw values, so that its cases stand for 0, 1, 2 and so on.
    pub is_counted: bool,
}

impl Enum {
    pub fn first(&self) -> Value {
        let first = self.names.first().and_then(|name| self.values.get(name));
        first.cloned().unwrap_or(Value::Number(0.0))
    }

    /// The type that a function is given for one of its cases.
    pub fn raw_type(&self) -> Type {
        if self.is_counted { Type::Number } else { self.first().type_of() }
    }
}

#[derive(Default)]
pub(crate) struct Enums {
    pub all: Vec<Enum>,
    pub by_name: BTreeMap<String, usize>,
    /// The enums that have each case.
    pub by_case: BTreeMap<String, Vec<usize>>,
}

impl Enums {
    pub fn check(sources: Vec<EnumSource>, faults: &mut Vec<Fault>) -> Self {
        let mut enums = Self::default();
        let mut report = |span: Span, message: &str, fix: &str| {
            faults.push(Fault::new(span, "yarn.enum", message, fix));
        };
        for EnumSource { name, cases } in sources {
            let index = enums.all.len();
            if built_in(&name.text).is_some()
                || *enums.by_name.entry(name.text.clone()).or_insert(index) != index
            {
                report(name.span, "there is a type of this name already", "rename it");
                continue;
            } else if !(1..=MAX_CASES).contains(&cases.len()) {
                let fix = format!("give it from 1 to {MAX_CASES}, such as <<case Apple>>");
                report(name.span, "this enum has no cases, or too many", &fix);
            }
            let is_counted = cases.iter().all(|(_, raw)| raw.is_none());
            let (mut values, mut raws, mut kind) = (BTreeMap::new(), BTreeSet::new(), None);
            for (case, raw) in &cases {
                let value =
                    raw.as_ref().and_then(constant).filter(|it| it.type_of() != Type::Boolean);
                match (raw, &value) {
                    _ if values.contains_key(&case.text) => {
                        report(case.span, "this enum has this case already", "remove one");
                    }
                    (None, _) if is_counted => {}
                    (None, _) => {
                        report(case.span, "other cases have raw values", "give this one too")
                    }
                    (Some(raw), None) => {
                        report(
                            raw.span,
                            "this is no raw value",
                            "write a number, or text in quotes",
                        );
                    }
                    (Some(raw), Some(value))
                        if *kind.get_or_insert(value.type_of()) != value.type_of() =>
                    {
                        report(
                            raw.span,
                            "other cases have another type",
                            "use only numbers, or only text",
                        );
                    }
                    (Some(raw), Some(value)) if !raws.insert(format!("{value:?}")) => {
                        report(raw.span, "another case has this raw value", "change one");
                    }
                    _ => {}
                }
                let value = value.unwrap_or_else(|| Value::Text(case.text.clone()));
                if values.insert(case.text.clone(), value).is_none() {
                    enums.by_case.entry(case.text.clone()).or_default().push(index);
                }
            }
            let names = cases.into_iter().take(MAX_CASES).map(|(case, _)| case.text).collect();
            enums.all.push(Enum { name: name.text, names, values, is_counted });
        }
        enums
    }

    /// The enum that `root` names, as in `Food.Apple`.
    pub fn named(&self, root: &Expr) -> Option<usize> {
        if let Form::Word(name) = &root.form { self.by_name.get(name).copied() } else { None }
    }
}

/// The value of a literal, or of a number with a sign.
pub(crate) fn constant(expression: &Expr) -> Option<Value> {
    match &expression.form {
        Form::Literal(value) => Some(value.clone()),
        Form::Negative(inner) => match inner.form {
            Form::Literal(Value::Number(number)) => Some(Value::Number(0.0 - number)),
            _ => None,
        },
        _ => None,
    }
}

/// The type that `as` names, unless that is an enum.
pub(crate) fn built_in(name: &str) -> Option<Type> {
    match name {
        "number" | "Number" => Some(Type::Number),
        "bool" | "Bool" => Some(Type::Boolean),
        "string" | "String" => Some(Type::Text),
        _ => None,
    }
}
