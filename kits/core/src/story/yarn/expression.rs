//! Yarn's expressions as ours.

use gw_sim::{Embedded, Form, Imported, Name, Operator, Problem, Shape, Syntax, Value};
use gw_yarn::{Expr, Form as Yarn, LIBRARY, Span, Type};

use super::ReadThrough;
use super::writer::Writer;

/// The functions of Yarn's that are ours too.
const SHARED: [&str; 3] = ["min", "max", "floor"];

pub(super) fn value(value: &gw_yarn::Value) -> Value {
    match value {
        gw_yarn::Value::Number(number) => Value::Number(*number),
        gw_yarn::Value::Boolean(boolean) => Value::Boolean(*boolean),
        gw_yarn::Value::Text(text) => Value::Text(text.as_str().into()),
    }
}

impl Writer<'_> {
    /// `expression` as the value of a field.
    pub fn code(&mut self, expression: &Expr) -> Imported {
        let syntax = self.syntax(expression);
        self.embed(expression.span, syntax)
    }

    pub fn embed(&self, span: Span, syntax: Syntax) -> Imported {
        self.at(span, Shape::Code(Embedded::Expression(syntax)))
    }

    /// What holds when all of `tests` do, if there are any.
    pub fn all_of(&mut self, tests: &[&Expr]) -> Option<Imported> {
        let (span, tests) = (tests.first()?.span, tests.iter().map(|it| self.syntax(it)).collect());
        Some(self.embed(span, self.intrinsic(span, "all", tests)))
    }

    /// `expression` as Yarn shows it in a line.
    pub fn shown(&mut self, expression: &Expr) -> Syntax {
        let syntax = self.syntax(expression);
        self.intrinsic(expression.span, "string", vec![syntax])
    }

    /// A call of one of the [`library`](super::library)'s functions.
    pub fn intrinsic(&self, span: Span, name: &str, arguments: Vec<Syntax>) -> Syntax {
        self.form(span, Form::Call(Name::new(&format!("yarn.{name}")), arguments))
    }

    pub fn literal(&self, span: Span, text: &str) -> Syntax {
        self.form(span, Form::Literal(Value::Text(text.into())))
    }

    fn form(&self, span: Span, form: Form) -> Syntax {
        Syntax { form, at: self.files[span.file].0, bytes: span.bytes() }
    }

    pub fn syntax(&mut self, expression: &Expr) -> Syntax {
        let span = expression.span;
        let form = match &expression.form {
            Yarn::Literal(literal) => Form::Literal(value(literal)),
            Yarn::Variable(name) => {
                Form::Member(self.form(span, Form::Word("var".into())).into(), name.as_str().into())
            }
            Yarn::Word(word) | Yarn::Member(None, gw_yarn::Word { text: word, .. }) => {
                Form::Word(word.as_str().into())
            }
            Yarn::Member(Some(root), name) => {
                Form::Member(self.syntax(root).into(), name.text.as_str().into())
            }
            Yarn::Negative(operand) => Form::Negative(self.syntax(operand).into()),
            Yarn::Not(operand) => Form::Not(self.syntax(operand).into()),
            Yarn::Binary(left, gw_yarn::Operator::Add, right)
                if expression.gives != Some(Type::Number) =>
            {
                let operands = vec![self.syntax(left), self.syntax(right)];
                return self.intrinsic(span, "add", operands);
            }
            Yarn::Binary(left, written, right) => Form::Binary(
                self.syntax(left).into(),
                operator(*written),
                self.syntax(right).into(),
            ),
            Yarn::Ordinal(case, names) => {
                let operands = vec![self.syntax(case), self.literal(span, &names.join(" "))];
                return self.intrinsic(span, "ordinal", operands);
            }
            Yarn::Call(name, arguments) => return self.call(expression, name, arguments),
        };
        self.form(span, form)
    }

    fn call(&mut self, whole: &Expr, name: &str, arguments: &[Expr]) -> Syntax {
        let span = whole.span;
        if let ("visited" | "visited_count" | "has_any_content", [title]) = (name, arguments)
            && let Some(written) = title.as_text().filter(|it| !self.titles.contains_key(it))
        {
            let problem = self.unknown_node(written).into_warning();
            self.report(title.span, problem);
        }
        let arguments = arguments.iter().map(|argument| self.syntax(argument)).collect();
        let is_yarns = LIBRARY.iter().any(|(known, ..)| *known == name);
        if is_yarns && !SHARED.contains(&name) {
            self.intrinsic(span, name, arguments)
        } else if is_yarns
            || self.host.functions.contains(name)
            || self.read_through != Some(ReadThrough::Alone)
        {
            self.form(span, Form::Call(name.into(), arguments))
        } else {
            let message = format!("only a game can give {name}(), so here it has no value");
            self.report(
                span,
                Problem::warning("function.unknown", message).fix("name the game to `gw talk`"),
            );
            let like = match whole.gives {
                Some(Type::Number) => Value::Number(0.0),
                Some(Type::Boolean) => Value::Boolean(false),
                _ => Value::Text("".into()),
            };
            self.intrinsic(span, "nothing", vec![self.form(span, Form::Literal(like))])
        }
    }

    /// A condition that works `call` out, and holds.
    pub fn effect(&mut self, call: &Expr) -> Imported {
        let syntax = self.syntax(call);
        self.embed(call.span, self.intrinsic(call.span, "call", vec![syntax]))
    }
}

fn operator(written: gw_yarn::Operator) -> Operator {
    use gw_yarn::Operator as Yarn;
    match written {
        Yarn::And => Operator::And,
        Yarn::Or => Operator::Or,
        Yarn::Equal => Operator::Equal,
        Yarn::NotEqual | Yarn::Xor => Operator::NotEqual,
        Yarn::Less => Operator::Less,
        Yarn::AtMost => Operator::AtMost,
        Yarn::Greater => Operator::Greater,
        Yarn::AtLeast => Operator::AtLeast,
        Yarn::Add => Operator::Add,
        Yarn::Subtract => Operator::Subtract,
        Yarn::Multiply => Operator::Multiply,
        Yarn::Divide => Operator::Divide,
        Yarn::Remainder => Operator::Remainder,
    }
}
