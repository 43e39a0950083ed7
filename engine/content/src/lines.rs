//! Which line of a file a byte is on.

/// Lines are counted a block at a time, so that a file of nothing but line breaks costs no more than any other.
const BLOCK_BYTES: usize = 1024;

/// How many line breaks a text has before each of its blocks.
pub(crate) struct Lines(Vec<usize>);

impl Lines {
    pub fn of(text: &str) -> Self {
        let ends = text.as_bytes().chunks(BLOCK_BYTES).scan(0, |count, block| {
            *count += breaks_in(block);
            Some(*count)
        });
        Self([0].into_iter().chain(ends).collect())
    }

    /// The line, from 1, that has the byte `at` of `text`.
    pub fn number(&self, text: &str, at: usize) -> usize {
        let block = at / BLOCK_BYTES;
        1 + self.0[block] + breaks_in(&text.as_bytes()[block * BLOCK_BYTES..at])
    }
}

fn breaks_in(bytes: &[u8]) -> usize {
    bytes.iter().filter(|&&byte| byte == b'\n').count()
}
