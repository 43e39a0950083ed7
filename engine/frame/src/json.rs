//! JSON that an artist's tool wrote, and that a person may have edited since.

use serde::de::DeserializeOwned;

/// Reads `bytes`, or says what is wrong with them and where.
pub(crate) fn read<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, String> {
    let text = gw_sim::decode_text(bytes).map_err(|_| "the text is not UTF-8")?;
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
