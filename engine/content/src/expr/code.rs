//! Compiled expressions: closures that know their type.

use crate::{Name, Scalar, Type, Value};

/// What expressions run in.
pub trait Host: Sized + 'static {
    /// All that running code may read.
    type Env<'a>;

    /// Works out an `and` or an `or`, whose value is `settles` if either side's is.
    #[inline]
    fn join(env: &Self::Env<'_>, settles: bool, sides: &[Code<Self, bool>; 2]) -> Option<bool> {
        if sides[0].run(env)? == settles { Some(settles) } else { sides[1].run(env) }
    }

    /// Works out a comparison of two numbers.
    #[inline]
    fn compare(
        env: &Self::Env<'_>,
        sides: &[Code<Self, f64>; 2],
        test: impl Fn(f64, f64) -> bool,
    ) -> Option<bool> {
        Some(test(sides[0].run(env)?, sides[1].run(env)?))
    }
}

type Run<H, T> = dyn for<'a> Fn(&<H as Host>::Env<'a>) -> Option<T> + Send + Sync;

/// An expression that gives a `T`, or no value.
pub struct Code<H: Host, T>(Box<Run<H, T>>);

impl<H: Host, T: 'static> Code<H, T> {
    /// Code that runs `run`.
    pub fn new(run: impl for<'a> Fn(&H::Env<'a>) -> Option<T> + Send + Sync + 'static) -> Self {
        Self(Box::new(run))
    }

    /// Its value in `env`, if it has one.
    #[inline]
    pub fn run(&self, env: &H::Env<'_>) -> Option<T> {
        self.0(env)
    }
}

/// Code of any of the three types.
pub enum Typed<H: Host> {
    /// It gives a number.
    Number(Code<H, f64>),
    /// It gives a boolean.
    Boolean(Code<H, bool>),
    /// It gives text.
    Text(Code<H, Name>),
}

impl<H: Host> Typed<H> {
    /// Code that always gives `value`.
    pub fn constant(value: Value) -> Self {
        match value {
            Value::Number(number) => Self::Number(Code::new(move |_| Some(number))),
            Value::Boolean(boolean) => Self::Boolean(Code::new(move |_| Some(boolean))),
            Value::Text(text) => Self::Text(Code::new(move |_| Some(text.clone()))),
        }
    }

    /// Code that gives the stored value that `find` finds, which is declared to be a `kind`.
    pub fn stored<F>(kind: Type, find: F) -> Self
    where
        F: for<'a, 'e> Fn(&'e H::Env<'a>) -> Option<&'e Value> + Send + Sync + 'static,
    {
        match kind {
            Type::Number => Self::Number(Code::new(move |env| Scalar::of(find(env)?))),
            Type::Boolean => Self::Boolean(Code::new(move |env| Scalar::of(find(env)?))),
            Type::Text => Self::Text(Code::new(move |env| Scalar::of(find(env)?))),
        }
    }

    /// The type of what it gives.
    pub fn type_of(&self) -> Type {
        match self {
            Self::Number(_) => Type::Number,
            Self::Boolean(_) => Type::Boolean,
            Self::Text(_) => Type::Text,
        }
    }

    /// Its value in `env`, if it has one.
    pub fn run(&self, env: &H::Env<'_>) -> Option<Value> {
        match self {
            Self::Number(code) => code.run(env).map(Value::Number),
            Self::Boolean(code) => code.run(env).map(Value::Boolean),
            Self::Text(code) => code.run(env).map(Value::Text),
        }
    }

    /// The code inside, if it gives a `T`.
    pub fn into_code<T: Scalar>(self) -> Option<Code<H, T>> {
        let code: Box<dyn std::any::Any> = match self {
            Self::Number(code) => Box::new(code),
            Self::Boolean(code) => Box::new(code),
            Self::Text(code) => Box::new(code),
        };
        code.downcast().ok().map(|code| *code)
    }
}
