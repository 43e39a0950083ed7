//! Runs the real `gw`.

use std::path::Path;
use std::process::Command;

use gw_harness::Json;

pub const GW: &str = env!("CARGO_BIN_EXE_gw-under-test");

#[derive(Debug)]
pub struct Ran {
    pub status: i32,
    pub out: String,
    pub err: String,
}

/// Runs `gw` in `folder`, with `args` split at spaces.
pub fn gw(folder: &(impl AsRef<Path> + ?Sized), args: &str) -> Ran {
    Ran::from(Command::new(GW).current_dir(folder).args(args.split_whitespace()))
}

impl From<&mut Command> for Ran {
    fn from(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { status: output.status.code().unwrap(), out, err }
    }
}

impl Ran {
    pub fn lines(&self) -> Vec<Json> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// The last report of a run that went well.
    #[track_caller]
    pub fn report(&self) -> Json {
        assert_eq!(self.status, 0, "{}", self.err);
        self.lines().pop().unwrap()["report"].take()
    }
}
