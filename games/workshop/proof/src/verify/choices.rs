//! Which answer a viewer gives, so that every choice is taken without trying every combination.

use std::collections::BTreeSet;

use gw_core::Answers;
use gw_sim::{Loc, Name};
use rand_core::Rng;
use rand_pcg::Pcg32;

/// One choice of one question.
type Choice = (Option<Loc>, Name);

fn choices(answers: &Answers) -> impl Iterator<Item = Choice> {
    answers.ids.iter().map(|id| (answers.question, id.clone()))
}

/// The choices that some viewing from one start has taken.
#[derive(Default)]
pub(super) struct Taken(BTreeSet<Choice>);

impl Taken {
    pub fn has_all(&self, answers: &Answers) -> bool {
        choices(answers).all(|choice| self.0.contains(&choice))
    }
}

/// Makes the choices of one viewing.
pub(super) struct Chooser<'a> {
    taken: &'a mut Taken,
    /// The numbers of the answers to its first questions.
    script: std::slice::Iter<'a, usize>,
    /// The choices that it has made itself.
    own: BTreeSet<Choice>,
    random: Pcg32,
}

impl<'a> Chooser<'a> {
    pub fn new(taken: &'a mut Taken, script: &'a [usize]) -> Self {
        Self { taken, script: script.iter(), own: BTreeSet::new(), random: Pcg32::new(0, 0) }
    }

    pub fn taken(&self) -> &Taken {
        self.taken
    }

    /// The number of its answer, and whether it gives that for the first time.
    ///
    /// It takes what nobody has taken, and then what it has not taken itself. When a question has
    /// come round so often that nothing is left, the way out may be a combination, so it guesses.
    pub fn choose(&mut self, answers: &Answers) -> (usize, bool) {
        let all: Vec<_> = choices(answers).collect();
        let untaken = || all.iter().position(|choice| !self.taken.0.contains(choice));
        let untried = || all.iter().position(|choice| !self.own.contains(choice));
        let wanted = self.script.next().copied().or_else(untaken).or_else(untried);
        let index = wanted.unwrap_or_else(|| self.random.next_u32() as usize) % all.len().max(1);
        let Some(choice) = all.into_iter().nth(index) else { return (index, false) };
        self.taken.0.insert(choice.clone());
        (index, self.own.insert(choice))
    }
}
