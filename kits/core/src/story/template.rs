//! Text with values in it, such as `Seeds: {player.seeds}`.

use std::fmt::{self, Display};
use std::sync::LazyLock;

use gw_sim::{AnyExpr, Compiler, Env, Located, Name, Problem, Value};

/// How long a text with values in it may be.
const MAX_BYTES: usize = 2048;

/// Text in which `{…}` holds an expression, and `{{` and `}}` are braces.
pub struct Template(Vec<Part>);

enum Part {
    Words(Name),
    Value(AnyExpr),
}

impl Template {
    /// Compiles `text`, reporting each of its faults.
    pub fn compile(text: &Located<Name>, cx: &mut Compiler) -> Option<Self> {
        let (mut parts, mut words, mut next) = (Vec::new(), String::new(), 0);
        while let Some(brace) = text[next..].find(['{', '}']).map(|found| next + found) {
            let rest = &text[brace..];
            words += &text[next..brace];
            if rest.starts_with("{{") || rest.starts_with("}}") {
                words += &rest[..1];
                next = brace + 2;
            } else if text.len() > MAX_BYTES {
                let message = format!("a text with values may be at most {MAX_BYTES} bytes long");
                let problem = Problem::error("limit.template", message);
                cx.report(text.at, problem.fix("split it in two"));
                return None;
            } else if let Some(length) = rest.strip_prefix('{').and_then(expression_length) {
                let end = brace + 1 + length;
                parts.push(Some(Part::Words(Name::new(&std::mem::take(&mut words)))));
                parts.push(cx.expression_within(text, brace + 1..end).map(Part::Value));
                next = end + 1;
            } else {
                let sign = &rest[..1];
                let problem =
                    Problem::error("template.brace", format!("this {sign} has no partner")).fix(
                        format!("write a value like {{var.coins}}, or a brace as {sign}{sign}"),
                    );
                cx.report_within(text, brace..brace + 1, problem);
                parts.push(None);
                next = brace + 1;
            }
        }
        parts.push(Some(Part::Words(Name::new(&(words + &text[next..])))));
        parts.into_iter().collect::<Option<_>>().map(Self)
    }

    /// The byte of each brace in `text` that must be doubled to show, since it is not round a valid
    /// expression. `None` if the text would be too long to hold any.
    pub(crate) fn bare_braces(text: &Located<Name>, cx: &mut Compiler) -> Option<Vec<usize>> {
        let room = MAX_BYTES.checked_sub(text.len())?;
        let (mut bare, mut next) = (Vec::new(), 0);
        while let Some(brace) = text[next..].find(['{', '}']).map(|found| next + found) {
            let length = text[brace..].strip_prefix('{').and_then(expression_length);
            next = match length.map(|length| brace + 1..brace + 1 + length) {
                Some(part) if cx.would_compile(|cx| cx.expression_within(text, part.clone())) => {
                    part.end + 1
                }
                _ => *bare.push_mut(brace) + 1,
            };
        }
        (bare.len() <= room).then_some(bare)
    }

    /// The text as it reads in `env`. An expression with no value shows as nothing.
    pub fn display<'a>(&'a self, env: Env<'a>) -> impl Display + 'a {
        fmt::from_fn(move |f| {
            self.0.iter().try_for_each(|part| match part {
                Part::Words(words) => f.write_str(words),
                Part::Value(code) => match code.run(&env) {
                    Some(Value::Number(number)) => write!(f, "{}", Self::number(number)),
                    Some(value) => write!(f, "{value}"),
                    None => Ok(()),
                },
            })
        })
    }

    /// The text, if it holds no expression.
    pub(crate) fn fixed(&self) -> Option<&Name> {
        if let [Part::Words(words)] = &self.0[..] { Some(words) } else { None }
    }

    /// The text as it reads in `env`, for the state to keep, unless it always reads the same.
    pub(crate) fn fill(&self, env: Env<'_>) -> Option<Name> {
        self.fixed().is_none().then(|| Name::new(&self.display(env).to_string()))
    }

    /// The text, given what [`fill`](Self::fill) gave, perhaps before the document was edited.
    pub(crate) fn as_filled<'a>(&'a self, filled: Option<&'a Name>) -> &'a Name {
        static BLANK: LazyLock<Name> = LazyLock::new(|| Name::new(""));
        let first_words = || match self.0.first() {
            Some(Part::Words(words)) => words,
            _ => &BLANK,
        };
        filled.filter(|_| self.fixed().is_none()).unwrap_or_else(first_words)
    }

    /// A number as people write it: to two decimal places at most, and never as `-0`.
    pub fn number(number: f64) -> impl Display {
        let rounded = (number * 100.0).round() / 100.0;
        if rounded.is_finite() { rounded + 0.0 } else { number }
    }
}

/// How many bytes come before the closing brace. One between quotes closes nothing.
fn expression_length(rest: &str) -> Option<usize> {
    let mut is_quoted = false;
    let unquoted = rest.find(|c| {
        is_quoted ^= c == '\'';
        c == '}' && !is_quoted
    });
    unquoted.or_else(|| rest.find('}'))
}

impl From<Name> for Template {
    /// Text in which braces are only braces.
    fn from(text: Name) -> Self {
        Self(vec![Part::Words(text)])
    }
}
