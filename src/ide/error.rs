//! Why a request got no answer.

use std::fmt;

use crate::base::Refusal;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Error {
    /// The caller stopped the work.
    Cancelled,
    /// The request makes sense, but cannot be done to this file as it is.
    Refused(Refusal),
    /// The request would be wrong for any file. The text says how.
    BadInput(String),
}

impl Error {
    pub fn refused(reason: impl Into<Refusal>) -> Self {
        Self::Refused(reason.into())
    }
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

/// For a front end that shows every error in the same way.
impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        error.to_string().into()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cancelled => f.write_str("the request was cancelled"),
            Self::Refused(refusal) => refusal.fmt(f),
            Self::BadInput(problem) => f.write_str(problem),
        }
    }
}

impl std::error::Error for Error {}
