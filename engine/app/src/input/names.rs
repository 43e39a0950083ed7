//! What documents call keys and buttons. This crate links neither winit nor gilrs; a test holds it to them.

/// The variants of winit's `KeyCode`: places on a keyboard, by what a US layout has there.
pub(super) const KEYS: &str = "\
    Backquote Backslash BracketLeft BracketRight Comma Digit0 Digit1 Digit2 Digit3 Digit4 \
    Digit5 Digit6 Digit7 Digit8 Digit9 Equal IntlBackslash IntlRo IntlYen KeyA KeyB KeyC KeyD \
    KeyE KeyF KeyG KeyH KeyI KeyJ KeyK KeyL KeyM KeyN KeyO KeyP KeyQ KeyR KeyS KeyT KeyU KeyV \
    KeyW KeyX KeyY KeyZ Minus Period Quote Semicolon Slash AltLeft AltRight Backspace CapsLock \
    ContextMenu ControlLeft ControlRight Enter SuperLeft SuperRight ShiftLeft ShiftRight Space \
    Tab Convert KanaMode Lang1 Lang2 Lang3 Lang4 Lang5 NonConvert Delete End Help Home Insert \
    PageDown PageUp ArrowDown ArrowLeft ArrowRight ArrowUp NumLock Numpad0 Numpad1 Numpad2 \
    Numpad3 Numpad4 Numpad5 Numpad6 Numpad7 Numpad8 Numpad9 NumpadAdd NumpadBackspace \
    NumpadClear NumpadClearEntry NumpadComma NumpadDecimal NumpadDivide NumpadEnter NumpadEqual \
    NumpadHash NumpadMemoryAdd NumpadMemoryClear NumpadMemoryRecall NumpadMemoryStore \
    NumpadMemorySubtract NumpadMultiply NumpadParenLeft NumpadParenRight NumpadStar \
    NumpadSubtract Escape Fn FnLock PrintScreen ScrollLock Pause BrowserBack BrowserFavorites \
    BrowserForward BrowserHome BrowserRefresh BrowserSearch BrowserStop Eject LaunchApp1 \
    LaunchApp2 LaunchMail MediaPlayPause MediaSelect MediaStop MediaTrackNext \
    MediaTrackPrevious Power Sleep AudioVolumeDown AudioVolumeMute AudioVolumeUp WakeUp Meta \
    Hyper Turbo Abort Resume Suspend Again Copy Cut Find Open Paste Props Select Undo Hiragana \
    Katakana F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 F13 F14 F15 F16 F17 F18 F19 F20 F21 F22 F23 \
    F24 F25 F26 F27 F28 F29 F30 F31 F32 F33 F34 F35";

/// The variants of gilrs's `Button`, with what an Xbox pad has on each.
pub(super) const BUTTONS: [(&str, &str); 19] = [
    ("South", "A"),
    ("East", "B"),
    ("North", "Y"),
    ("West", "X"),
    ("C", "C"),
    ("Z", "Z"),
    ("LeftTrigger", "LB"),
    ("LeftTrigger2", "LT"),
    ("RightTrigger", "RB"),
    ("RightTrigger2", "RT"),
    ("Select", "Back"),
    ("Start", "Start"),
    ("Mode", "Home"),
    ("LeftThumb", "LS"),
    ("RightThumb", "RS"),
    ("DPadUp", "Up"),
    ("DPadDown", "Down"),
    ("DPadLeft", "Left"),
    ("DPadRight", "Right"),
];

/// What is written on the key called `name`.
pub(super) fn key_label(name: &str) -> &str {
    match name {
        "Escape" => "Esc",
        "ShiftLeft" | "ShiftRight" => "Shift",
        "ControlLeft" | "ControlRight" => "Ctrl",
        "AltLeft" | "AltRight" => "Alt",
        _ => ["Key", "Digit", "Arrow"]
            .iter()
            .find_map(|kind| name.strip_prefix(kind))
            .unwrap_or(name),
    }
}
