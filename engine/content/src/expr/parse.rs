//! Tokens to a tree, by precedence climbing.

use std::ops::Range;

use super::lex::{Fault, Token, syntax_error, tokens};
use crate::{Documents, Embedded, Loc, Name, Problem, Value};

/// How long an expression may be.
const MAX_EXPRESSION_BYTES: usize = 2048;
/// How deep its brackets, calls and operators may nest.
const MAX_EXPRESSION_DEPTH: usize = 128;

/// A part of an expression, and where it is written.
#[derive(Clone, Debug)]
pub struct Syntax {
    /// What it is.
    pub form: Form,
    /// The text that holds the whole expression.
    pub at: Loc,
    /// This part's bytes in that text.
    pub bytes: Range<usize>,
}

/// The forms that an expression takes.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Form {
    /// `3`, `'text'` or `true`.
    Literal(Value),
    /// `self`.
    Word(Name),
    /// `var.coins`.
    Member(Box<Syntax>, Name),
    /// `min(a, b)`.
    Call(Name, Vec<Syntax>),
    /// `-a`.
    Negative(Box<Syntax>),
    /// `not a`.
    Not(Box<Syntax>),
    /// `a + b`.
    Binary(Box<Syntax>, Operator, Box<Syntax>),
}

/// What can stand between two operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each is what its name says")]
pub enum Operator {
    Or,
    And,
    Equal,
    NotEqual,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

/// How tightly an operator holds its operands, from the loosest.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Grip {
    None,
    Or,
    And,
    Not,
    Comparison,
    Sum,
    Product,
    Sign,
}

fn operator(token: Token<'_>) -> Option<(Operator, Grip)> {
    let (Token::Word(text) | Token::Sign(text)) = token else { return None };
    Some(match text {
        "or" => (Operator::Or, Grip::Or),
        "and" => (Operator::And, Grip::And),
        "==" => (Operator::Equal, Grip::Comparison),
        "!=" => (Operator::NotEqual, Grip::Comparison),
        "<" => (Operator::Less, Grip::Comparison),
        "<=" => (Operator::AtMost, Grip::Comparison),
        ">" => (Operator::Greater, Grip::Comparison),
        ">=" => (Operator::AtLeast, Grip::Comparison),
        "+" => (Operator::Add, Grip::Sum),
        "-" => (Operator::Subtract, Grip::Sum),
        "*" => (Operator::Multiply, Grip::Product),
        "/" => (Operator::Divide, Grip::Product),
        "%" => (Operator::Remainder, Grip::Product),
        _ => return None,
    })
}

impl Syntax {
    /// Records a problem with this part of the expression.
    pub fn report(&self, documents: &mut Documents, problem: Problem) {
        documents.report_within(self.at, self.bytes.clone(), problem);
    }
}

/// Parses `source`, which is written at `at`, or reports why it is no expression.
pub fn parse(documents: &mut Documents, at: Loc, source: &str) -> Option<Syntax> {
    if let Some(Embedded::Expression(syntax)) = documents.embedded(at) {
        return Some(syntax.clone());
    }
    let parsed = if source.len() > MAX_EXPRESSION_BYTES {
        let message = format!("this is longer than the limit of {MAX_EXPRESSION_BYTES} bytes");
        Err((0..source.len(), too_much(message)))
    } else {
        tokens(source).and_then(|tokens| Parser { tokens, next: 0, depth: 0, at }.whole())
    };
    parsed.map_err(|(bytes, problem)| documents.report_within(at, bytes, problem)).ok()
}

fn too_much(message: String) -> Problem {
    Problem::error("limit.expression", message).fix("keep a part of it in a var")
}

struct Parser<'a> {
    tokens: Vec<(Range<usize>, Token<'a>)>,
    next: usize,
    depth: usize,
    at: Loc,
}

impl<'a> Parser<'a> {
    fn whole(&mut self) -> Result<Syntax, Fault> {
        let syntax = self.expression(Grip::None)?;
        self.expect(Token::End, "an operator")?;
        Ok(syntax)
    }

    /// An operand, and every operator after it that grips tighter than `outer`.
    fn expression(&mut self, outer: Grip) -> Result<Syntax, Fault> {
        let depth = self.depth;
        self.deepen()?;
        let start = self.here().start;
        let mut left = self.operand()?;
        while let Some((operator, grip)) = operator(self.peek()).filter(|(_, grip)| *grip > outer) {
            self.next += 1;
            self.deepen()?;
            let right = self.expression(grip)?;
            left = self.since(start, Form::Binary(left.into(), operator, right.into()));
        }
        self.depth = depth;
        Ok(left)
    }

    fn operand(&mut self) -> Result<Syntax, Fault> {
        let (start, token) = (self.here().start, self.peek());
        if operator(token).is_some() && token != Token::Sign("-") {
            return Err(self.expected("a value"));
        }
        self.next += 1;
        let form = match token {
            Token::Number(number) => Form::Literal(number.into()),
            Token::Text(text) => Form::Literal(Name::new(text).into()),
            Token::Word(word @ ("true" | "false")) => Form::Literal((word == "true").into()),
            Token::Word("not") => Form::Not(self.expression(Grip::Not)?.into()),
            Token::Word(name) if self.eat(Token::Sign("(")) => {
                Form::Call(name.into(), self.arguments()?)
            }
            Token::Word(word) => Form::Word(word.into()),
            Token::Sign("-") => Form::Negative(self.expression(Grip::Sign)?.into()),
            Token::Sign("(") => {
                let inner = self.expression(Grip::None)?;
                self.expect(Token::Sign(")"), "`)`")?;
                inner.form
            }
            Token::Sign(_) | Token::End => {
                self.next -= 1;
                return Err(self.expected("a value"));
            }
        };
        let mut operand = self.since(start, form);
        while self.eat(Token::Sign(".")) {
            let Token::Word(member) = self.peek() else { return Err(self.expected("a name")) };
            self.next += 1;
            operand = self.since(start, Form::Member(operand.into(), member.into()));
        }
        Ok(operand)
    }

    fn arguments(&mut self) -> Result<Vec<Syntax>, Fault> {
        let mut arguments = Vec::new();
        while !self.eat(Token::Sign(")")) {
            if !arguments.is_empty() {
                self.expect(Token::Sign(","), "`,` or `)`")?;
            }
            arguments.push(self.expression(Grip::None)?);
        }
        Ok(arguments)
    }

    fn deepen(&mut self) -> Result<(), Fault> {
        self.depth += 1;
        if self.depth <= MAX_EXPRESSION_DEPTH {
            return Ok(());
        }
        let message = format!("this nests deeper than the limit of {MAX_EXPRESSION_DEPTH}");
        Err((self.here(), too_much(message)))
    }

    fn since(&self, start: usize, form: Form) -> Syntax {
        Syntax { form, at: self.at, bytes: start..self.tokens[self.next - 1].0.end }
    }

    fn here(&self) -> Range<usize> {
        self.tokens[self.next].0.clone()
    }

    fn peek(&self) -> Token<'a> {
        self.tokens[self.next].1
    }

    fn eat(&mut self, token: Token<'_>) -> bool {
        let found = self.peek() == token;
        self.next += usize::from(found);
        found
    }

    fn expect(&mut self, token: Token<'_>, what: &str) -> Result<(), Fault> {
        if self.eat(token) { Ok(()) } else { Err(self.expected(what)) }
    }

    fn expected(&self, what: &str) -> Fault {
        let message = match self.peek() {
            Token::End => "this expression ends too soon",
            _ => "this does not belong here",
        };
        (self.here(), syntax_error(message, format!("expected {what}")))
    }
}
