//! The one error that the crate returns, and the escaping that keeps a file's text from steering a terminal.

use std::fmt;
use std::path::{Path, PathBuf};

/// Why a model could not be imported. It displays as one line: the file's name, then the cause.
pub struct Error {
    path: PathBuf,
    cause: String,
}

impl Error {
    pub(crate) fn new(path: &Path, cause: impl fmt::Display) -> Self {
        Self { path: path.to_owned(), cause: printable(&format!("{cause:#}")) }
    }

    pub(crate) fn cause(&self) -> &str {
        &self.cause
    }

    /// The file that could not be read or written.
    pub fn path(&self) -> &Path {
        &self.path
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", printable(&self.path.to_string_lossy()), self.cause)
    }
}

// A build script's `main` prints its error with `Debug`, and should show the same line.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}

/// Escapes line breaks and other control characters.
pub(crate) fn printable(text: &str) -> String {
    text.chars().map(|c| if c.is_control() { c.escape_default().to_string() } else { c.to_string() }).collect()
}

/// The start of some text from a file, quoted for a message.
pub(crate) fn quoted(text: impl AsRef<[u8]>) -> String {
    const LONGEST: usize = 80;
    let text = text.as_ref();
    let more = if text.len() > LONGEST { "..." } else { "" };
    format!("\"{}{more}\"", String::from_utf8_lossy(&text[..text.len().min(LONGEST)]))
}
