//! Decodes some rows of one column in one row group.

use std::ops::Range;

use mcp_widget::FileReader;
use parquet::column::reader::{ColumnReader, ColumnReaderImpl, get_column_reader};
use parquet::data_type::DataType;
use parquet::errors::{ParquetError, Result};
use parquet::file::metadata::{ColumnChunkMetaData, RowGroupMetaData};
use parquet::file::page_index::index_reader::decode_offset_index;
use parquet::file::page_index::offset_index::PageLocation;
use parquet::file::reader::ChunkReader;
use parquet::file::serialized_reader::SerializedPageReader;
use parquet::schema::types::ColumnDescriptor;

use super::cell::{Cell, Kind, Raw};
use super::error::{Error, damaged};
use super::sparse::Sparse;

pub async fn read(
    reader: &FileReader,
    group: &RowGroupMetaData,
    column: usize,
    rows: Range<u64>,
) -> Result<Vec<Cell>, Error> {
    let chunk = group.columns().get(column).ok_or_else(|| damaged("a row group lacks a column"))?;
    // The crate panics on these.
    if chunk.dictionary_page_offset().unwrap_or(chunk.data_page_offset()) < 0 || chunk.compressed_size() < 0 {
        return Err(damaged("the place of a column is impossible"));
    }
    let row_count = usize::try_from(group.num_rows()).map_err(|_| damaged("a row group has too many rows"))?;
    let rows = rows.start as usize..rows.end as usize;

    let mut sparse = Sparse::new(reader);
    let pages = sparse.decode(|file| page_locations(&*file, chunk)).await?;
    // Without an index, the page of a row is found by the pages' headers. Those of a list do not count its rows.
    sparse.reads_ahead = pages.is_none() && chunk.column_descr().max_rep_level() > 0;
    sparse
        .decode(|file| {
            let pages = SerializedPageReader::new(file, chunk, row_count, pages.clone())?;
            let column = chunk.column_descr();
            let rows = rows.clone();
            match get_column_reader(chunk.column_descr_ptr(), Box::new(pages)) {
                ColumnReader::BoolColumnReader(it) => decode(it, column, rows, |value| Raw::Bool(*value)),
                ColumnReader::Int32ColumnReader(it) => decode(it, column, rows, |value| Raw::Int((*value).into())),
                ColumnReader::Int64ColumnReader(it) => decode(it, column, rows, |value| Raw::Int((*value).into())),
                ColumnReader::Int96ColumnReader(it) => decode(it, column, rows, Raw::of_int96),
                ColumnReader::FloatColumnReader(it) => decode(it, column, rows, |value| Raw::Float(*value)),
                ColumnReader::DoubleColumnReader(it) => decode(it, column, rows, |value| Raw::Double(*value)),
                ColumnReader::ByteArrayColumnReader(it) => decode(it, column, rows, |value| Raw::Bytes(value.data())),
                ColumnReader::FixedLenByteArrayColumnReader(it) => {
                    decode(it, column, rows, |value| Raw::Bytes(value.data()))
                }
            }
        })
        .await
}

fn page_locations(file: &impl ChunkReader, chunk: &ColumnChunkMetaData) -> Result<Option<Vec<PageLocation>>> {
    let Some((offset, length)) = chunk.offset_index_offset().zip(chunk.offset_index_length()) else { return Ok(None) };
    let index = decode_offset_index(&file.get_bytes(offset.try_into()?, length.try_into()?)?)?;
    Ok(Some(index.page_locations().to_vec()))
}

fn decode<T: DataType>(
    mut reader: ColumnReaderImpl<T>,
    column: &ColumnDescriptor,
    rows: Range<usize>,
    raw: fn(&T::T) -> Raw<'_>,
) -> Result<Vec<Cell>> {
    let mut definitions = Vec::new();
    let mut repetitions = Vec::new();
    let mut values = Vec::new();
    let skipped = reader.skip_records(rows.start)?;
    let (_, _, level_count) =
        reader.read_records(rows.len(), Some(&mut definitions), Some(&mut repetitions), &mut values)?;
    // A column that is required has no levels.
    definitions.resize(level_count, 0);
    repetitions.resize(level_count, 0);

    let kind = Kind::of(column);
    let mut values = values.iter().map(|value| kind.cell(raw(value)));
    let levels: Vec<_> = definitions.into_iter().zip(repetitions).collect();
    let mut element = |definition| if definition == column.max_def_level() { values.next() } else { None };
    let list_level = column.repeated_ancestor_def_level();
    // Each further list that the values are nested in has two levels of its own.
    let null_below = list_level + 1 - 2 * column.max_rep_level();
    let cells = levels.chunk_by(|_, (_, repetition)| *repetition > 0).map(|row| match row {
        [(definition, _)] if column.max_rep_level() == 0 => element(*definition).unwrap_or_default(),
        // One level below that of an element is an empty list, and any lower is a null.
        [(definition, _)] if *definition < null_below => Cell::default(),
        _ => Cell::list(row.iter().filter(|(it, _)| *it >= list_level).map(|(it, _)| element(*it).unwrap_or_default())),
    });
    let cells: Vec<_> = cells.collect();
    match skipped == rows.start && cells.len() == rows.len() {
        true => Ok(cells),
        false => Err(ParquetError::General("a column has fewer rows than its group".into())),
    }
}
