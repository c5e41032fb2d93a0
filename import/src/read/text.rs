//! Lines, words and numbers for the text formats.
//!
//! Text stays as bytes: names in an unknown code page still match each other, and nothing is copied.

use std::borrow::Cow;

use anyhow::{Context, Result, anyhow};
use glam::DVec3;

use crate::error::quoted;

/// Removes a byte order mark, and converts from the encoding that it names.
pub fn decode(bytes: &[u8]) -> Cow<'_, [u8]> {
    match encoding_rs::Encoding::for_bom(bytes) {
        Some((encoding, _)) => Cow::Owned(encoding.decode(bytes).0.into_owned().into_bytes()),
        None => Cow::Borrowed(bytes),
    }
}

/// Ignores case.
pub fn starts_with(text: &[u8], prefix: &str) -> bool {
    text.get(..prefix.len()).is_some_and(|start| is(start, prefix))
}

/// Ignores case.
pub fn is(word: &[u8], keyword: &str) -> bool {
    word.eq_ignore_ascii_case(keyword.as_bytes())
}

/// The first line, quoted for a message.
pub fn first_line(text: &[u8]) -> String {
    quoted(Words(text).line())
}

pub fn number(word: &[u8]) -> Result<f64> {
    fast_float2::parse(word).or_else(|_| {
        // Exporters that follow the user's locale write a decimal comma.
        let with_point: Vec<u8> = word.iter().map(|&byte| if byte == b',' { b'.' } else { byte }).collect();
        fast_float2::parse(with_point).map_err(|_| anyhow!("{} is not a number", quoted(word)))
    })
}

/// The text that is still to be read. It iterates over words.
#[derive(Clone, Copy)]
pub struct Words<'a>(pub &'a [u8]);

impl<'a> Iterator for Words<'a> {
    type Item = &'a [u8];

    fn next(&mut self) -> Option<&'a [u8]> {
        let rest = &self.0[self.0.iter().position(|&byte| byte > b' ')?..];
        let word;
        (word, self.0) = rest.split_at(rest.iter().position(|&byte| byte <= b' ').unwrap_or(rest.len()));
        Some(word)
    }
}

impl<'a> Words<'a> {
    /// Takes the rest of the line and one LF, CR or CRLF, and returns the line without it.
    pub fn line(&mut self) -> &'a [u8] {
        let (line, rest) = self.0.split_at(memchr::memchr2(b'\n', b'\r', self.0).unwrap_or(self.0.len()));
        self.0 = rest.strip_prefix(b"\r\n").or(rest.get(1..)).unwrap_or(rest);
        line
    }

    pub fn number(&mut self) -> Result<f64> {
        number(self.next().context("a number is missing: the file is cut off or damaged")?)
    }

    pub fn vector(&mut self) -> Result<DVec3> {
        Ok(DVec3::new(self.number()?, self.number()?, self.number()?))
    }

    /// Names the line of `whole` that reading has reached.
    pub fn place(&self, whole: &[u8]) -> String {
        let mut read = Words(whole[..whole.len() - self.0.len()].trim_ascii_end());
        format!("line {}", std::iter::from_fn(|| (!read.0.is_empty()).then(|| read.line())).count().max(1))
    }
}

/// Calls `each` with the keyword and the arguments of every statement of an OBJ or MTL file.
pub fn statements<'a>(text: &'a [u8], mut each: impl FnMut(&'a [u8], Words<'_>) -> Result<()>) -> Result<()> {
    let mut rest = Words(text);
    while !rest.0.is_empty() {
        let mut line = Words(rest.line());
        let Some(keyword) = line.next().filter(|keyword| keyword[0] != b'#') else { continue };
        let mut arguments = Cow::Borrowed(line.0.trim_ascii());
        while arguments.ends_with(b"\\") {
            let joined = arguments.to_mut();
            joined.pop();
            joined.push(b' ');
            joined.extend(rest.line().trim_ascii_end());
        }
        each(keyword, Words(&arguments)).with_context(|| rest.place(text))?;
    }
    Ok(())
}

/// Arguments up to a `#`.
pub fn uncommented(arguments: &[u8]) -> &[u8] {
    arguments[..memchr::memchr(b'#', arguments).unwrap_or(arguments.len())].trim_ascii()
}
