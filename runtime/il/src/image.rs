//! A module as bytes, which is how the core library is embedded.
//!
//! Opening an image decodes only its header. An image is for the build that wrote it: the format follows the
//! definitions of this crate, and its contents are trusted.

use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};

use crate::directory::Directory;
use crate::entries::Entries;
use crate::{Body, MethodId, Module, ModuleId, Name, Table, TypeId};

const SIGNATURE: &[u8] = b"Claret IL\0";

/// The bytes are not those of [`Module::to_image`], or not all of them.
#[derive(Debug, thiserror::Error)]
#[error("not a whole Claret image")]
pub struct MalformedImage;

#[derive(Serialize, Deserialize)]
struct Header {
    id: ModuleId,
    name: Name,
    references: Vec<ModuleId>,
    files: Vec<String>,
    entry_point: Option<MethodId>,
    initializers: Vec<MethodId>,
    extension_types: Vec<(Name, TypeId)>,
}

impl Module {
    /// Encodes the module. Equal modules give equal bytes.
    pub fn to_image(&self) -> Vec<u8> {
        let header = Header {
            id: self.id,
            name: self.name.clone(),
            references: self.references.clone(),
            files: self.files.clone(),
            entry_point: self.entry_point,
            initializers: self.initializers.clone(),
            extension_types: self.extension_types.clone(),
        };
        let mut image = SIGNATURE.to_vec();
        Entries::write([header], &mut image);
        Entries::write(self.types.iter(), &mut image);
        Entries::write(self.fields.iter(), &mut image);
        Entries::write(self.properties.iter(), &mut image);
        Entries::write(self.events.iter(), &mut image);
        Entries::write(self.methods.iter(), &mut image);
        Entries::write(self.bodies.iter().map(OnceLock::get), &mut image);
        self.directory.write(&mut image);
        image
    }

    /// Opens an image. Each definition and body is decoded when it is first asked for.
    pub fn from_image(image: &'static [u8]) -> Result<Module, MalformedImage> {
        open(image).ok_or(MalformedImage)
    }
}

fn open(image: &'static [u8]) -> Option<Module> {
    let image = &mut image.strip_prefix(SIGNATURE)?;
    let Header { id, name, references, files, entry_point, initializers, extension_types } =
        Entries::take(image)?.iter().next()?;
    Some(Module {
        id,
        name,
        references,
        files,
        entry_point,
        initializers,
        extension_types,
        types: Table::stored(Entries::take(image)?, Entries::read),
        fields: Table::stored(Entries::take(image)?, Entries::read),
        properties: Table::stored(Entries::take(image)?, Entries::read),
        events: Table::stored(Entries::take(image)?, Entries::read),
        methods: Table::stored(Entries::take(image)?, Entries::read),
        bodies: Table::stored(Entries::take(image)?, read_body),
        directory: Directory::take(image)?,
    })
}

fn read_body(bodies: &Entries, index: u32) -> OnceLock<Arc<Body>> {
    bodies.read::<Option<Arc<Body>>>(index).map_or_else(OnceLock::new, OnceLock::from)
}

#[cfg(test)]
mod tests {
    use crate::*;

    fn sample() -> Module {
        let mut module = Module::new(ModuleId(3), "Sample");
        for number in 0..200 {
            let (namespace, name) = (format!("Outer.Inner{}", number % 7).into(), format!("Type{}", number / 2).into());
            let owner = module.add_type(TypeDef { namespace, name, arity: number % 2, ..TypeDef::default() });
            module.export(owner);
            let method = module.add_method(MethodDef::new(owner, format!("Method{number}"), MemberFlags::STATIC));
            if number % 3 == 0 {
                module.set_body(method, Body { code: vec![Op::LdcI4(number.into()), Op::Ret], ..Body::default() });
            }
        }
        module
    }

    #[test]
    fn an_opened_image_answers_as_its_module_does() {
        let (module, image) = (sample(), sample().to_image());
        let opened = Module::from_image(image.clone().leak()).unwrap();
        for id in module.exported_types() {
            let TypeDef { namespace, name, arity, .. } = module.types.get(id.index);
            assert_eq!(opened.find_type(namespace, name, *arity), Some(id));
            assert_eq!(opened.find_type(namespace, name, 2), None);
            let method = MethodId { module: module.id, index: id.index };
            assert_eq!(opened.body(method).map(|body| &body.code), module.body(method).map(|body| &body.code));
        }
        assert!(opened.has_namespace("Outer") && opened.has_namespace("Outer.Inner6"));
        assert!(!opened.has_namespace("Inner6"));
        assert_eq!(opened.to_image(), image);
    }

    #[test]
    fn an_opened_image_can_be_changed() {
        let mut opened = Module::from_image(sample().to_image().leak()).unwrap();
        let added = opened.add_type(TypeDef { name: "Added".into(), ..TypeDef::default() });
        opened.export(added);
        opened.types.get_mut(130).name = "Renamed".into();
        assert_eq!((added.index, opened.find_type("", "Added", 0)), (200, Some(added)));
        assert_eq!(opened.types.get(130).name, "Renamed");
    }

    #[test]
    fn a_truncated_image_is_refused() {
        let image = &*sample().to_image().leak();
        assert!((0..image.len()).step_by(97).all(|length| Module::from_image(&image[..length]).is_err()));
    }
}
