//! Reads a Parquet file through a `FileReader`. It knows nothing of the interface.

mod cell;
mod column;
mod error;
mod sparse;

use std::ops::Range;

use mcp_widget::FileReader;
use parquet::file::metadata::{ParquetMetaData, ParquetMetaDataReader};

pub use self::cell::{Cell, Kind};
use self::error::{Error, damaged};
use self::sparse::Sparse;

pub struct ParquetFile {
    pub reader: FileReader,
    pub columns: Vec<Column>,
    pub row_count: u64,
    metadata: ParquetMetaData,
}

/// A column that has values. A struct has one for each of its fields.
pub struct Column {
    pub name: String,
    pub kind: Kind,
    pub is_list: bool,
    pub is_nullable: bool,
    /// The compression of its first chunk.
    pub codec: String,
}

impl ParquetFile {
    pub async fn open(reader: FileReader) -> Result<Self, Error> {
        let metadata =
            Sparse::new(&reader).decode(|file| ParquetMetaDataReader::new().parse_and_finish(&*file)).await?;
        let counts = metadata.row_groups().iter().map(|group| u64::try_from(group.num_rows()).ok());
        let row_count = counts.into_iter().try_fold(0, |sum: u64, count| sum.checked_add(count?));
        let row_count = row_count.ok_or_else(|| damaged("the number of its rows is impossible"))?;
        let descriptors = metadata.file_metadata().schema_descr().columns().iter().enumerate();
        let columns = descriptors.map(|(index, descriptor)| {
            let chunk = metadata.row_groups().first().and_then(|group| group.columns().get(index));
            let codec = chunk.map(|chunk| chunk.compression().to_string().to_lowercase()).unwrap_or_default();
            Column {
                name: descriptor.path().string().replace(".list.element", ""),
                kind: Kind::of(descriptor),
                is_list: descriptor.max_rep_level() > 0,
                is_nullable: descriptor.max_def_level() > descriptor.max_rep_level(),
                // The rest is a level, which a file does not record.
                codec: codec.split('(').next().unwrap_or_default().into(),
            }
        });
        Ok(Self { columns: columns.collect(), reader, row_count, metadata })
    }

    pub fn group_count(&self) -> usize {
        self.metadata.num_row_groups()
    }

    /// Returns the cells of one column in `rows`, which count from zero.
    pub async fn read(&self, column: usize, rows: Range<u64>) -> Result<Vec<Cell>, Error> {
        let mut cells = Vec::new();
        let mut first = 0;
        for group in self.metadata.row_groups() {
            let end = first + group.num_rows().unsigned_abs();
            let wanted = rows.start.clamp(first, end) - first..rows.end.clamp(first, end) - first;
            if !wanted.is_empty() {
                cells.extend(column::read(&self.reader, group, column, wanted).await?);
            }
            first = end;
        }
        Ok(cells)
    }
}
