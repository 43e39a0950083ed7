//! An expression's text to tokens.

use std::ops::Range;

use crate::Problem;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Token<'a> {
    Number(f64),
    Text(&'a str),
    Word(&'a str),
    Sign(&'static str),
    End,
}

/// A problem, and the bytes of the expression that it is about.
pub(super) type Fault = (Range<usize>, Problem);

/// Longer signs come before those that they begin with.
const SIGNS: [&str; 15] =
    ["==", "!=", "<=", ">=", "<", ">", "+", "-", "*", "/", "%", "(", ")", ",", "."];

pub(super) fn syntax_error(message: impl Into<String>, fix: impl Into<String>) -> Problem {
    Problem::error("expr.syntax", message).fix(fix)
}

/// Every token with its bytes; the last is [`Token::End`].
pub(super) fn tokens(source: &str) -> Result<Vec<(Range<usize>, Token<'_>)>, Fault> {
    let mut tokens = Vec::new();
    let mut rest = source.trim_start();
    while let Some(first) = rest.chars().next() {
        let start = source.len() - rest.len();
        let (length, token) = token(rest, first);
        let bytes = start..start + length;
        tokens.push((bytes.clone(), token.map_err(|problem| (bytes, problem))?));
        rest = rest[length..].trim_start();
    }
    tokens.push((source.len()..source.len(), Token::End));
    Ok(tokens)
}

/// The token that `rest` begins with, and its length in bytes.
fn token(rest: &str, first: char) -> (usize, Result<Token<'_>, Problem>) {
    let is_in_word = |c: char| c.is_alphanumeric() || c == '_';
    if rest.trim_start_matches('.').starts_with(|c: char| c.is_ascii_digit()) {
        number(rest)
    } else if is_in_word(first) {
        let length = rest.find(|c| !is_in_word(c)).unwrap_or(rest.len());
        (length, Ok(Token::Word(&rest[..length])))
    } else if first == '\'' {
        match rest[1..].split_once('\'') {
            Some((text, _)) => (text.len() + 2, Ok(Token::Text(text))),
            None => (rest.len(), Err(syntax_error("this text never ends", "close it with '"))),
        }
    } else if let Some(sign) = SIGNS.into_iter().find(|sign| rest.starts_with(sign)) {
        (sign.len(), Ok(Token::Sign(sign)))
    } else {
        let fix = match first {
            '&' => "write `and`",
            '|' => "write `or`",
            '!' => "write `not`",
            '=' => "compare with `==`",
            '"' | '‘' | '’' | '“' | '”' => "put text between straight single quotes",
            _ => "remove it",
        };
        (first.len_utf8(), Err(syntax_error(format!("`{first}` has no meaning here"), fix)))
    }
}

fn number(rest: &str) -> (usize, Result<Token<'_>, Problem>) {
    let mut before = ' ';
    let end = rest.find(|c: char| {
        let is_exponent_sign = matches!((before, c), ('e' | 'E', '+' | '-'));
        before = c;
        !(c.is_ascii_alphanumeric() || c == '.' || is_exponent_sign)
    });
    let text = &rest[..end.unwrap_or(rest.len())];
    let number = text.parse().ok().filter(|number: &f64| number.is_finite());
    let problem = || syntax_error(format!("`{text}` is not a number"), "write it like 12 or 0.5");
    (text.len(), number.map(Token::Number).ok_or_else(problem))
}
