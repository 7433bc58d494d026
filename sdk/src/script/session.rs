//! Evaluates C# a piece at a time.
//!
//! Each piece is compiled as a class that derives from that of the latest declarations, so it sees them all and a newer
//! one hides an older. A variable becomes a static field, once compiling its statement has shown what type it has.

use claret_csharp::interactive::Piece;
use claret_il::{Access, Body, FieldDef, FieldRef, MemberFlags, MemberId, MethodDef, Module, Op, Param, Type, TypeDef};
use rustc_hash::FxHashMap;

use super::{Script, Sources};
use crate::call::{Target, call_site};
use crate::{Array, Context, FromManaged, Function, IntoManaged, Local, Object, Result, Typed};

/// Evaluates expressions and statements, and keeps their variables, functions, types and usings for later ones.
///
/// ```
/// # claret::Runtime::new()?.enter(|cx| {
/// let mut session = claret::Session::default();
/// session.set(cx, "level", 3)?;
/// session.run(cx, "int Damage(int roll) => roll * level;")?;
/// assert_eq!(session.eval::<i32>(cx, "var total = Damage(4); total + 1")?, 13);
/// # Ok(()) })?; Ok::<(), claret::Error>(())
/// ```
#[derive(Debug, Default)]
pub struct Session {
    usings: String,
    references: Vec<Script>,
    /// The script with the latest declarations, and the name of their class.
    latest: Option<(Script, String)>,
    classes: usize,
    variables: FxHashMap<String, (Type, Setter)>,
}

type Setter = Function<(Option<Object>,)>;

impl Session {
    /// Lets what is evaluated use the public types of a script.
    pub fn reference(&mut self, script: &Script) {
        self.references.push(script.clone());
    }

    /// Gives a variable a value, declaring it unless it has that type already.
    pub fn set<V: Typed + IntoManaged<V::Managed>>(
        &mut self,
        cx: &mut Context<'_>,
        name: &str,
        value: V,
    ) -> Result<()> {
        let ty = cx.resolver().stored_type::<V::Managed>()?;
        cx.scope(|cx| {
            let value = cx.boxed::<V::Managed>(value)?;
            if self.variables.get(name).is_none_or(|(declared, _)| *declared != ty) {
                self.declare(name, ty, None, cx)?;
            }
            self.variables[name].1.call(cx, (value,))
        })
    }

    /// Runs C# that ends in an expression, with no `;`, whose value must be exactly an `R`.
    pub fn eval<'s, R: FromManaged>(&mut self, cx: &mut Context<'s>, code: &str) -> Result<R::Value<'s>> {
        enum Site {}
        let value = self.run(cx, code)?;
        call_site::<Site, (Option<Object>,), R>(cx, Target::support("Cast"), (value,))
    }

    /// Runs C#, and returns the value of the expression that it ends in, if it does. After an error, what came before
    /// that piece has taken effect.
    pub fn run<'s>(&mut self, cx: &mut Context<'s>, code: &str) -> Result<Option<Local<'s, Object>>> {
        let (mut value, allowance) = (None, cx.allowance());
        for piece in cx.with_compiler(|compiler| compiler.split(code))? {
            allowance.check()?;
            match piece {
                Piece::Using(text) => {
                    cx.compile(self.sources().text("input", &text)).map(drop)?;
                    self.usings += &text;
                }
                Piece::Members(text) => self.latest = Some(self.compile(&text, cx)?),
                Piece::Statement(text, names) => cx.scope(|cx| self.execute(&text, &names, cx))?,
                Piece::Expression(text) => value = self.evaluate(&text, cx)?,
            }
        }
        Ok(value)
    }

    /// Whether text ends inside brackets, a string or a comment, so that a prompt should ask for more.
    pub fn is_incomplete(code: &str) -> bool {
        claret_csharp::interactive::is_incomplete(code)
    }

    fn evaluate<'s>(&mut self, expression: &str, cx: &mut Context<'s>) -> Result<Option<Local<'s, Object>>> {
        // An expression with no value compiles only as a statement.
        let (script, class) = self
            .compile_body(&format!("return [\n{expression}\n];"), cx)
            .or_else(|error| self.compile_body(&format!("\n{expression}\n; return [null];"), cx).or(Err(error)))?;
        run(&script, &class, cx)?.get(cx, 0)
    }

    fn execute(&mut self, statement: &str, names: &[String], cx: &mut Context<'_>) -> Result<()> {
        let captures: String = names.iter().map(|name| format!("__Capture(@{name}), ")).collect();
        let (script, class) = self.compile_body(&format!("\n{statement}\nreturn [{captures}];"), cx)?;
        let values = run(&script, &class, cx)?;
        for (index, (name, ty)) in names.iter().zip(captured_types(&script.module)).enumerate() {
            self.declare(name, ty, Some(&script), cx)?;
            let value = values.get(cx, index)?;
            self.variables[name].1.call(cx, (value,))?;
        }
        Ok(())
    }

    fn compile_body(&mut self, body: &str, cx: &mut Context<'_>) -> Result<(Script, String)> {
        let run = match body.contains("await") {
            true => {
                "=> __Await().GetAwaiter().GetResult(); static async System.Threading.Tasks.Task<object[]> __Await()"
            }
            false => "",
        };
        self.compile(
            &format!("static object __Capture<T>(T it) => it; internal static object[] __Run() {run} {{ {body} }}"),
            cx,
        )
    }

    fn compile(&mut self, members: &str, cx: &mut Context<'_>) -> Result<(Script, String)> {
        let (class, base) = (self.next_class(), self.latest.as_ref().map_or("object", |(_, class)| class));
        let text = format!("{} public class {class} : {base} {{ {members} }}", self.usings);
        Ok((cx.compile(self.sources().text("input", text))?, class))
    }

    fn sources(&self) -> Sources {
        self.references
            .iter()
            .chain(self.latest.as_ref().map(|(script, _)| script))
            .fold(Sources::new(), Sources::reference)
    }

    fn next_class(&mut self) -> String {
        self.classes += 1;
        format!("Input{}", self.classes)
    }

    /// Adds a class with one field. It is made in IL, since C# cannot name every type.
    fn declare(&mut self, name: &str, ty: Type, origin: Option<&Script>, cx: &mut Context<'_>) -> Result<()> {
        let (class, sources) = (self.next_class(), origin.into_iter().fold(self.sources(), Sources::reference));
        let base = self
            .latest
            .as_ref()
            .map_or(Ok(Type::OBJECT), |(script, class)| script.find_type(cx, class).map(Type::plain))?;
        let references = sources.modules(cx.vm())?;
        // The host may pass an object of a script that this session does not refer to.
        let mut is_foreign = |part: &Type| part.id().is_some_and(|id| references.iter().all(|it| it.id != id.module));
        let ty = if ty.any(&mut is_foreign) { Type::OBJECT } else { ty };

        let mut module = Module::new(cx.vm().new_module_id(), "Script");
        module.references = references.iter().skip(1).map(|module| module.id).collect();
        define_variable(&mut module, &class, base, name, &ty);
        // SAFETY: its setter checks the type of what it stores.
        let script = unsafe { cx.load(module, references, Default::default())? };
        self.variables.insert(name.to_owned(), (ty, script.class(cx, &class)?.function(cx, SETTER)?));
        self.latest = Some((script, class));
        Ok(())
    }
}

const SETTER: &str = "<Set>";

fn define_variable(module: &mut Module, class: &str, base: Type, name: &str, ty: &Type) {
    let owner =
        module.add_type(TypeDef { name: class.into(), base: Some(base), access: Access::Public, ..TypeDef::default() });
    let field = module.add_field(FieldDef::new(owner, name, ty.clone(), Access::Public, MemberFlags::STATIC));
    let method = |definition: MethodDef, code| {
        let (name, id) = (definition.name.clone(), module.add_method(definition));
        module.set_body(id, Body { code, ..Body::default() });
        (name, MemberId::Method(id))
    };
    let params = vec![Param::new("value", Type::OBJECT)];
    let store = Op::StSFld(FieldRef { id: field, type_args: Default::default() });
    let members = vec![
        (name.into(), MemberId::Field(field)),
        method(
            MethodDef { params, ..MethodDef::new(owner, SETTER, MemberFlags::STATIC) },
            vec![Op::LdArg(0), Op::UnboxAny(ty.clone()), store, Op::Ret],
        ),
        // The classes that derive from it need one to call.
        method(MethodDef::new(owner, ".ctor", MemberFlags::SPECIAL_NAME), vec![Op::Ret]),
    ];
    module.types.get_mut(owner.index).members = members;
    module.export(owner);
}

fn run<'s>(script: &Script, class: &str, cx: &mut Context<'s>) -> Result<Local<'s, Array<Option<Object>>>> {
    script.class(cx, class)?.function::<(), Array<Option<Object>>>(cx, "__Run")?.call(cx, ())
}

/// The type argument of each call of `__Capture`, in order.
fn captured_types(module: &Module) -> Vec<Type> {
    let bodies =
        (0..module.methods().len()).filter_map(|index| module.body(claret_il::MethodId { module: module.id, index }));
    let is_capture =
        |id: claret_il::MethodId| id.module == module.id && module.methods().get(id.index).name == "__Capture";
    let calls =
        bodies.flat_map(|body| &body.code).filter_map(|op| if let Op::Call(method) = op { Some(method) } else { None });
    calls
        .filter(|method| is_capture(method.id))
        .flat_map(|method| method.method_args.first().cloned())
        .filter(|ty| !ty.is_open())
        .collect()
}
