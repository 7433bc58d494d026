//! The verifier accepts the whole core library, refuses each kind of mistake, and survives any damage to a body.

mod refusals;

use std::sync::LazyLock;

use claret_il::*;

static LIBRARY: LazyLock<Module> = LazyLock::new(claret_corelib::module);

/// The core library, and one more module.
struct Modules(Module);

impl Modules {
    fn new() -> Self {
        Self(Module::new(ModuleId(1), "Test"))
    }
}

impl Metadata for Modules {
    fn module(&self, id: ModuleId) -> &Module {
        if id == self.0.id { &self.0 } else { &LIBRARY }
    }
}

const UNTRUSTED: Trust = Trust::None(&OnlyPublic);

/// Allows what public types of the core library declare.
struct OnlyPublic;

impl AccessRule for OnlyPublic {
    fn is_reachable(&self, member: MemberId) -> bool {
        let owner = match member {
            MemberId::Method(id) => LIBRARY.methods().get(id.index).owner,
            MemberId::Field(id) => LIBRARY.fields.get(id.index).owner,
            _ => return false,
        };
        LIBRARY.types.get(owner.index).access == Access::Public
    }

    fn is_settable(&self, field: FieldId) -> bool {
        !LIBRARY.fields.get(field.index).flags.contains(MemberFlags::READONLY)
    }

    fn may_skip_overrides(&self, _: MethodId) -> bool {
        false
    }
}

fn library_bodies() -> Vec<(MethodId, &'static Body)> {
    let methods = (0..LIBRARY.methods().len()).map(|index| MethodId { module: ModuleId::CORE, index });
    methods.filter_map(|method| Some((method, &**LIBRARY.body(method)?))).collect()
}

#[test]
fn the_core_library_verifies() {
    let (modules, bodies) = (Modules::new(), library_bodies());
    assert!(bodies.len() > 1000);
    for (method, body) in bodies {
        if let Err(error) = verify(&modules, method, body, Trust::Compiler) {
            panic!("{error}\n{}", Printer::new(&modules).listing(method));
        }
    }
}

fn damage(body: &mut Body, donor: &Body, random: &mut fastrand::Rng) {
    let (at, offset) = (random.usize(..body.code.len()), random.u32(..body.code.len() as u32 + 2));
    let borrowed = donor.code[random.usize(..donor.code.len())].clone();
    let bounds = body.clauses.iter_mut().flat_map(|clause| [&mut clause.protected, &mut clause.handler]);
    let bound = random.choice(bounds.flat_map(|range| [&mut range.start, &mut range.end]).collect::<Vec<_>>());
    match (random.u8(..8), bound) {
        (0 | 1, Some(bound)) => *bound = offset,
        (2, _) => body.clauses.extend(donor.clauses.first().cloned()),
        (3, _) => body.code.swap(at, offset as usize % (at + 1)),
        (4, _) => body.code.insert(at, borrowed),
        (5, _) => body.code[at] = Op::Br(offset),
        (6, _) => body.locals.clone_from(&donor.locals),
        _ => body.code[at] = borrowed,
    }
}

#[test]
fn damaged_bodies_get_a_verdict() {
    const ROUNDS: usize = 40_000;
    let (modules, bodies, mut random) = (Modules::new(), library_bodies(), fastrand::Rng::with_seed(335));
    let guarded: Vec<_> = bodies.iter().filter(|(_, body)| !body.clauses.is_empty()).copied().collect();
    let mut refused = 0;
    for round in 0..ROUNDS {
        let pool = if round % 4 == 0 { &guarded } else { &bodies };
        let (method, original) = pool[random.usize(..pool.len())];
        let mut body = original.clone();
        for _ in 0..random.u8(1..4) {
            damage(&mut body, pool[random.usize(..pool.len())].1, &mut random);
        }
        let [trusted, untrusted] = [Trust::Compiler, UNTRUSTED].map(|trust| verify(&modules, method, &body, trust));
        assert!(trusted.is_ok() || untrusted.is_err(), "less trust must never accept more");
        refused += usize::from(trusted.is_err());
    }
    assert!(refused > ROUNDS / 2, "only {refused} were refused");
}
