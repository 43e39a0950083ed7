//! An X server of the test's own, and the real `gw` in a window on it.
#![cfg(target_os = "linux")]

use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use tempfile::TempDir;

use super::{GW, Json, Ran};

/// Only a hang takes this long.
pub const PATIENCE: Duration = Duration::from_secs(120);
pub const GLANCE: Duration = Duration::from_millis(200);

/// A process that does not outlive its test.
pub struct Process(pub Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = (self.0.kill(), self.0.wait());
    }
}

pub struct Desktop {
    _server: Process,
    pub display: String,
    pub home: TempDir,
    /// What the game has in its environment, over the usual.
    pub env: Vec<(&'static str, &'static str)>,
}

impl Desktop {
    pub fn new() -> Self {
        let mut server = Command::new("Xvfb");
        server.args([
            "-displayfd",
            "1",
            "-screen",
            "0",
            "1280x720x24",
            "-nolisten",
            "tcp",
            "-noreset",
        ]);
        let server = server.stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        let mut server = Process(server.expect("Xvfb is missing; tests/run installs it"));
        let number =
            BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let (display, home) = (format!(":{number}"), TempDir::new().unwrap());
        Self { _server: server, display, home, env: Vec::new() }
    }

    /// One whose screen has half the usual scale, so that its pictures are quick to draw.
    pub fn small() -> Self {
        Self { env: vec![("WINIT_X11_SCALE_FACTOR", "0.5")], ..Self::new() }
    }

    pub fn in_yards_saves(&self, name: &str) -> PathBuf {
        self.home.path().join("gamewright/game.yard/saves").join(name)
    }

    pub fn replay(&self, game: &Path, file: &Path) -> Ran {
        let mut gw = Command::new(GW);
        Ran::from(gw.env_remove("DISPLAY").envs(self.env.clone()).arg("replay").arg(game).arg(file))
    }

    pub fn xdotool(&self, args: &str) -> Ran {
        Ran::from(Command::new("xdotool").env("DISPLAY", &self.display).args(args.split(' ')))
    }

    #[track_caller]
    pub fn act(&self, args: &str) {
        let ran = self.xdotool(args);
        assert_eq!(ran.status, 0, "{}", ran.err);
    }

    /// Starts the game with no sound device, and gives its window the focus.
    pub fn play(&self, game: &Path, title: &str) -> Session {
        self.play_with(game, title, &[])
    }

    pub fn play_with(&self, game: &Path, title: &str, flags: &[&str]) -> Session {
        let mut session = self.start("play", game, flags);
        session.report(|report| report["phase"] == "title");
        self.act(&format!("search --name ^{title}$ windowfocus --sync"));
        session
    }

    /// Starts a `command` of `gw` with no sound device, and hears its log.
    pub fn start(&self, command: &str, game: &Path, flags: &[&str]) -> Session {
        let no_sound = self.home.path().join("alsa.conf");
        std::fs::write(&no_sound, "").unwrap();
        let mut gw = with_no_display(command);
        gw.arg(game).arg("--log").env("DISPLAY", &self.display).env("WINIT_X11_SCALE_FACTOR", "1");
        gw.args(flags).env("XDG_DATA_HOME", self.home.path());
        gw.env("XDG_CONFIG_HOME", self.home.path()).env("ALSA_CONFIG_PATH", no_sound);
        gw.envs(self.env.clone());
        let mut gw = Process(gw.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap());
        let (out, (sender, lines)) = (BufReader::new(gw.0.stdout.take().unwrap()), mpsc::channel());
        let forward =
            move || out.lines().map_while(Result::ok).try_for_each(|line| sender.send(line));
        thread::Builder::new().spawn(forward).unwrap();
        Session { gw, lines }
    }
}

pub fn with_no_display(command: &str) -> Command {
    let mut gw = Command::new(GW);
    gw.arg(command)
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY")
        .env_remove("WAYLAND_SOCKET");
    gw
}

pub struct Session {
    pub gw: Process,
    pub lines: Receiver<String>,
}

impl Session {
    #[track_caller]
    pub fn line(&mut self, is_wanted: impl Fn(&Json) -> bool) -> Json {
        const MAX_LINES: usize = 200;
        for _ in 0..MAX_LINES {
            let Ok(line) = self.lines.recv_timeout(PATIENCE) else { break };
            if let Some(line) = serde_json::from_str(&line).ok().filter(&is_wanted) {
                return line;
            }
        }
        let _ = self.gw.0.kill();
        panic!("the game never printed the line; it said: {}", self.complaints());
    }

    #[track_caller]
    pub fn report(&mut self, is_wanted: impl Fn(&Json) -> bool) -> Json {
        self.line(|line| line.get("report").is_some_and(&is_wanted))["report"].take()
    }

    pub fn complaints(&mut self) -> String {
        let mut said = String::new();
        self.gw.0.stderr.take().unwrap().read_to_string(&mut said).unwrap();
        said
    }

    /// Does `act` until the game has quit, as it must with exit 0, and gives its standard error.
    #[track_caller]
    pub fn quit_by(self, act: impl Fn()) -> String {
        self.end_by(0, act)
    }

    #[track_caller]
    pub fn end_by(mut self, code: i32, act: impl Fn()) -> String {
        for _ in 0..PATIENCE.div_duration_f32(GLANCE) as u32 {
            if let Some(status) = self.gw.0.try_wait().unwrap() {
                let said = self.complaints();
                assert_eq!(status.code(), Some(code), "{said}");
                return said;
            }
            act();
            thread::sleep(GLANCE);
        }
        panic!("the game did not quit");
    }
}
