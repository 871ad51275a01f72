use crate::{Input, Sink};
#[derive(Clone, Copy)]
pub enum Form {
    Delimited,
    Json,
}
#[derive(Clone, Debug, Default, serde::Deserialize)]
pub struct TableOptions {}
pub fn read(tables: &[(&Input, Form)], _: &TableOptions, _: &mut dyn Sink, _: &mut Vec<String>) -> Result<(), String> {
    tables.first().map_or(Ok(()), |(input, _)| Err(input.fault(0, "tables are not read yet")))
}
