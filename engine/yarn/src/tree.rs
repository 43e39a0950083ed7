//! A script, as it is written.

use crate::Span;

/// A name or a header's value.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Word {
    /// What is written.
    pub text: String,
    /// Where.
    pub span: Span,
}

/// All from a `title` to its `===`.
#[derive(Debug)]
#[non_exhaustive]
pub struct Node {
    /// Its title, which the nodes of a group share.
    pub title: Word,
    /// What tells it from the others of its group, if it is in one.
    pub member: Option<String>,
    /// Its headers but `title` and `when`.
    pub headers: Vec<(Word, Word)>,
    /// Its `when` headers, which must all hold.
    pub when: Vec<Condition>,
    /// Its `where` header, if that has a `$` in it and so is in Yarn.
    pub filter: Option<Expr>,
    /// What it says and does.
    pub body: Vec<Statement>,
}

impl Node {
    /// The value of its header `key`.
    pub fn header(&self, key: &str) -> Option<&Word> {
        self.headers.iter().find(|(known, _)| known.text == key).map(|(_, value)| value)
    }
}

/// One thing that a node says or does.
#[derive(Debug)]
#[non_exhaustive]
pub struct Statement {
    /// Its name within its node.
    pub id: String,
    /// Where it begins, as far as the end of that line.
    pub span: Span,
    /// What it is.
    pub kind: Kind,
}

/// The kinds of statement.
#[derive(Debug)]
pub enum Kind {
    /// A line.
    Line(Line),
    /// Lines that begin with `->`, among which the player chooses.
    Options(Vec<Item>),
    /// Lines that begin with `=>`, among which saliency chooses.
    Group(Vec<Item>),
    /// An `if` or a `once`. The first clause that holds is done.
    If(Vec<Clause>),
    /// `set`: a variable or a path, and its new value.
    Set(Expr, Expr),
    /// `call`.
    Call(Expr),
    /// A command for the game.
    Command(Text),
    /// `jump`, with a node's title.
    Jump(Expr),
    /// `detour`, with a node's title.
    Detour(Expr),
    /// `return`.
    Return,
    /// `stop`.
    Stop,
}

/// A line, an option or an item of a line group.
#[derive(Debug)]
#[non_exhaustive]
pub struct Line {
    /// What its `#line:` tag says, or would say. No other line has it.
    pub id: String,
    /// The id of the line that it is a shadow of, or else its own.
    pub source: String,
    /// All its words, the speaker's name included.
    pub text: Text,
    /// The byte of the colon after the speaker's name, and that of the first word after it.
    pub colon: Option<(usize, usize)>,
    /// When it is said or offered.
    pub condition: Condition,
    /// Its tags, without their `#`.
    pub tags: Vec<Word>,
    /// The byte at which another tag would go.
    pub end: usize,
}

impl Line {
    /// What follows `#key:` in its tags.
    pub fn tag(&self, key: &str) -> Option<Word> {
        self.tags.iter().find_map(|Word { text, span }| {
            let value = text.strip_prefix(key)?.strip_prefix(':')?;
            Some(Word { text: value.into(), span: Span { start: span.end - value.len(), ..*span } })
        })
    }
}

/// Words with values in them. Their escapes and markup are left as they are written.
#[derive(Debug)]
pub struct Text {
    /// Where they are.
    pub span: Span,
    /// Each `{…}`, and what it holds.
    pub values: Vec<(Span, Expr)>,
}

/// An option or an item of a line group, and what is indented under it.
#[derive(Debug)]
pub struct Item {
    /// Its words.
    pub line: Line,
    /// What follows if it is chosen.
    pub body: Vec<Statement>,
}

/// One branch of an `if` or a `once`.
#[derive(Debug)]
pub struct Clause {
    /// Its name within its node.
    pub id: String,
    /// Its command.
    pub span: Span,
    /// When it is done.
    pub condition: Condition,
    /// What is done.
    pub body: Vec<Statement>,
}

/// `if …`, `once`, both or neither.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Condition {
    /// Whether it holds only until it is first taken.
    pub once: bool,
    /// What must be true.
    pub test: Option<Expr>,
    /// How particular it is, for saliency: 1 for `once`, 1 for a test, and 1 for each boolean operator.
    pub complexity: u32,
}

impl Condition {
    pub(crate) fn new(once: bool, test: Option<Expr>) -> Self {
        let complexity = u32::from(once) + test.as_ref().map_or(0, |it| 1 + it.boolean_operators());
        Self { once, test, complexity }
    }

    /// Whether it always holds.
    pub fn is_always(&self) -> bool {
        !self.once && self.test.is_none()
    }
}

/// A number, a boolean or text.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs, reason = "each is what its name says")]
pub enum Value {
    Number(f64),
    Boolean(bool),
    Text(String),
}

/// The type of a [`Value`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is what its name says")]
pub enum Type {
    Number,
    Boolean,
    Text,
}

impl Value {
    /// Its type.
    pub fn type_of(&self) -> Type {
        match self {
            Self::Number(_) => Type::Number,
            Self::Boolean(_) => Type::Boolean,
            Self::Text(_) => Type::Text,
        }
    }
}

/// An expression.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Expr {
    /// What it is.
    pub form: Form,
    /// Where it is written.
    pub span: Span,
    /// What it gives, unless only the host knows.
    pub gives: Option<Type>,
    /// Its place in type inference.
    pub(crate) slot: usize,
    /// How deep its operands nest.
    pub(crate) height: usize,
}

/// The forms that an expression takes.
#[derive(Clone, Debug)]
pub enum Form {
    /// `3`, `"text"` or `true`.
    Literal(Value),
    /// `$coins`, without its `$`.
    Variable(String),
    /// A bare word, such as `self`.
    Word(String),
    /// `player.hp`, `Food.Apple`, or with nothing before the dot `.Apple`.
    Member(Option<Box<Expr>>, Word),
    /// `dice(6)`.
    Call(String, Vec<Expr>),
    /// `-a`.
    Negative(Box<Expr>),
    /// `not a`.
    Not(Box<Expr>),
    /// `a + b`.
    Binary(Box<Expr>, Operator, Box<Expr>),
    /// The number of a case, among these of an enum that has no raw values and so is kept by name.
    Ordinal(Box<Expr>, std::rc::Rc<[String]>),
}

/// What can stand between two operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is what its name says")]
pub enum Operator {
    And,
    Or,
    Xor,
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

impl Expr {
    pub(crate) fn new(form: Form, span: Span) -> Self {
        let mut new = Self { form, span, gives: None, slot: 0, height: 0 };
        new.height = new.operands().iter().map(|it| it.height + 1).max().unwrap_or(0);
        new
    }

    /// Its text, if it is a literal one.
    pub fn as_text(&self) -> Option<&str> {
        if let Form::Literal(Value::Text(text)) = &self.form { Some(text) } else { None }
    }

    /// The expressions directly inside it.
    pub(crate) fn operands(&mut self) -> Vec<&mut Self> {
        match &mut self.form {
            Form::Call(_, arguments) => arguments.iter_mut().collect(),
            Form::Negative(one) | Form::Not(one) | Form::Ordinal(one, _) => vec![one],
            Form::Member(root, _) => root.iter_mut().map(|root| &mut **root).collect(),
            Form::Binary(left, _, right) => vec![left, right],
            Form::Literal(_) | Form::Variable(_) | Form::Word(_) => Vec::new(),
        }
    }

    fn boolean_operators(&self) -> u32 {
        match &self.form {
            Form::Not(operand) => 1 + operand.boolean_operators(),
            Form::Binary(left, operator, right) => {
                let is_boolean = matches!(operator, Operator::And | Operator::Or | Operator::Xor);
                u32::from(is_boolean) + left.boolean_operators() + right.boolean_operators()
            }
            _ => 0,
        }
    }
}

impl Statement {
    /// Calls `visit` for each statement of `block`, however deep, in written order.
    pub fn walk<'a>(block: &'a [Self], visit: &mut impl FnMut(&'a Self)) {
        for statement in block {
            visit(statement);
            match &statement.kind {
                Kind::Options(items) | Kind::Group(items) => {
                    items.iter().for_each(|item| Self::walk(&item.body, visit));
                }
                Kind::If(clauses) => clauses.iter().for_each(|it| Self::walk(&it.body, visit)),
                _ => {}
            }
        }
    }

    pub(crate) fn walk_mut(block: &mut [Self], visit: &mut impl FnMut(&mut Self)) {
        for statement in block {
            visit(statement);
            match &mut statement.kind {
                Kind::Options(items) | Kind::Group(items) => {
                    items.iter_mut().for_each(|item| Self::walk_mut(&mut item.body, visit));
                }
                Kind::If(clauses) => {
                    clauses.iter_mut().for_each(|it| Self::walk_mut(&mut it.body, visit));
                }
                _ => {}
            }
        }
    }

    /// Its own lines, without those that are indented under them.
    pub fn lines(&self) -> Vec<&Line> {
        match &self.kind {
            Kind::Line(line) => vec![line],
            Kind::Options(items) | Kind::Group(items) => items.iter().map(|it| &it.line).collect(),
            _ => Vec::new(),
        }
    }

    pub(crate) fn lines_mut(&mut self) -> Vec<&mut Line> {
        match &mut self.kind {
            Kind::Line(line) => vec![line],
            Kind::Options(items) | Kind::Group(items) => {
                items.iter_mut().map(|it| &mut it.line).collect()
            }
            _ => Vec::new(),
        }
    }
}
