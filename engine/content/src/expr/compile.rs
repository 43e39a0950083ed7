//! Type-checks a tree, and turns its operators and arithmetic into code.

use super::{Code, Form, Host, Operator, Syntax, Typed};
use crate::value::as_shown;
use crate::{Documents, Name, Problem, Scalar, Type, Value};

/// The functions that need no [`Scope`].
pub const BUILT_IN: [&str; 9] =
    ["abs", "floor", "ceil", "round", "min", "max", "clamp", "if", "string"];

/// Text that would be longer has no value, so that a loop cannot double it without end.
pub const MAX_TEXT_BYTES: usize = 16 * 1024;

/// Gives the names in an expression their meaning.
///
/// A method that gives `None` has reported why.
pub trait Scope {
    /// What the code will run in.
    type Host: Host;

    /// Where problems are reported.
    fn documents(&mut self) -> &mut Documents;

    /// Compiles a [`Form::Word`] or a [`Form::Member`].
    fn path(&mut self, path: &Syntax) -> Option<Typed<Self::Host>>;

    /// Sees each piece of quoted text, in case it looks like a slip.
    fn notice_text(&mut self, _literal: &Syntax, _text: &Name) {}

    /// Sees quoted text that is compared with `value`. Says whether that settles what it must be,
    /// so that it need not be [noticed](Self::notice_text) too.
    fn notice_comparison(&mut self, _value: &Syntax, _literal: &Syntax, _text: &Name) -> bool {
        false
    }

    /// The functions that [`call`](Self::call) knows.
    fn functions(&self) -> Vec<&str>;

    /// Compiles `call`, a call of one of the [`functions`](Self::functions).
    fn call(
        &mut self,
        call: &Syntax,
        name: &str,
        arguments: &[Syntax],
    ) -> Option<Typed<Self::Host>>;
}

/// Compiles an expression of any type, reporting every fault in it.
pub fn compile<S: Scope>(syntax: &Syntax, scope: &mut S) -> Option<Typed<S::Host>> {
    Some(match &syntax.form {
        Form::Literal(value) => {
            if let Value::Text(text) = value {
                scope.notice_text(syntax, text);
            }
            Typed::constant(value.clone())
        }
        Form::Word(_) | Form::Member(..) => scope.path(syntax)?,
        Form::Call(name, arguments) => call(syntax, name, arguments, scope)?,
        Form::Negative(operand) => of_one(compile_as(operand, scope)?, |number| -number),
        Form::Not(operand) => {
            let operand = compile_as::<bool, S>(operand, scope)?;
            Typed::Boolean(Code::new(move |env| Some(!operand.run(env)?)))
        }
        Form::Binary(left, operator, right) => binary(left, *operator, right, scope)?,
    })
}

/// Compiles an expression that must give a `T`.
pub fn compile_as<T: Scalar, S: Scope>(syntax: &Syntax, scope: &mut S) -> Option<Code<S::Host, T>> {
    expect(compile(syntax, scope)?, syntax, scope)
}

/// The code in `typed`, which was compiled from `syntax` and must give a `T`.
fn expect<T: Scalar, S: Scope>(
    typed: Typed<S::Host>,
    syntax: &Syntax,
    scope: &mut S,
) -> Option<Code<S::Host, T>> {
    if typed.type_of() != T::TYPE {
        syntax.report(scope.documents(), Problem::mismatch(T::TYPE, typed.type_of()));
    }
    typed.into_code()
}

impl Problem {
    /// The error for a value that is `found` where `wanted` is needed.
    pub fn mismatch(wanted: Type, found: Type) -> Self {
        let problem = Self::error("type.mismatch", format!("expected {wanted}, found {found}"));
        match (wanted, found) {
            (Type::Boolean, Type::Number) => problem.fix("compare it with something, as in `> 0`"),
            _ => problem.fix(format!("give {wanted} here")),
        }
    }
}

type Pair<H, T> = (Code<H, T>, Code<H, T>);

fn binary<S>(
    left: &Syntax,
    operator: Operator,
    right: &Syntax,
    scope: &mut S,
) -> Option<Typed<S::Host>>
where
    S: Scope,
{
    fn both<T: Scalar, S: Scope>(
        a: &Syntax,
        b: &Syntax,
        scope: &mut S,
    ) -> Option<Pair<S::Host, T>> {
        compile_as(a, scope).zip(compile_as(b, scope))
    }
    let mut numbers = || both::<f64, S>(left, right, scope);
    Some(match operator {
        Operator::Add => return add(left, right, scope),
        Operator::Subtract => Typed::Number(of_two(numbers()?, |a, b| a - b)),
        Operator::Multiply => Typed::Number(of_two(numbers()?, |a, b| a * b)),
        Operator::Divide => Typed::Number(of_two(numbers()?, |a, b| a / b)),
        Operator::Remainder => Typed::Number(of_two(numbers()?, remainder)),
        Operator::Less => compare_numbers(numbers()?, |a, b| a < b),
        Operator::AtMost => compare_numbers(numbers()?, |a, b| a <= b),
        Operator::Greater => compare_numbers(numbers()?, |a, b| a > b),
        Operator::AtLeast => compare_numbers(numbers()?, |a, b| a >= b),
        Operator::And | Operator::Or => {
            let sides: [_; 2] = both::<bool, S>(left, right, scope)?.into();
            let settles = operator == Operator::Or;
            Typed::Boolean(Code::new(move |env| S::Host::join(env, settles, &sides)))
        }
        Operator::Equal | Operator::NotEqual => {
            let equal = operator == Operator::Equal;
            match compared(left, right, scope).zip(compared(right, left, scope))? {
                (Typed::Number(a), Typed::Number(b)) => {
                    compare_numbers((a, b), move |a, b| (a == b) == equal)
                }
                (Typed::Boolean(a), Typed::Boolean(b)) => {
                    compare((a, b), move |a, b| (a == b) == equal)
                }
                (Typed::Text(a), Typed::Text(b)) => compare((a, b), move |a, b| (a == b) == equal),
                (a, b) => {
                    right.report(scope.documents(), Problem::mismatch(a.type_of(), b.type_of()));
                    return None;
                }
            }
        }
    })
}

/// Adds two numbers, or joins two texts.
fn add<S: Scope>(left: &Syntax, right: &Syntax, scope: &mut S) -> Option<Typed<S::Host>> {
    let (number, syntax) = match compile(left, scope).zip(compile(right, scope))? {
        (Typed::Text(a), Typed::Text(b)) => {
            return Some(Typed::Text(Code::new(move |env| {
                let (a, b) = (a.run(env)?, b.run(env)?);
                (a.len() + b.len() <= MAX_TEXT_BYTES).then(|| Name::new(&format!("{a}{b}")))
            })));
        }
        (Typed::Text(_), other) => (other, left),
        (other, Typed::Text(_)) => (other, right),
        (a, b) => {
            let numbers = expect(a, left, scope).zip(expect(b, right, scope))?;
            return Some(Typed::Number(of_two(numbers, |a, b| a + b)));
        }
    };
    let problem =
        Problem::error("type.mismatch", format!("expected {}, found text", number.type_of()));
    syntax.report(scope.documents(), problem.fix("to join them, put the other side in string()"));
    None
}

/// Compiles `if(condition, yes, no)`, which works out only the side that it gives.
fn either<S: Scope>([condition, yes, no]: [&Syntax; 3], scope: &mut S) -> Option<Typed<S::Host>> {
    fn choose<H: Host, T: 'static>(condition: Code<H, bool>, (yes, no): Pair<H, T>) -> Code<H, T> {
        Code::new(move |env| if condition.run(env)? { yes.run(env) } else { no.run(env) })
    }
    let condition = compile_as::<bool, S>(condition, scope);
    let (first, second) = compile(yes, scope).zip(compile(no, scope))?;
    Some(match first {
        Typed::Number(first) => {
            let sides = (first, expect(second, no, scope)?);
            Typed::Number(choose(condition?, sides))
        }
        Typed::Boolean(first) => {
            let sides = (first, expect(second, no, scope)?);
            Typed::Boolean(choose(condition?, sides))
        }
        Typed::Text(first) => {
            let sides = (first, expect(second, no, scope)?);
            Typed::Text(choose(condition?, sides))
        }
    })
}

fn compare_numbers<H: Host>(
    sides: Pair<H, f64>,
    test: impl Fn(f64, f64) -> bool + Copy + Send + Sync + 'static,
) -> Typed<H> {
    let sides: [_; 2] = sides.into();
    Typed::Boolean(Code::new(move |env| H::compare(env, &sides, test)))
}

/// Compiles one `side` of `==` or `!=`.
fn compared<S: Scope>(side: &Syntax, other: &Syntax, scope: &mut S) -> Option<Typed<S::Host>> {
    match &side.form {
        Form::Literal(Value::Text(text)) if scope.notice_comparison(other, side, text) => {
            Some(Typed::constant(text.clone().into()))
        }
        _ => compile(side, scope),
    }
}

fn call<S: Scope>(
    call: &Syntax,
    name: &Name,
    arguments: &[Syntax],
    scope: &mut S,
) -> Option<Typed<S::Host>> {
    let problem = match (name.as_str(), arguments) {
        ("abs", [operand]) => return Some(of_one(compile_as(operand, scope)?, f64::abs)),
        ("floor", [operand]) => return Some(of_one(compile_as(operand, scope)?, f64::floor)),
        ("ceil", [operand]) => return Some(of_one(compile_as(operand, scope)?, f64::ceil)),
        ("round", [operand]) => return Some(of_one(compile_as(operand, scope)?, f64::round)),
        ("clamp", [value, least, most]) => {
            let [value, least, most] = [value, least, most].map(|it| compile_as(it, scope));
            let raised = of_two(value.zip(least)?, f64::max);
            return Some(Typed::Number(of_two((raised, most?), f64::min)));
        }
        ("if", [condition, yes, no]) => return either([condition, yes, no], scope),
        ("string", [value]) => {
            let value = compile(value, scope)?;
            return Some(Typed::Text(Code::new(move |env| {
                Some(match value.run(env)? {
                    Value::Text(text) => text,
                    Value::Number(number) => Name::new(&as_shown(number).to_string()),
                    Value::Boolean(boolean) => Name::new(&boolean.to_string()),
                })
            })));
        }
        ("min" | "max", [_, _, ..]) => {
            let pick = if name.as_str() == "min" { f64::min } else { f64::max };
            let operands: Vec<_> = arguments.iter().map(|each| compile_as(each, scope)).collect();
            let picked = operands.into_iter().reduce(|a, b| Some(of_two(a.zip(b)?, pick)));
            return picked.flatten().map(Typed::Number);
        }
        ("abs" | "floor" | "ceil" | "round", _) => Problem::arguments(name, "one number"),
        ("clamp", _) => Problem::arguments(name, "a number, the least it may be, and the most"),
        ("if", _) => Problem::arguments(name, "a condition, a value if it holds, and one if not"),
        ("string", _) => Problem::arguments(name, "one value"),
        ("min" | "max", _) => Problem::arguments(name, "two or more numbers"),
        // Only an importer can name a function with a dot in it.
        (name, _) if name.contains('.') || scope.functions().contains(&name) => {
            return scope.call(call, name, arguments);
        }
        (name, _) => Problem::error("function.unknown", format!("there is no function \"{name}\""))
            .suggest(name, scope.functions().into_iter().chain(BUILT_IN))
            .fix("use one of those that the reference lists"),
    };
    call.report(scope.documents(), problem);
    None
}

impl Problem {
    /// The error for a call of `function` with other arguments than `wanted` describes.
    pub fn arguments(function: &str, wanted: &str) -> Self {
        Self::error("function.arguments", format!("these are the wrong arguments for {function}()"))
            .fix(format!("it takes {wanted}"))
    }
}

/// Dividing by zero and overflowing give no value, and -0 is 0, so a save can hold any result.
#[inline]
fn usable(number: f64) -> Option<f64> {
    number.is_finite().then_some(number + 0.0)
}

/// `a % b`. Counts give the same by integer division, which is many times quicker.
#[inline]
fn remainder(a: f64, b: f64) -> f64 {
    // If it were inlined, the compiler would work it out even where it is not wanted.
    #[inline(never)]
    fn of_any(a: f64, b: f64) -> f64 {
        a % b
    }
    let as_count = |number: f64| Some(number as u32).filter(|&whole| f64::from(whole) == number);
    let whole = as_count(a).zip(as_count(b)).and_then(|(a, b)| a.checked_rem(b));
    whole.map_or_else(|| of_any(a, b), f64::from)
}

fn of_one<H: Host>(operand: Code<H, f64>, apply: fn(f64) -> f64) -> Typed<H> {
    Typed::Number(Code::new(move |env| usable(apply(operand.run(env)?))))
}

fn of_two<H: Host>(
    (left, right): Pair<H, f64>,
    apply: impl Fn(f64, f64) -> f64 + Send + Sync + 'static,
) -> Code<H, f64> {
    Code::new(move |env| usable(apply(left.run(env)?, right.run(env)?)))
}

fn compare<H: Host, T: Scalar>(
    (left, right): Pair<H, T>,
    holds: impl Fn(T, T) -> bool + Send + Sync + 'static,
) -> Typed<H> {
    Typed::Boolean(Code::new(move |env| Some(holds(left.run(env)?, right.run(env)?))))
}
