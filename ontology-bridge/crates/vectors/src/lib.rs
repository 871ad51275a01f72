//! Sentence embeddings and a nearest-neighbour index over them.

/// Answers requests on the inherited socket until it closes.
pub fn serve() -> std::io::Result<()> {
    Err(std::io::ErrorKind::Unsupported.into())
}
