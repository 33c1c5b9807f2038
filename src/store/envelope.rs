//! The envelope of checkpoints, parts and results: one line of JSON with a format, a version and a
//! checksum of the data's exact text.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use sha2::{Digest, Sha256};
use std::io::{self, Read, Write};

const MOST_BYTES: u64 = 1000 << 20;

/// Why a checkpoint, a part or a result cannot be used.
#[derive(thiserror::Error)]
#[non_exhaustive]
pub enum StoreError {
    /// Reading or writing failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The file is cut short, was changed, or is something else altogether.
    #[error("the file is damaged, or is of another kind ({0})")]
    Damaged(String),
    /// A later release wrote the file.
    #[error("the file has version {0}, which is newer than this release reads; upgrade excover")]
    Newer(u64),
    /// The checkpoint is of another problem, other assumptions or another query.
    #[error("the file belongs to another problem or command")]
    Foreign,
    /// A part was stored without its problem, and the [`Job`](crate::cluster::Job) that holds it is
    /// missing or is another.
    #[error("the part needs the file of its job, which holds the problem")]
    NeedsJob,
}

crate::readable::debug_as_display!(StoreError);

impl From<serde_json::Error> for StoreError {
    fn from(error: serde_json::Error) -> Self {
        if error.is_io() { Self::Io(error.into()) } else { Self::Damaged(error.to_string()) }
    }
}

/// A kind of stored file.
pub(crate) trait Stored {
    const FORMAT: &str;
    /// The version that is written. Every version up to this one is read.
    const NEWEST: u64 = 1;
}

#[derive(Serialize, Deserialize)]
struct Envelope {
    format: String,
    version: u64,
    #[serde(default)]
    sha256: String,
    data: Option<Box<RawValue>>,
}

pub(crate) fn write<T: Stored + Serialize>(value: &T, mut output: impl Write) -> io::Result<()> {
    let data = serde_json::value::to_raw_value(value)?;
    if data.get().len() as u64 > MOST_BYTES - 1000 {
        let limit = MOST_BYTES >> 20;
        return Err(io::Error::other(format!("it would exceed the limit of {limit} MiB")));
    }
    let (format, version, sha256) = (T::FORMAT.into(), T::NEWEST, checksum(&data));
    let mut text = serde_json::to_vec(&Envelope { format, version, sha256, data: Some(data) })?;
    text.push(b'\n');
    output.write_all(&text)
}

pub(crate) fn read<T: Stored + DeserializeOwned>(input: impl Read) -> Result<T, StoreError> {
    let Envelope { format, version, sha256, data } =
        serde_json::from_reader(crate::text::decoded(input.take(MOST_BYTES))?)?;
    if format != T::FORMAT {
        let cause = format!("its format is {format:.40?}, not {:?}", T::FORMAT);
        return Err(StoreError::Damaged(cause));
    }
    match data {
        _ if version > T::NEWEST => Err(StoreError::Newer(version)),
        Some(it) if version > 0 && checksum(&it) == sha256 => Ok(serde_json::from_str(it.get())?),
        _ => Err(StoreError::Damaged("its checksum does not match".into())),
    }
}

fn checksum(data: &RawValue) -> String {
    hex(Sha256::new_with_prefix(data.get()))
}

pub(crate) fn hex(hasher: Sha256) -> String {
    hasher.finalize().iter().map(|byte| format!("{byte:02x}")).collect()
}
