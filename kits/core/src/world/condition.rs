//! A `where` or a `when`.

use gw_sim::{Cause, Compiler, Env, Expr, ExprSource, Game, Mend, Problem, State, Value};

/// An optional condition. One that is not given always holds; one with no value does not.
#[derive(Default)]
pub struct Condition(Option<Expr<bool>>);

impl Condition {
    /// Reports the `where` of the document that is being compiled, which has no `on` to read it for.
    pub(crate) fn refuse_without_on(cx: &mut Compiler) {
        let field = cx.fields(cx.root()).iter().find(|(key, _)| key.as_str() == "where");
        let Some((key, at)) = field.map(|(key, at)| (key.at, *at)) else { return };
        let Some(Some(condition)) = cx.read::<Option<Value>>(at, &[]) else { return };
        let mend = Mend::tidy(format!("remove the `where` that nothing read: {condition}"));
        let problem = Problem::error("where.without-on", "`where` is read only for an `on`")
            .fix("add an `on`, or put the condition on what starts this");
        cx.report(at, problem.mended_by(mend.remove_field(key, at)));
    }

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
