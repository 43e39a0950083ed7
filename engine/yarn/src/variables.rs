//! Variables: those that are declared, those that are only used, and smart ones.

use std::collections::{BTreeMap, BTreeSet};

use crate::command::Declaration;
use crate::enums::{Enums, built_in, constant};
use crate::infer::{Inference, Known};
use crate::resolve::Resolver;
use crate::{Expr, Fault, Form, Host, Kind, Node, Statement, Type, Value, Word};

/// What an expression is for.
enum Use<'a> {
    /// Its value, which must be of this type if one is given.
    Read(&'a mut Expr, Option<Type>),
    /// To be put into a line or a command.
    Shown(&'a mut Expr),
    Set(&'a mut Expr, &'a mut Expr),
}

/// Checks and resolves every expression, and gives the variables that `host` lacks and the titles that are asked after.
pub(crate) fn check(
    nodes: &mut [Node],
    mut declarations: Vec<Declaration>,
    enums: &Enums,
    host: &Host,
    faults: &mut Vec<Fault>,
) -> (Vec<(Word, Value)>, Option<BTreeSet<String>>) {
    let (mut types, mut declared) = (Inference::new(enums, host), BTreeSet::new());
    declarations.retain(|Declaration { name, .. }| {
        let is_first = declared.insert(name.text.clone());
        if !is_first {
            let message = format!("${} is declared twice", name.text);
            faults.push(Fault::new(name.span, "yarn.variable", message, "keep only one"));
        }
        is_first
    });
    // A declaration says a variable's type, whatever the host keeps it as.
    for Declaration { name, .. } in &declarations {
        let slot = types.slot(None);
        types.variables.insert(name.text.clone(), (slot, name.span));
    }
    declarations.iter_mut().for_each(|declaration| infer_declaration(declaration, &mut types));
    for_each_use(nodes, &mut |used| match used {
        Use::Read(expression, wanted) => types.expect(expression, wanted),
        Use::Shown(expression) => types.expect(expression, None),
        Use::Set(target, value) => {
            let (wanted, found) = (types.infer(target), types.infer(value));
            types.join(wanted, found, value.span);
        }
    });
    types.finish();

    let is_stored = |it: &Declaration| match &it.value.form {
        Form::Member(root, _) => root.as_ref().is_none_or(|root| enums.named(root).is_some()),
        _ => constant(&it.value).is_some(),
    };
    let (stored, smart): (Vec<_>, Vec<_>) = declarations.into_iter().partition(is_stored);
    let mut resolver =
        Resolver::new(types, smart.iter().map(|it| (it.name.text.clone(), it.value.clone())));
    smart.iter().for_each(|it| resolver.check_smart(&it.name, host));
    for_each_use(nodes, &mut |used| match used {
        Use::Read(expression, _) => resolver.resolve(expression),
        Use::Shown(expression) => resolver.resolve_raw(expression),
        Use::Set(target, value) => {
            resolver.check_target(target);
            resolver.resolve(value);
        }
    });
    let mut firsts = BTreeMap::new();
    for Declaration { name, mut value, .. } in stored {
        resolver.resolve(&mut value);
        firsts.insert(name.text, constant(&value).unwrap_or(Value::Number(0.0)));
    }
    let mut types = resolver.types;
    smart.iter().for_each(|it| _ = types.variables.remove(&it.name.text));
    let variables = first_values(&mut types, firsts, host);
    faults.append(&mut types.faults);
    (variables, types.visited)
}

fn infer_declaration(
    Declaration { name, value, type_name }: &mut Declaration,
    types: &mut Inference<'_>,
) {
    let slot = types.variable(&name.text, name.span);
    if let Some(Word { text, span }) = type_name {
        let named = types.enums.by_name.get(text).copied().map(Known::Enum);
        let named = named.or(built_in(text).map(Known::Plain));
        if named.is_none() {
            let fix = "write number, string, bool or the name of an enum";
            let fault =
                Fault::new(*span, "yarn.variable", format!("there is no type \"{text}\""), fix);
            types.faults.push(fault);
        }
        let named = types.slot(named);
        types.join(slot, named, *span);
    }
    let found = types.infer(value);
    types.join(slot, found, value.span);
}

/// A variable that is not declared begins as zero, false, no text, or its enum's first case.
fn first_values(
    types: &mut Inference<'_>,
    mut declared: BTreeMap<String, Value>,
    host: &Host,
) -> Vec<(Word, Value)> {
    let mut variables = Vec::new();
    for (text, (slot, span)) in std::mem::take(&mut types.variables) {
        let fault = |message: &str, fix: String| Fault::new(span, "yarn.variable", message, fix);
        let first = match (declared.remove(&text), host.variables.get(&text), types.known(slot)) {
            (Some(own), Some(hosts), _) if own != *hosts => {
                let fault = fault(
                    "the game gives this another first value",
                    "remove one of the two".into(),
                );
                types.faults.push(Fault { is_warning: own.type_of() == hosts.type_of(), ..fault });
                continue;
            }
            (_, Some(_), _) => continue,
            (Some(own), ..) => own,
            (.., Some(Known::Plain(Type::Boolean))) => Value::Boolean(false),
            (.., Some(Known::Plain(Type::Text))) => Value::Text(String::new()),
            (.., Some(Known::Enum(index))) => types.enums.all[index].first(),
            (.., Some(_)) => Value::Number(0.0),
            (.., None) => {
                let fix = format!("declare it, as in <<declare ${text} = 0>>");
                types.faults.push(fault("nothing says what type this variable has", fix));
                Value::Number(0.0)
            }
        };
        variables.push((Word { text, span }, first));
    }
    variables
}

fn for_each_use(nodes: &mut [Node], visit: &mut impl FnMut(Use<'_>)) {
    fn test(test: &mut Option<Expr>, visit: &mut impl FnMut(Use<'_>)) {
        test.iter_mut().for_each(|test| visit(Use::Read(test, Some(Type::Boolean))));
    }
    for Node { when, filter, body, .. } in nodes {
        test(filter, visit);
        when.iter_mut().for_each(|when| test(&mut when.test, visit));
        Statement::walk_mut(body, &mut |statement| {
            for line in statement.lines_mut() {
                line.text.values.iter_mut().for_each(|(_, value)| visit(Use::Shown(value)));
                test(&mut line.condition.test, visit);
            }
            match &mut statement.kind {
                Kind::If(clauses) => {
                    clauses.iter_mut().for_each(|it| test(&mut it.condition.test, visit))
                }
                Kind::Set(target, value) => visit(Use::Set(target, value)),
                Kind::Call(call) => visit(Use::Read(call, None)),
                Kind::Command(text) => {
                    text.values.iter_mut().for_each(|(_, it)| visit(Use::Shown(it)))
                }
                Kind::Jump(title) | Kind::Detour(title) => {
                    visit(Use::Read(title, Some(Type::Text)))
                }
                _ => {}
            }
        });
    }
}
