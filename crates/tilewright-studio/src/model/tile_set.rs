//! An editor's tile set on its way into the project.

use tilewright::GridKind;
use tilewright_art::Sheet;
use tilewright_formats::Files;
use tilewright_project::{Entry, Key, ProjectFile, demo, open_terrains};

use super::{
    Contents, FileSet, Incoming, file_name,
    files::{self, tidy, unique},
    plain_name, stem,
};
use crate::error::{Error, InFile, Result};

#[derive(Debug)]
pub(crate) struct TileSetImport {
    pub(crate) file: Incoming,
    /// It and all that it refers to, by their paths from its folder.
    files: FileSet,
    /// Those that can be drawn. There is at least one.
    pub(crate) terrains: Vec<OfferedTerrain>,
}

#[derive(Clone, Debug)]
pub(crate) struct OfferedTerrain {
    pub(crate) name: String,
    pub(crate) sheet: Sheet,
    over: Option<String>,
}

impl OfferedTerrain {
    /// The shape and size of the cells that it is drawn for.
    pub(crate) fn cells(&self) -> (GridKind, (u32, u32)) {
        (self.sheet.frames()[0].grid(), self.sheet.frames()[0].cell_size())
    }
}

impl TileSetImport {
    /// Also gives why each terrain that is left out cannot be drawn.
    pub(crate) fn read(file: &Incoming, beside: &mut dyn Files) -> Result<(Self, Vec<Error>)> {
        let (mut files, mut source) = (FileSet::new(), file.with(beside));
        let mut read = files::recording(&mut source, &mut files);
        let (mut terrains, mut failures) = (Vec::new(), Vec::new());
        for terrain in open_terrains(&mut read, file_name(&file.name))?.iter() {
            let first = terrain.sheets(&mut read).map_err(Error::from).and_then(|sheets| {
                let first = sheets.first().ok_or(Error::Refused("it has no tiles"))?;
                Ok(Sheet::read(first.source(), first.options())?)
            });
            let (name, over) = (terrain.name().to_owned(), terrain.over().map(str::to_owned));
            match first.in_file(&name) {
                Ok(sheet) => terrains.push(OfferedTerrain { name, sheet, over }),
                Err(error) => failures.push(error),
            }
        }
        drop(read);
        match terrains.is_empty() {
            true => Err(failures.swap_remove(0)),
            false => Ok((Self { file: file.clone(), files, terrains }, failures)),
        }
    }

    /// Its files as they would lie if its own were in `folder`.
    fn files_in(&self, folder: &str) -> FileSet {
        self.files.iter().map(|(name, bytes)| (format!("{folder}{name}"), bytes.clone())).collect()
    }

    /// A folder under `root` that is deep enough for none of its paths to lead out of that.
    fn folder_under(&self, root: &str) -> String {
        let climb = self.files.keys().map(|name| tidy(name).matches("../").count()).max();
        format!("{root}/{}", "sets/".repeat(climb.unwrap_or(0)))
    }

    fn declare(
        &self,
        settings: &mut ProjectFile,
        folder: &str,
        picked: &[usize],
        taken: &[String],
    ) {
        let path = format!("{folder}{}", file_name(&self.file.name));
        let (picked, mut names) = (picked.iter().map(|&at| &self.terrains[at]), taken.to_vec());
        picked.clone().for_each(|terrain| names.push(unique(&terrain.name, "", &names)));
        let named = picked.zip(&names[taken.len()..]);
        for (terrain, name) in named.clone() {
            let entry = settings.add_terrain(name, &path, &terrain.name);
            let beneath = named.clone().find(|(it, _)| Some(&it.name) == terrain.over.as_ref());
            settings.set(entry, Key::Over(beneath.map(|(_, name)| name.as_str())));
        }
    }
}

impl Contents {
    /// Makes a material of each `picked` terrain. Gives the first.
    pub(crate) fn import_terrains(
        &mut self,
        import: &TileSetImport,
        picked: &[usize],
    ) -> Result<u8> {
        picked.iter().try_for_each(|&at| self.check_fit(&import.terrains[at].sheet))?;
        let first = self.materials().count().saturating_add(1);
        // Files stay where they are if they can, so that what their editor saves shows at once.
        let own =
            import.file.place.as_ref().map(|it| it[..it.len() - file_name(it).len()].to_owned());
        let root = plain_name(stem(&import.file.name));
        let others = (1..).map(|number| match number {
            1 => import.folder_under(&root),
            _ => import.folder_under(&format!("{root}-{number}")),
        });
        let fits = |folder: &String| {
            import.files_in(folder).iter().all(|(name, bytes)| {
                !files::leaves_folder(name)
                    && files::find(&self.files, name).ok().is_none_or(|old| old == bytes)
            })
        };
        let mut folders = own.into_iter().chain(others.take(100));
        let folder =
            folders.find(fits).ok_or(Error::Refused("its pictures lie on another drive"))?;
        self.files.extend(import.files_in(&folder));
        let taken = Vec::from_iter(self.materials().iter().map(|(_, it)| it.name.clone()));
        import.declare(&mut self.settings, &folder, picked, &taken);
        self.reload().map(|()| first)
    }

    /// A project of these terrains, with a cave as large as this map to see them on.
    pub(super) fn with_terrains(&self, import: &TileSetImport, picked: &[usize]) -> Result<Self> {
        let mut settings = ProjectFile::new(demo::PROJECT);
        let first = picked.first().map(|&at| import.terrains[at].cells());
        first
            .into_iter()
            .for_each(|(grid, size)| settings.set(Entry::Project, Key::Cells(grid, size)));
        let folder = import.folder_under(&plain_name(stem(&import.file.name)));
        import.declare(&mut settings, &folder, picked, &[]);
        Self::new(settings, import.files_in(&folder), self.project.clone())?
            .with_cave(self.bounds())
    }
}
