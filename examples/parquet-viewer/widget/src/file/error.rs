use mcp_widget::ReadError;
use parquet::errors::ParquetError;

pub enum Error {
    Read(ReadError),
    Parquet(ParquetError),
}

impl Error {
    pub fn explain(&self, file_name: &str) -> String {
        match self {
            Self::Read(error) => error.to_string(),
            Self::Parquet(ParquetError::NYI(feature)) => format!("{file_name} uses what this viewer lacks: {feature}"),
            Self::Parquet(error) => format!("{file_name} is damaged, or is not a Parquet file. ({error})"),
        }
    }
}

pub fn damaged(problem: &str) -> Error {
    Error::Parquet(ParquetError::General(problem.into()))
}
