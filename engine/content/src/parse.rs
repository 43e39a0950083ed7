//! A file's bytes to a tree with positions.

use std::borrow::Cow;
use std::sync::Arc;

use indexmap::IndexSet;
use jsonc_parser::common::Ranged;
use jsonc_parser::errors::ParseErrorKind;
use jsonc_parser::tokens::Token;
use jsonc_parser::{CollectOptions, ParseOptions, Scanner, ScannerOptions, ast};

use crate::documents::{Json, Node};
use crate::source::Source;
use crate::text::Mark;
use crate::{Documents, Loc, Located, Name, Problem, decode_text};

/// How deep a document's lists and objects may nest.
const MAX_NESTING: usize = 64;
/// How many values and fields' names there may be in all. Each takes fifty times its room in a file.
const MAX_VALUES: usize = 1_000_000;

/// Plain JSON, so that every other tool reads a document as we do.
const STRICT: ParseOptions = ParseOptions {
    allow_comments: false,
    allow_loose_object_property_names: false,
    allow_trailing_commas: false,
    allow_missing_commas: false,
    allow_single_quoted_strings: false,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: false,
    allow_bare_decimal_point_numbers: false,
    allow_non_finite_numbers: false,
    allow_extended_string_escapes: false,
};

impl Documents {
    /// Parses `bytes` as the JSON file `file`, and gives its root.
    pub fn parse(&mut self, file: &str, bytes: &[u8]) -> Option<Loc> {
        let Ok(text) = decode_text(bytes) else {
            let problem = Problem::error("json.encoding", "this file is not UTF-8 text");
            self.report_file(file, problem.fix("save it again with the encoding UTF-8"));
            return None;
        };
        let fresh = || Source::new(file, text.into(), Mark::of(bytes));
        let source = self.mended.remove(file).unwrap_or_else(fresh);
        let whole = Arc::clone(&source.text);
        let text = &*blank_marks(&whole);
        // Once the limit has been reported, nothing more is parsed.
        if has_more_values(text, MAX_VALUES.checked_sub(self.values)?) {
            let message = format!("with this, the documents pass the limit of {MAX_VALUES} values");
            self.report_file(file, Problem::error("limit.values", message).fix("remove some"));
            self.values = usize::MAX;
            return None;
        }
        let source = self.add_source(source);

        match jsonc_parser::parse_to_ast(text, &CollectOptions::default(), &STRICT) {
            Ok(parsed) => {
                if parsed.value.is_none() {
                    let problem = Problem::error("json.syntax", "this file is empty");
                    self.report_file(file, problem.fix("write a document in it, or delete it"));
                }
                let before = self.nodes.len();
                let root = self.add_value(source, &parsed.value?, 0);
                self.values += self.nodes.len() - before;
                self.check_plain(root);
                Some(root)
            }
            Err(error) => {
                let problem = Problem::error("json.syntax", format!("bad JSON: {}", error.kind()));
                let bytes = error.range().start..error.range().end;
                self.report_bytes(source, bytes, problem.fix(fix_for(error.kind())));
                None
            }
        }
    }

    fn add_value(&mut self, source: usize, value: &ast::Value<'_>, depth: usize) -> Loc {
        let bytes = value.start()..value.end();
        let json = self.convert(source, value, depth).unwrap_or_else(|problem| {
            self.report_bytes(source, bytes.clone(), problem);
            Json::Hole
        });
        self.add(Node { source, bytes, json })
    }

    fn convert(
        &mut self,
        source: usize,
        value: &ast::Value,
        depth: usize,
    ) -> Result<Json, Problem> {
        Ok(match value {
            _ if depth > MAX_NESTING => {
                let message = format!("this is nested deeper than the limit of {MAX_NESTING}");
                return Err(Problem::error("limit.nesting", message).fix("flatten it"));
            }
            ast::Value::NullKeyword(_) => Json::Null,
            ast::Value::BooleanLit(boolean) => Json::Boolean(boolean.value),
            ast::Value::StringLit(text) => Json::Text(Name::new(&text.value)),
            ast::Value::NumberLit(number) => match number.value.parse::<f64>() {
                // Adding zero turns -0 into 0, which would otherwise hash differently.
                Ok(number) if number.is_finite() => Json::Number(number + 0.0),
                _ => {
                    let problem = Problem::error("value.range", "this number is too large");
                    return Err(problem.fix("use a smaller one"));
                }
            },
            ast::Value::Array(list) => {
                let items = list.elements.iter();
                Json::List(items.map(|item| self.add_value(source, item, depth + 1)).collect())
            }
            ast::Value::Object(object) => self.convert_object(source, object, depth),
        })
    }

    fn convert_object(&mut self, source: usize, object: &ast::Object<'_>, depth: usize) -> Json {
        let mut seen = IndexSet::new();
        let mut fields = Vec::new();
        for field in &object.properties {
            let name = Name::new(field.name.as_str());
            let bytes = field.name.start()..field.name.end();
            let at = self.add(Node { source, bytes, json: Json::Text(name.clone()) });
            if seen.insert(name.clone()) {
                let value = self.add_value(source, &field.value, depth + 1);
                fields.push((Located { at, value: name }, value));
            } else {
                let message = format!("\"{name}\" is given twice");
                self.report(at, Problem::error("json.duplicate-key", message).fix("keep only one"));
            }
        }
        Json::Object(fields)
    }
}

/// `text` with spaces for the byte-order marks that some tools add one after another.
fn blank_marks(text: &str) -> Cow<'_, str> {
    let rest = text.trim_start_matches('\u{feff}');
    match text.len() - rest.len() {
        0 => text.into(),
        length => (" ".repeat(length) + rest).into(),
    }
}

/// It stops counting at `most`, and builds nothing.
fn has_more_values(text: &str, most: usize) -> bool {
    let mut scanner = Scanner::new(text, &ScannerOptions::default());
    let mut values = std::iter::from_fn(|| scanner.scan().ok()?).filter(|token| {
        !matches!(token, Token::Comma | Token::Colon | Token::CloseBrace | Token::CloseBracket)
    });
    text.len() > most && values.nth(most).is_some()
}

fn fix_for(kind: &ParseErrorKind) -> &'static str {
    use ParseErrorKind as Kind;
    match kind {
        Kind::CommentsNotAllowed => "move the comment into an \"about\" field",
        Kind::TrailingCommasNotAllowed | Kind::UnexpectedComma => "remove this comma",
        Kind::ExpectedComma => "add a comma",
        Kind::ExpectedColonAfterObjectKey => "add a colon after the field's name",
        Kind::SingleQuotedStringsNotAllowed
        | Kind::ExpectedStringObjectProperty
        | Kind::UnexpectedWord => "put text between straight double quotes",
        Kind::UnterminatedArray => "close the list with ]",
        Kind::UnterminatedObject => "close the object with }",
        Kind::NestingDepthExceeded => "flatten it",
        _ => "check the quotes, commas and brackets here",
    }
}
