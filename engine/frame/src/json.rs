//! JSON that an artist's tool wrote, and that a person may have edited since.

use std::borrow::Cow;

use serde::de::DeserializeOwned;

/// Reads `bytes`, or says what is wrong with them and where.
pub(crate) fn read<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, String> {
    let text = gw_sim::decode_text(bytes).map_err(|_| "the text is not UTF-8")?;
    let text = with_plain_integers(&text);
    serde_json::from_str(&text).map_err(|cause| {
        // Left to itself, the parser says only what it expected instead.
        let line = text.lines().nth(cause.line().saturating_sub(1)).unwrap_or_default();
        match line.as_bytes().get(cause.column().saturating_sub(1)..) {
            Some([b'/', b'/' | b'*', ..]) => {
                format!("the comment on line {} is not allowed", cause.line())
            }
            _ => cause.to_string(),
        }
    })
}

/// To JSON `6.0` and `6e0` are `6`, but serde takes neither as an integer. The text is mended, and
/// not a tree of values, so that errors keep their lines and a repeated key its place.
fn with_plain_integers(text: &str) -> Cow<'_, str> {
    let (mut plain, mut copied) = (String::new(), 0);
    let mut bytes = text.bytes().enumerate().peekable();
    while let Some((start, byte)) = bytes.next() {
        if byte == b'"' {
            while let Some((_, byte)) = bytes.next().filter(|&(_, byte)| byte != b'"') {
                bytes.next_if(|_| byte == b'\\');
            }
        } else if byte.is_ascii_digit() {
            while bytes.next_if(|(_, byte)| b"0123456789.eE+-".contains(byte)).is_some() {}
            let end = bytes.peek().map_or(text.len(), |&(end, _)| end);
            if text[start..end].contains(['.', 'e', 'E'])
                && let Ok(number) = text[start..end].parse::<f64>()
                && number == f64::from(number as u32)
            {
                plain.extend([&text[copied..start], &number.to_string()]);
                copied = end;
            }
        }
    }
    if copied == 0 { text.into() } else { (plain + &text[copied..]).into() }
}
