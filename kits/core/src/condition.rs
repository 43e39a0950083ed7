//! A `where` or a `when`.

use gw_sim::{Cause, Compiler, Env, Expr, ExprSource, Game, State};

/// An optional condition. One that is not given always holds; one with no value does not.
#[derive(Default)]
pub struct Condition(Option<Expr<bool>>);

impl Condition {
    /// Compiles `source`, if it is given.
    pub fn compile(source: Option<&ExprSource>, cx: &mut Compiler) -> Self {
        Self(source.and_then(|source| cx.expression(source)))
    }

    pub(crate) fn is_given(&self) -> bool {
        self.0.is_some()
    }

    /// Whether it holds for `cause`.
    #[inline]
    pub fn holds(&self, game: &Game, state: &State, cause: &Cause) -> bool {
        self.0.as_ref().is_none_or(|code| code.run(&Env::new(game, state, cause)) == Some(true))
    }
}
