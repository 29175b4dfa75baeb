//! The shape of the cells.

use clap::{
    Args,
    builder::{PossibleValuesParser, TypedValueParser},
};
use tilewright::GridKind;
use tilewright_art::SheetOptions;

#[derive(Args)]
pub(crate) struct GridFlag {
    /// The shape of the cells [default: as the project or an editor's file says, else square]
    #[arg(long, value_name = "GRID", ignore_case = true, value_parser = names())]
    pub(crate) grid: Option<GridKind>,
}

impl GridFlag {
    pub(crate) fn or_square(&self) -> GridKind {
        self.grid.unwrap_or_default()
    }

    pub(crate) fn add_to(&self, options: SheetOptions) -> SheetOptions {
        self.grid.into_iter().fold(options, SheetOptions::grid)
    }
}

fn names() -> impl TypedValueParser<Value = GridKind> {
    PossibleValuesParser::new(GridKind::ALL.iter().map(|grid| grid.name()))
        .try_map(|it| it.parse::<GridKind>())
}
