//! The module of the host's types, while it is being declared.

use std::any::{Any, TypeId};
use std::collections::VecDeque;
use std::sync::Arc;

use claret_il::{self as il, Access, MemberId, Metadata, MethodId, Module, ModuleId, Type, TypeDef, TypeFlags};
use claret_jit::Native;
use claret_vm::{Origin, Vm};
use rustc_hash::FxHashMap;

use super::TypeBuilder;
use super::native::Measure;
use crate::emit::Builder;
use crate::runtime::Shared;
use crate::types::Resolver;
use crate::{Context, Error, Result};

/// The names and the documentation of a type or member.
#[derive(Clone, Copy)]
pub struct Item {
    pub name: &'static str,
    pub rust_name: &'static str,
    pub docs: &'static str,
}

/// A Rust type that declares a C# one.
#[diagnostic::on_unimplemented(message = "`{Self}` is not a managed type", note = "mark its definition `#[managed]`")]
pub trait HostType: 'static {
    const NAMESPACE: &'static str;
    const ITEM: Item;

    /// Says what kind of type it is, and adds what its own definition declares.
    fn declare(ty: &mut TypeBuilder<'_, '_>) -> Result<()>;
}

/// Stands for a `#[managed]` free function.
#[diagnostic::on_unimplemented(message = "`{Self}` is not a `#[managed]` function")]
pub trait HostFunction: 'static {
    /// The full name of its static class.
    const CLASS: &'static str;

    fn declare(ty: &mut TypeBuilder<'_, '_>) -> Result<()>;
}

/// A `#[managed] impl` block. The linker gathers them, so a type can have any number, anywhere in its crate.
pub struct Members {
    owner: fn() -> TypeId,
    place: (&'static str, u32),
    declare: fn(&mut TypeBuilder<'_, '_>) -> Result<()>,
}

inventory::collect!(Members);

impl Members {
    pub const fn of<T: HostType>(
        file: &'static str,
        line: u32,
        declare: fn(&mut TypeBuilder<'_, '_>) -> Result<()>,
    ) -> Self {
        Self { owner: TypeId::of::<T>, place: (file, line), declare }
    }
}

/// What the host's module does not say about the Rust that it came from.
#[derive(Default)]
pub(crate) struct Catalog {
    pub types: FxHashMap<TypeId, il::TypeId>,
    pub functions: FxHashMap<TypeId, MethodId>,
    pub items: FxHashMap<MemberId, Item>,
    pub measures: FxHashMap<TypeId, Measure>,
}

/// A Rust function that compiled code can call, and the closure that it is given.
pub struct HostCode {
    pub(super) native: Native,
    pub(super) closure: Box<dyn Any + Send>,
}

impl HostCode {
    /// Returns its number.
    ///
    /// # Safety
    /// Every method that names that number has the signature that this was made for.
    pub(super) unsafe fn install(self, vm: &Vm, module: ModuleId) -> u32 {
        vm.attach(module, self.closure);
        // SAFETY: the caller's promise; and the module now owns the closure.
        unsafe { vm.add_host_function(module, self.native) }
    }
}

pub(crate) type Twin = fn(&mut Builder<'_, '_>);

pub(crate) struct Draft {
    pub module: Module,
    pub catalog: Catalog,
    /// In the order of their numbers.
    pub(super) code: Vec<HostCode>,
    /// Blocks wait for all types to have their kinds and fields, and bodies for all members to exist.
    pub(super) twins: VecDeque<(MethodId, Twin)>,
    blocks: VecDeque<(il::TypeId, &'static Members)>,
    all_blocks: Option<FxHashMap<TypeId, Vec<&'static Members>>>,
}

impl Draft {
    pub fn new(id: ModuleId) -> Self {
        let (catalog, code, twins, blocks, all_blocks) = Default::default();
        Self { module: Module::new(id, "Host"), catalog, code, twins, blocks, all_blocks }
    }

    /// Loads the module, after the runtime has been given the state that `share` makes.
    pub fn load(self, vm: &Vm, share: impl FnOnce(Arc<Module>, Catalog) -> Shared) -> Result<()> {
        let (id, module) = (self.module.id, Arc::new(self.module));
        vm.set_host_state(share(module.clone(), self.catalog));
        // This runs no host code, so it may nest inside a visit to another runtime.
        let mut thread = vm.enter()?;
        // SAFETY: the bodies are those of `emit`, which verifies them, and each function was made for its method.
        unsafe {
            let outcome = thread.load_module(module, Origin::Host);
            Context::of(&mut thread).checked(outcome)?;
            self.code.into_iter().for_each(|code| _ = code.install(vm, id));
        }
        Ok(())
    }

    fn add_type(&mut self, namespace: &str, name: &str) -> il::TypeId {
        let (namespace, name, base) = (namespace.into(), name.into(), Some(Type::OBJECT));
        self.module.add_type(TypeDef { namespace, name, base, access: Access::Public, ..TypeDef::default() })
    }

    /// Queues a type's `impl` blocks, in the order of the source.
    fn queue_blocks(&mut self, owner: TypeId, id: il::TypeId) {
        let all = self.all_blocks.get_or_insert_with(|| {
            let mut all = FxHashMap::<_, Vec<_>>::default();
            inventory::iter::<Members>().for_each(|block| all.entry((block.owner)()).or_default().push(block));
            all
        });
        let mut blocks = all.remove(&owner).unwrap_or_default();
        blocks.sort_by_key(|block| block.place);
        self.blocks.extend(blocks.into_iter().map(|block| (id, block)));
    }
}

impl Resolver<'_> {
    pub(crate) fn declare_type<T: HostType + ?Sized>(&mut self) -> Result<il::TypeId> {
        let draft = self.draft_for::<T>()?;
        let id = draft.add_type(T::NAMESPACE, T::ITEM.name);
        draft.catalog.types.insert(TypeId::of::<T>(), id);
        draft.catalog.items.insert(MemberId::Type(id), T::ITEM);
        draft.queue_blocks(TypeId::of::<T>(), id);
        T::declare(&mut TypeBuilder { resolver: self, id })?;
        self.export(id).map(|()| id)
    }

    pub(crate) fn declare_function<F: HostFunction>(&mut self) -> Result<MethodId> {
        self.draft_for::<F>()?;
        let id = self.static_class(F::CLASS)?;
        F::declare(&mut TypeBuilder { resolver: self, id })?;
        let Some(&(_, MemberId::Method(method))) = self.type_def(id).members.last() else {
            return Err(Error::binding(format!("`{}` declared no method", std::any::type_name::<F>())));
        };
        self.draft().catalog.functions.insert(TypeId::of::<F>(), method);
        Ok(method)
    }

    /// The type with this full name, which is made as a static class if there is none yet.
    pub(super) fn static_class(&mut self, path: &str) -> Result<il::TypeId> {
        let (namespace, name) = path.rsplit_once('.').unwrap_or(("", path));
        let draft = self.draft();
        if let Some(id) = draft.module.find_type(namespace, name, 0) {
            return Ok(id);
        }
        let id = draft.add_type(namespace, name);
        draft.module.types.get_mut(id.index).flags = TypeFlags::STATIC | TypeFlags::ABSTRACT | TypeFlags::SEALED;
        self.export(id).map(|()| id)
    }

    /// Declares all that was put off.
    pub(crate) fn finish_declarations(&mut self) -> Result<()> {
        loop {
            if let Some((id, block)) = self.draft().blocks.pop_front() {
                (block.declare)(&mut TypeBuilder { resolver: self, id })?;
            } else if let Some((method, twin)) = self.draft().twins.pop_front() {
                let body = Builder::emit_body(self, method, twin)?;
                self.draft().module.set_body(method, body);
            } else {
                return Ok(());
            }
        }
    }

    /// For code that only runs while the runtime is built.
    pub(super) fn draft(&mut self) -> &mut Draft {
        self.draft_for::<()>().expect("a runtime that is being built")
    }

    fn export(&mut self, id: il::TypeId) -> Result<()> {
        let TypeDef { namespace, name, .. } = self.type_def(id);
        let path = if namespace.is_empty() { name.to_string() } else { format!("{namespace}.{name}") };
        if !namespace.split_terminator('.').chain([name.as_str()]).all(is_identifier) {
            return Err(Error::binding(format!("`{path}` is not a valid name for a C# type")));
        }
        if [id.module, ModuleId::CORE].iter().any(|&module| self.module(module).find_type(namespace, name, 0).is_some())
        {
            return Err(Error::binding(format!(
                "there is a type `{path}` already: rename this one, or register it first"
            )));
        }
        self.draft().module.export(id);
        Ok(())
    }
}

pub(super) fn is_identifier(name: &str) -> bool {
    name.starts_with(|first: char| !first.is_numeric()) && name.chars().all(|it| it == '_' || it.is_alphanumeric())
}
