//! Expressions, by precedence climbing.

use crate::cursor::{Cursor, Result};
use crate::{Expr, Fault, Form, Operator, Value};

/// How deep brackets, calls and operators may nest.
pub(crate) const MAX_DEPTH: usize = 128;

/// Each operator's spellings and how tightly it grips. Longer signs come before those they begin with.
const OPERATORS: [(&[&str], Operator, u8); 14] = [
    (&["&&", "and"], Operator::And, 1),
    (&["||", "or"], Operator::Or, 1),
    (&["^", "xor"], Operator::Xor, 1),
    (&["==", "is", "eq"], Operator::Equal, 2),
    (&["!=", "neq"], Operator::NotEqual, 2),
    (&["<=", "lte"], Operator::AtMost, 3),
    (&[">=", "gte"], Operator::AtLeast, 3),
    (&["<", "lt"], Operator::Less, 3),
    (&[">", "gt"], Operator::Greater, 3),
    (&["+"], Operator::Add, 4),
    (&["-"], Operator::Subtract, 4),
    (&["*"], Operator::Multiply, 5),
    (&["/"], Operator::Divide, 5),
    (&["%"], Operator::Remainder, 5),
];

impl Cursor<'_> {
    pub fn expression(&mut self) -> Result<Expr> {
        let expression = self.operation(0, 0)?;
        if self.sees("=") {
            return Err(self.expected("`==`, which compares"));
        }
        Ok(expression)
    }

    /// An operand, and every operator after it that grips tighter than `outer`.
    fn operation(&mut self, outer: u8, depth: usize) -> Result<Expr> {
        let start = self.skip_spaces();
        let mut left = self.operand(depth)?;
        while let Some((operator, grip)) = self.operator(outer) {
            let right = self.operation(grip, self.deepen(depth.max(left.height))?)?;
            left = Expr::new(Form::Binary(left.into(), operator, right.into()), self.since(start));
        }
        Ok(left)
    }

    fn operator(&mut self, outer: u8) -> Option<(Operator, u8)> {
        let mut ahead = Some(*self).filter(|it| !it.sees(">>") && !it.sees("//"))?;
        let mut all = OPERATORS.into_iter();
        let (_, operator, grip) = all.find(|(signs, ..)| signs.iter().any(|it| ahead.eat(it)))?;
        (grip > outer).then(|| *self = ahead).map(|()| (operator, grip))
    }

    pub fn operand(&mut self, depth: usize) -> Result<Expr> {
        let (start, depth) = (self.skip_spaces(), self.deepen(depth)?);
        let form = if self.eat("-") {
            Form::Negative(self.operand(depth)?.into())
        } else if self.eat("!") || self.eat("not") {
            Form::Not(self.operand(depth)?.into())
        } else if self.eat("(") {
            let inner = self.operation(0, depth)?;
            self.expect(")").map(|()| inner.form)?
        } else if self.eat("$") {
            Form::Variable(self.name("a variable's name")?.text)
        } else if self.rest().trim_start_matches('.').starts_with(|it: char| it.is_ascii_digit()) {
            self.number()?
        } else if self.eat(".") {
            Form::Member(None, self.name("a case of an enum")?)
        } else if self.sees("\"") || self.sees("'") {
            self.string()?
        } else {
            self.named(depth)?
        };
        let mut operand = Expr::new(form, self.since(start));
        while self.rest().starts_with('.') && self.eat(".") {
            self.deepen(operand.height)?;
            let member = Form::Member(Some(operand.into()), self.name("a name")?);
            operand = Expr::new(member, self.since(start));
        }
        Ok(operand)
    }

    fn named(&mut self, depth: usize) -> Result<Form> {
        let name = self.name("a value")?;
        if !self.eat("(") {
            return Ok(match name.text.as_str() {
                word @ ("true" | "false") => Form::Literal(Value::Boolean(word == "true")),
                _ => Form::Word(name.text),
            });
        }
        let mut arguments = Vec::new();
        while !self.eat(")") {
            if !arguments.is_empty() && !self.eat(",") {
                return Err(self.expected("`,` or `)`"));
            }
            arguments.push(self.operation(0, depth)?);
        }
        Ok(Form::Call(name.text, arguments))
    }

    fn number(&mut self) -> Result<Form> {
        let digits = self.take_while(|it| it.is_ascii_digit() || it == '.');
        let number = digits.text.parse().ok().filter(|number: &f64| number.is_finite());
        let fault = || Fault::syntax(digits.span, "this is no number", "write it like 12 or 0.5");
        number.map(|number| Form::Literal(Value::Number(number))).ok_or_else(fault)
    }

    fn string(&mut self) -> Result<Form> {
        let (start, quote, mut text) = (self.at, self.take(), String::new());
        loop {
            match self.take() {
                None => {
                    let fix = "close it with a straight quote";
                    return Err(Fault::syntax(self.since(start), "this text never ends", fix));
                }
                end if end == quote => return Ok(Form::Literal(Value::Text(text))),
                Some('\\') if self.rest().starts_with(['"', '\'', '\\']) => {
                    text.extend(self.take())
                }
                letter => text.extend(letter),
            }
        }
    }

    fn deepen(&self, depth: usize) -> Result<usize> {
        let message = || format!("this nests deeper than the limit of {MAX_DEPTH}");
        let fix = "keep a part of it in a variable";
        let fault = || Fault::new(self.remainder(), "limit.expression", message(), fix);
        Some(depth + 1).filter(|&depth| depth <= MAX_DEPTH).ok_or_else(fault)
    }
}
