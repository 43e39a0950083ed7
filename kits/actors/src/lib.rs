//! Gamewright's kit for walking in 3D, with its camera rig.
