//! Speakers whose samples are pulled by whoever listens.

use std::convert::Infallible;

use kira::backend::{Backend, Renderer};

pub const RATE: u32 = 8000;

pub struct Tape(Option<Renderer>);

impl Tape {
    /// The next `count` samples, each as left and right.
    pub fn take(&mut self, count: usize) -> Vec<[f32; 2]> {
        let mut samples = vec![[0.0; 2]; count];
        let renderer = self.0.as_mut().expect("its manager has started it");
        renderer.on_start_processing();
        renderer.process(samples.as_flattened_mut(), 2);
        samples
    }
}

impl Backend for Tape {
    type Settings = ();
    type Error = Infallible;

    fn setup((): (), _: usize) -> Result<(Self, u32), Infallible> {
        Ok((Self(None), RATE))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Infallible> {
        self.0 = Some(renderer);
        Ok(())
    }
}
