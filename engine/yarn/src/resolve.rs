//! Replaces each case of an enum, and each smart variable, by what it means.

use std::collections::BTreeMap;

use crate::expression::MAX_DEPTH;
use crate::infer::{Inference, Known};
use crate::{Expr, Fault, Form, Host, Span, Value, Word};

/// How many parts smart variables may add to one expression, and to all of them.
const MAX_ADDED: usize = 4096;
const MAX_ADDED_IN_ALL: usize = 1 << 20;

pub(crate) struct Resolver<'a> {
    pub types: Inference<'a>,
    smart: BTreeMap<String, Expr>,
    /// The smart variables that are being written out, each within the one before.
    within: Vec<String>,
    added: usize,
    added_in_all: usize,
}

impl<'a> Resolver<'a> {
    pub fn new(types: Inference<'a>, smart: impl Iterator<Item = (String, Expr)>) -> Self {
        Self { types, smart: smart.collect(), within: Vec::new(), added: 0, added_in_all: 0 }
    }

    /// Finds what is wrong with a smart variable, even one that nothing reads.
    pub fn check_smart(&mut self, Word { text, span }: &Word, host: &Host) {
        if host.variables.contains_key(text) {
            self.report(*span, "the game has a var of this name", "rename one");
        }
        let mut read = Expr::new(Form::Variable(text.clone()), *span);
        self.types.infer(&mut read);
        self.resolve(&mut read);
    }

    pub fn check_target(&mut self, target: &mut Expr) {
        match &target.form {
            Form::Variable(name) if self.smart.contains_key(name) => {
                self.report(
                    target.span,
                    "a smart variable cannot be set",
                    "set what it is made of",
                );
            }
            _ => self.resolve(target),
        }
    }

    pub fn resolve(&mut self, expression: &mut Expr) {
        (self.added, self.within) = (0, Vec::new());
        if let Err(fault) = self.write_out(expression, 0) {
            self.types.faults.push(fault);
        }
    }

    /// As [`resolve`](Self::resolve), where a case stands for its raw value.
    pub fn resolve_raw(&mut self, expression: &mut Expr) {
        self.resolve(expression);
        self.make_raw(expression);
    }

    fn write_out(&mut self, expression: &mut Expr, depth: usize) -> Result<(), Fault> {
        let (span, enums) = (expression.span, self.types.enums);
        let is_added = usize::from(!self.within.is_empty());
        (self.added, self.added_in_all) = (self.added + is_added, self.added_in_all + is_added);
        if is_added > 0
            && (depth > MAX_DEPTH || self.added > MAX_ADDED || self.added_in_all > MAX_ADDED_IN_ALL)
        {
            let message = "written out, the smart variables here are past the limit";
            return Err(Fault::new(
                span,
                "limit.expression",
                message,
                "keep a part in a plain variable",
            ));
        }
        let known = self.types.known(expression.slot);
        expression.gives = match known {
            Some(Known::Plain(kind)) => Some(kind),
            Some(Known::Enum(index)) => Some(enums.all[index].first().type_of()),
            _ => None,
        };
        match &expression.form {
            Form::Variable(name) if self.within.contains(name) => {
                let message = format!("${name} is made of itself");
                return Err(Fault::new(span, "yarn.variable", message, "break the loop"));
            }
            Form::Variable(name) => {
                let Some(mut meaning) = self.smart.get(name).cloned() else { return Ok(()) };
                self.within.push(name.clone());
                self.write_out(&mut meaning, depth + 1)?;
                self.within.pop();
                expression.form = meaning.form;
            }
            Form::Member(root, case)
                if root.as_ref().is_none_or(|it| enums.named(it).is_some()) =>
            {
                let of = |index: usize| enums.all[index].values.get(&case.text).cloned();
                let value = if let Some(Known::Enum(index)) = known { of(index) } else { None };
                expression.form = Form::Literal(value.unwrap_or(Value::Number(0.0)));
            }
            Form::Member(Some(root), _) if matches!(root.form, Form::Word(_)) => {}
            form => {
                let is_call = matches!(form, Form::Call(..));
                for operand in expression.operands() {
                    self.write_out(operand, depth + 1)?;
                    if is_call {
                        self.make_raw(operand);
                    }
                }
            }
        }
        Ok(())
    }

    fn make_raw(&mut self, expression: &mut Expr) {
        let enums = self.types.enums;
        if let Some(Known::Enum(index)) = self.types.known(expression.slot)
            && enums.all[index].is_counted
        {
            let form = Form::Ordinal(expression.clone().into(), enums.all[index].names.clone());
            (expression.form, expression.gives) = (form, Some(enums.all[index].raw_type()));
        }
    }

    fn report(&mut self, span: Span, message: &str, fix: &str) {
        self.types.faults.push(Fault::new(span, "yarn.variable", message, fix));
    }
}
