//! Whatever a game's files say, it is refused quickly or it plays.

mod any_game;
mod limits;
mod runaways;
