//! What stands between `<<` and `>>`.

use crate::cursor::{Cursor, Result};
use crate::{Condition, Expr, Fault, Form, Kind, Operator, Value, Word};

const ASSIGNMENTS: [(&str, Operator); 5] = [
    ("+=", Operator::Add),
    ("-=", Operator::Subtract),
    ("*=", Operator::Multiply),
    ("/=", Operator::Divide),
    ("%=", Operator::Remainder),
];

pub(crate) enum Command {
    Statement(Kind),
    /// `if` or `once`.
    Open(Condition),
    /// `elseif` or `else`.
    Else(Condition),
    /// `endif`, `endonce` or `endenum`.
    End,
    Declare(Declaration),
    Enum(Word),
    Case(Word, Option<Expr>),
}

pub(crate) struct Declaration {
    pub name: Word,
    pub value: Expr,
    /// What follows `as`.
    pub type_name: Option<Word>,
}

impl Cursor<'_> {
    /// The word that the command which is next begins with.
    pub fn keyword(mut self) -> Option<String> {
        self.eat("<<").then(|| self.word().text)
    }

    pub fn command(&mut self) -> Result<Command> {
        self.expect("<<")?;
        let (before, word) = (*self, self.word());
        let command = match word.text.as_str() {
            "if" | "once" => {
                *self = before;
                Command::Open(self.condition()?.unwrap_or_default())
            }
            "elseif" => Command::Else(Condition::new(false, Some(self.expression()?))),
            "else" if self.sees("if") => return Err(self.expected("`elseif`, as one word")),
            "else" => Command::Else(Condition::default()),
            "endif" | "endonce" | "endenum" => Command::End,
            "declare" => Command::Declare(self.declaration()?),
            "enum" => Command::Enum(self.name("the enum's name")?),
            "case" => {
                let name = self.name("the case's name")?;
                Command::Case(name, self.eat("=").then(|| self.expression()).transpose()?)
            }
            "set" => Command::Statement(self.assignment()?),
            "call" if !self.has_field() => Command::Statement(Kind::Call(self.call()?)),
            "jump" => Command::Statement(Kind::Jump(self.destination()?)),
            "detour" => Command::Statement(Kind::Detour(self.destination()?)),
            "return" => Command::Statement(Kind::Return),
            "stop" if self.sees(">>") => Command::Statement(Kind::Stop),
            _ => {
                *self = before;
                Command::Statement(Kind::Command(self.command_text()?))
            }
        };
        self.expect(">>").map(|()| command)
    }

    /// Whether `name=` is next, as in a command for the game.
    fn has_field(mut self) -> bool {
        !self.word().text.is_empty() && self.eat("=")
    }

    fn declaration(&mut self) -> Result<Declaration> {
        self.expect("$")?;
        let name = self.name("a variable's name")?;
        if !self.eat("=") && !self.eat("to") {
            return Err(self.expected("`=` and its first value"));
        }
        let value = self.expression()?;
        let type_name = self.eat("as").then(|| self.name("a type")).transpose()?;
        Ok(Declaration { name, value, type_name })
    }

    fn assignment(&mut self) -> Result<Kind> {
        let target = self.operand(0)?;
        if !matches!(target.form, Form::Variable(_) | Form::Member(Some(_), _)) {
            let fix = "name a variable or a prop, as in $coins or player.hp";
            return Err(Fault::syntax(target.span, "this cannot be set", fix));
        }
        let operator = ASSIGNMENTS.into_iter().find(|(sign, _)| self.eat(sign));
        if operator.is_none() && !self.eat("=") && !self.eat("to") {
            return Err(self.expected("`to` or `=`"));
        }
        let mut value = self.expression()?;
        if let Some((_, operator)) = operator {
            let form = Form::Binary(target.clone().into(), operator, value.into());
            value = Expr::new(form, self.since(target.span.start));
        }
        Ok(Kind::Set(target, value))
    }

    fn call(&mut self) -> Result<Expr> {
        let call = self.expression()?;
        let fault = Fault::syntax(call.span, "this is no call", "write it like <<call name()>>");
        if matches!(call.form, Form::Call(..)) { Ok(call) } else { Err(fault) }
    }

    fn destination(&mut self) -> Result<Expr> {
        if self.sees("{") {
            return Ok(self.value()?.1);
        }
        let Word { text, span } = self.name("a node's title, or an expression in braces")?;
        Ok(Expr::new(Form::Literal(Value::Text(text)), span))
    }
}
