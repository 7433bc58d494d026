//! `[DllImport]`: calls from scripts into native libraries, and back.
//!
//! An import is a full native that reads its argument buffer by a plan. `signature` says how each value crosses,
//! `convention` gives it a `placement`, `call` puts it there, and `callbacks` does the reverse for delegates.
//!
//! None of it can be checked. The host vouched, with `unsafe`, for the libraries that its scripts name and for the way
//! in which they declare and call them; the safety comments here call that "the host's promise".

mod call;
mod callbacks;
mod convention;
mod placement;
mod signature;

use std::sync::Arc;

use claret_il::{Attribute, AttributeValue, Constant, Metadata, MethodRef, ModuleId};
use claret_jit::{LoadError, Native, NativeKind};
use libloading::Library;
use once_cell::sync::OnceCell;

pub(crate) use self::call::LAST_ERROR;
pub(crate) use self::callbacks::dispatch;
use self::signature::{Signature, is_unicode, unsupported};
use crate::host::default_name;
use crate::{Failure, Outcome, Vm};

/// Roughly what the plan of an import costs.
const IMPORT_BYTES: usize = 1024;

struct Import {
    library: String,
    entry_point: String,
    /// What may follow that name in the library, in the order to try.
    suffixes: &'static [&'static str],
    keeps_error: bool,
    signature: Signature,
    /// Found at the first call, since loading a library runs its code.
    function: OnceCell<usize>,
}

impl Vm {
    /// `None` if the method is no import.
    pub(crate) fn bind_import(&self, method: &MethodRef) -> Result<Option<Native>, LoadError> {
        let definition = self.method_def(method.id);
        let Some(attribute) = self.interop_attribute(&definition.attributes, "DllImportAttribute") else {
            return Ok(None);
        };
        self.require_native_libraries()?;
        if !definition.is_static() || !method.type_args.is_empty() || !method.method_args.is_empty() {
            return Err(unsupported("a method that is generic, or is not static"));
        }
        let import = Arc::new(Import {
            library: text(attribute.arguments.first()).unwrap_or_default(),
            entry_point: text(named(attribute, "EntryPoint"))
                .unwrap_or_else(|| default_name(&definition.name).to_owned()),
            suffixes: suffixes(attribute),
            keeps_error: is_set(attribute, "SetLastError"),
            signature: self.import_signature(definition, attribute)?,
            function: OnceCell::new(),
        });
        self.charge(method.id.module, IMPORT_BYTES)?;
        let data = Arc::as_ptr(&import) as usize;
        self.attach(method.id.module, Box::new(import));
        Ok(Some(Native { function: call::call_import as *const () as usize, data, kind: NativeKind::Full }))
    }

    pub(crate) fn require_native_libraries(&self) -> Result<(), LoadError> {
        let message = "This script does not have the 'native libraries' grant.";
        self.config
            .allows_native_libraries
            .then_some(())
            .ok_or_else(|| LoadError { fault: "NotGranted", message: message.into() })
    }

    fn interop_attribute<'a>(&self, attributes: &'a [Attribute], name: &str) -> Option<&'a Attribute> {
        let marker = self.module(ModuleId::CORE).find_type("System.Runtime.InteropServices", name, 0);
        attributes.iter().find(|attribute| attribute.ty.id() == marker)
    }
}

impl Import {
    fn find_function(&self) -> Outcome<usize> {
        let (name, entry_point) = (&self.library, &self.entry_point);
        // A library may have started threads or registered handlers, so it is never unloaded.
        let library = std::mem::ManuallyDrop::new(open(name)?);
        // SAFETY: the symbol is taken only as an address.
        let find = |suffix| unsafe { library.get::<*const ()>(format!("{entry_point}{suffix}").as_bytes()).ok() };
        self.suffixes.iter().find_map(find).map(|symbol| *symbol as usize).filter(|&address| address != 0).ok_or_else(
            || {
                let message =
                    format!("Unable to find an entry point named '{entry_point}' in shared library '{name}'.");
                Failure::fault("EntryPointNotFound", message)
            },
        )
    }
}

/// Windows has two of most functions that take text, such as `MessageBoxW` and `MessageBoxA`.
fn suffixes(import: &Attribute) -> &'static [&'static str] {
    match is_unicode(Some(import)) {
        _ if !cfg!(windows) || is_set(import, "ExactSpelling") => &[""],
        true => &["W", ""],
        false => &["", "A"],
    }
}

/// Tries the name as it is, and then with the system's prefix and suffix.
fn open(name: &str) -> Outcome<Library> {
    use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
    let mut others = vec![format!("{name}{DLL_SUFFIX}"), format!("{DLL_PREFIX}{name}{DLL_SUFFIX}")];
    // With glibc, `libc.so` and `libm.so` are scripts for the linker.
    if let stem @ ("c" | "m") = name.strip_prefix("lib").unwrap_or(name) {
        others.push(format!("lib{stem}.so.6"));
    }
    // SAFETY: the host's promise.
    let load = |name: &str| unsafe { Library::new(name) };
    load(name)
        .or_else(|first| others.iter().find_map(|other| load(other).ok()).ok_or(first))
        .map_err(|error| Failure::fault("DllNotFound", format!("Unable to load shared library '{name}': {error}")))
}

fn named<'a>(attribute: &'a Attribute, name: &str) -> Option<&'a AttributeValue> {
    attribute.named.iter().find_map(|(field, value)| (field == name).then_some(value))
}

fn is_set(attribute: &Attribute, name: &str) -> bool {
    matches!(named(attribute, name), Some(AttributeValue::Constant(_, Constant::Bool(true))))
}

fn text(value: Option<&AttributeValue>) -> Option<String> {
    let AttributeValue::Constant(_, Constant::String(text)) = value? else { return None };
    Some(String::from_utf16_lossy(text))
}

fn number(value: Option<&AttributeValue>) -> Option<i128> {
    let AttributeValue::Constant(_, Constant::Integer(number)) = value? else { return None };
    Some(*number)
}
