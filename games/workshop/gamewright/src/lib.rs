//! A game is a folder of checked JSON documents, run by reusable kits.
