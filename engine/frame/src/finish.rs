//! How a mesh's texture is sampled, and what its alpha means.

/// What is seen beyond a texture's edge.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Wrap {
    /// The texture again.
    #[default]
    Repeat,
    /// The texture again, every other time in a mirror.
    Mirror,
    /// The texel at the edge.
    Clamp,
}

/// What the alpha of a mesh's colours and texture does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Opacity {
    /// Nothing shows through.
    #[default]
    Solid,
    /// There is a hole wherever alpha is under this many 255ths.
    Cut(u8),
    /// What is behind shows through, as much as alpha allows.
    Blended,
}

/// What all the triangles of a mesh have in common, besides their texture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Finish {
    /// What its alpha does.
    pub opacity: Opacity,
    /// Across its texture, and down it.
    pub wrap: [Wrap; 2],
    /// Whether texels are sharp squares from close by, as in pixel art.
    pub pixelated: bool,
}
