//! Writes a random C# program from a seed. It always ends, and prints a hash of all that it computed, so any two ways of
//! running it must print the same. Its methods are called often enough to be optimised, and then given new inputs.

use fastrand::Rng;

const PRELUDE: &str = include_str!("prelude.cs");
const METHODS: usize = 6;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Int,
    Long,
    UInt,
    ULong,
    Float,
    Double,
}

impl Kind {
    const ALL: [Kind; 9] =
        [Kind::Int, Kind::Int, Kind::Int, Kind::Long, Kind::Long, Kind::UInt, Kind::ULong, Kind::Float, Kind::Double];

    fn name(self) -> &'static str {
        ["int", "long", "uint", "ulong", "float", "double"][self as usize]
    }

    fn is_float(self) -> bool {
        matches!(self, Kind::Float | Kind::Double)
    }

    fn places(self) -> &'static [&'static str] {
        match self {
            Kind::Int => {
                &["x", "y", "z", "n", "pair.A", "wide.Second.A", "shape.Size", "own.Size", "counter", "own.Inner.A"]
            }
            Kind::Long => &["big", "total", "pair.B", "wide.First.B", "shape.Weight", "own.Weight"],
            Kind::UInt => &["bits"],
            Kind::ULong => &["mask"],
            Kind::Float => &["ratio"],
            Kind::Double => &["real", "pair.D"],
        }
    }
}

/// Each array or span, with the type of its elements and the type that they are computed in.
const SEQUENCES: [(&str, &str, Kind); 10] = [
    ("ints", "int", Kind::Int),
    ("more", "int", Kind::Int),
    ("view", "int", Kind::Int),
    ("other", "int", Kind::Int),
    ("bytes", "byte", Kind::Int),
    ("shorts", "short", Kind::Int),
    ("longs", "long", Kind::Long),
    ("floats", "float", Kind::Float),
    ("doubles", "double", Kind::Double),
    ("ints", "int", Kind::Int),
];

struct Generator {
    rng: Rng,
    /// The counters of the loops around the current statement, which nothing else assigns.
    counters: Vec<String>,
    names: usize,
    /// The methods before this one may be called.
    method: usize,
    /// Inside `finally`, control cannot jump out.
    can_jump: bool,
}

pub fn program(seed: u64, rounds: u32) -> String {
    let mut generator =
        Generator { rng: Rng::with_seed(seed), counters: Vec::new(), names: 0, method: 0, can_jump: true };
    let methods: String = (0..METHODS).map(|index| generator.method(index)).collect();
    let calls: String = (0..METHODS).map(|index| format!("Drive(Work{index}, {rounds}); ")).collect();
    format!("{PRELUDE}\nstatic partial class Program\n{{\n{methods}static void Main() {{ {calls}}}\n}}\n")
}

impl Generator {
    fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.rng.usize(..options.len())]
    }

    fn name(&mut self) -> String {
        self.names += 1;
        format!("v{}", self.names)
    }

    fn method(&mut self, index: usize) -> String {
        self.method = index;
        let body: String = (0..self.rng.usize(2..7)).map(|_| self.guarded_statement()).collect();
        format!(
            "static long Work{index}(int n, long big, double real)\n{{\n\
             int x = n, y = n * 7 - 3, z = 1; long total = 0; uint bits = (uint)big; ulong mask = (ulong)big;\n\
             float ratio = (float)real; Pair pair = pairs[n & 7]; Wide wide = default;\n\
             Shape shape = shapes[n & 3], own = new Square {{ Size = n }};\n\
             Span<int> view = ints.AsSpan(n & 15), other = (n & 1) == 0 ? more : ints.AsSpan(3, 60);\n\
             {body}Note(real + ratio + pair.D);\n\
             return x + y * 3 + z * 5 + total + big + bits + (long)mask + pair.Sum + wide.First.Sum + wide.Second.Sum \
             + own.Size + own.Weight + own.Inner.A;\n}}\n"
        )
    }

    fn guarded_statement(&mut self) -> String {
        let statement = self.statement(3);
        if self.rng.bool() { format!("try {{ {statement} }} catch (SystemException) {{ z++; }}\n") } else { statement }
    }

    fn block(&mut self, depth: u32) -> String {
        let statements: String = (0..self.rng.usize(1..4)).map(|_| self.statement(depth)).collect();
        format!("{{\n{statements}}}\n")
    }

    fn statement(&mut self, depth: u32) -> String {
        let inner = depth.saturating_sub(1);
        let can_loop = self.counters.len() < 2;
        match self.rng.u32(if depth == 0 { 0..9 } else { 0..20 }) {
            0..=3 => self.assignment(),
            4 | 5 => self.element_assignment(),
            6 | 7 => self.object_statement(),
            8 => self.jump(),
            9 | 10 => format!("if ({}) {}", self.condition(2), self.block(inner)),
            11 => format!("if ({}) {} else {}", self.condition(2), self.block(inner), self.block(inner)),
            12 => self.switch(inner),
            13 => self.try_statement(inner),
            14..=16 if can_loop => self.counted_loop(|this| this.block(inner)),
            17 | 18 if can_loop => self.counted_loop(Self::straight_body),
            19 if can_loop => self.foreach(inner),
            _ => self.assignment(),
        }
    }

    fn assignment(&mut self) -> String {
        let kind = self.pick(&Kind::ALL);
        let operator = self.pick(if kind.is_float() { &["=", "+=", "-="] } else { &["=", "+=", "-=", "^=", "|="][..] });
        format!("{} {operator} {};\n", self.pick(kind.places()), self.expression(kind, 3))
    }

    fn element_assignment(&mut self) -> String {
        let (name, element, kind) = self.pick(&SEQUENCES);
        format!("{name}[{}] = unchecked(({element})({}));\n", self.index(), self.expression(kind, 2))
    }

    fn object_statement(&mut self) -> String {
        let (value, name) = (self.expression(Kind::Int, 1), self.name());
        match self.rng.u32(0..17) {
            0 => format!("pair.Bump({value});\n"),
            1 => "pair = Swap(pair);\n".into(),
            2 => format!("pairs[{value} & 7] = pair;\n"),
            3 => format!("wide = Join(in pair, pairs[{value} & 7]);\n"),
            4 => format!("shape = Make({value});\n"),
            5 => format!("if (({value} & 63) == 9) kept = own;\n"),
            6 => format!(
                "{{ ref int {name} = ref ({}) ? ref x : ref ints[5]; Step(ref {name}, {value}); }}\n",
                self.condition(0)
            ),
            7 => format!("Step(ref {}, {value});\n", self.pick(Kind::Int.places())),
            8 => format!("if (Wrap({value}) is int {name}) y += {name};\n"),
            9 => format!("list.Add({value});\n"),
            10 => format!(
                "{{ int {name} = {value}; Func<int, int> {name}f = a => {name} += a; z += {name}f(x) + {name}f(2); }}\n"
            ),
            11 => format!(
                "{{ var {name} = new Ring {{ Next = own, Size = {value} }}; x += {name}.Area(y); if (x % 50 == 1) kept = {name}; }}\n"
            ),
            12 => format!(
                "{{ int[] {name} = [x, {value}, z]; y += {name}[1] - {name}[{} & 1]; }}\n",
                self.pick(&["0", "n"])
            ),
            13 => "pair.Link = shape; own.Inner = pair;\n".into(),
            14 => format!("shape = shapes[{value} & 3]; shape.Inner.Bump(1);\n"),
            15 if self.counters.is_empty() && self.method > 0 => {
                format!("total += Work{}({value} & 31, big, real);\n", self.rng.usize(..self.method.min(2)))
            }
            _ => format!("Note({value});\n"),
        }
    }

    fn jump(&mut self) -> String {
        let jumps = ["throw new ArithmeticException()", "return total + x", "break", "continue"];
        let allowed = if !self.can_jump { 1 } else { 2 + 2 * self.counters.len().min(1) };
        format!("if ({} % 23 == 5) {};\n", self.expression(Kind::Int, 1), self.pick(&jumps[..allowed]))
    }

    fn switch(&mut self, depth: u32) -> String {
        let cases: String =
            (0..self.rng.u32(2..6)).map(|case| format!("case {case}: {} break;\n", self.block(depth))).collect();
        format!("switch ({} & 7) {{ {cases} }}\n", self.expression(Kind::Int, 1))
    }

    fn try_statement(&mut self, depth: u32) -> String {
        let (body, caught) =
            (self.block(depth), self.pick(&["IndexOutOfRangeException", "ArithmeticException", "Exception"]));
        let filter = self.pick(&["", "", " when (Noted(x++))", " when (y > pair.A)"]);
        let catch = format!("catch ({caught}){filter} {}", self.block(0));
        let could_jump = std::mem::replace(&mut self.can_jump, false);
        let finally = format!("finally {}", self.block(depth.min(1)));
        self.can_jump = could_jump;
        format!("try {body}{}", [catch.clone(), finally.clone(), catch + &finally][self.rng.usize(..3)])
    }

    fn counted_loop(&mut self, body: impl FnOnce(&mut Self) -> String) -> String {
        let (name, sequence) = (self.name(), self.pick(&SEQUENCES).0);
        let limit = self
            .pick(&["(n & 63)", "30", "33", "LENGTH", "LENGTH", "LENGTH - 2"])
            .replace("LENGTH", &format!("{sequence}.Length"));
        let (start, step) =
            (self.pick(&["0", "0", "1", "n & 3"]), self.pick(&["1", "1", "1", "1", "2", "3", "1 + (n & 3)"]));
        self.counters.push(name.clone());
        let body = body(self);
        self.counters.pop();
        let bounds = format!("int {name}e = {limit}, {name}s = {step}");
        match self.rng.u32(0..7) {
            0 => format!("for ({bounds}, {name} = {name}e - 1; {name} >= 0; {name} -= {name}s) {body}"),
            1 => format!("for ({bounds}, {name} = {start}; {name} <= {name}e; {name} += {name}s) {body}"),
            2 => format!("{{ {bounds}, {name} = 0; do {body} while (({name} += {name}s) < {name}e); }}\n"),
            _ => format!("for ({bounds}, {name} = {start}; {name} < {name}e; {name} += {name}s) {body}"),
        }
    }

    /// The kind of body that can become vector code.
    fn straight_body(&mut self) -> String {
        let statement = |this: &mut Self| {
            let (name, element, kind) = this.pick(&SEQUENCES);
            let mut read = || {
                let alike: Vec<_> =
                    SEQUENCES.iter().filter(|sequence| sequence.2 == kind).map(|sequence| sequence.0).collect();
                format!("{}[{}]", this.pick(&alike), this.neighbour())
            };
            let (a, b) = (read(), read());
            let operator =
                this.pick(if kind.is_float() { &["+", "-", "*", "/"] } else { &["+", "-", "*", "^", "&"][..] });
            let total = ["y", "total", "", "", "ratio", "real"][kind as usize];
            match this.rng.u32(0..8) {
                0 => format!("{total} += {a} {operator} {b};"),
                1 => format!("if ({a} > {b}) z++;"),
                2 => format!("{total} = Math.Max({total}, {a});"),
                3 => format!("if ({a} < {total}) {total} = {a};"),
                4 if kind == Kind::Int => format!("total += {a} >> (n & 7);"),
                5 => format!("{name}[{}] = ({element})({a} < 50 ? {b} : 3);", this.neighbour()),
                _ => format!("{name}[{}] = ({element})({a} {operator} {b} + n);", this.neighbour()),
            }
        };
        format!("{{ {} }}\n", (0..self.rng.usize(1..3)).map(|_| statement(self)).collect::<String>())
    }

    fn foreach(&mut self, depth: u32) -> String {
        let (name, source) = (self.name(), self.pick(&["more", "view", "bytes", "list", "Upto(n & 15)"]));
        self.counters.push(name.clone());
        let body = self.block(depth);
        self.counters.pop();
        format!("foreach (int {name} in {source}) {body}")
    }

    fn neighbour(&mut self) -> String {
        let offset = self.pick(&["", "", "", "", " + 1", " + (n & 3)"]);
        format!("{}{offset}", self.counters.last().map_or("(n & 15)", String::as_str))
    }

    fn index(&mut self) -> String {
        match self.rng.u32(0..10) {
            0..=3 => self.neighbour(),
            4 => format!("{} * 2 - 1", self.neighbour()),
            5 => format!("31 - {}", self.neighbour()),
            6 => self.rng.u32(0..30).to_string(),
            _ => format!("({}) & 31", self.expression(Kind::Int, 0)),
        }
    }

    fn condition(&mut self, depth: u32) -> String {
        let kind = self.pick(&Kind::ALL);
        match self.rng.u32(if depth == 0 { 0..6 } else { 0..9 }) {
            0 => self.pick(&["shape is Circle", "kept != own", "pair.Link == null", "Noted(x)", "n > 40"]).into(),
            1..=5 => {
                let operator = self.pick(&["<", "<=", ">", ">=", "==", "!="]);
                format!("{} {operator} {}", self.expression(kind, 1), self.expression(kind, 0))
            }
            6 => format!("!({})", self.condition(depth - 1)),
            _ => format!("({} {} {})", self.condition(depth - 1), self.pick(&["&&", "||"]), self.condition(depth - 1)),
        }
    }

    fn constant(&mut self, kind: Kind) -> String {
        match kind {
            Kind::Float | Kind::Double => {
                format!("({})({})", kind.name(), self.pick(&["0.5", "4", "-1.25", "1e9", "3", "0"]))
            }
            _ => {
                let values =
                    ["1", "2", "3", "7", "8", "10", "31", "255", "1000003", "-1", "-6", "2147483647", "-2147483648"];
                format!("unchecked(({})({}))", kind.name(), self.pick(&values))
            }
        }
    }

    /// An expression that is never constant, so the compiler cannot object to its value.
    fn expression(&mut self, kind: Kind, depth: u32) -> String {
        let (inner, name) = (depth.saturating_sub(1), kind.name());
        let operators: &[&str] =
            if kind.is_float() { &["+", "-", "*", "/"] } else { &["+", "-", "*", "&", "|", "^", "+", "/", "%"] };
        match self.rng.u32(if depth == 0 { 0..3 } else { 0..17 }) {
            0 if kind == Kind::Int && !self.counters.is_empty() => {
                self.counters[self.rng.usize(..self.counters.len())].clone()
            }
            0..=2 => self.pick(kind.places()).into(),
            3 | 4 => format!("(({name}){}[{}])", self.pick(&SEQUENCES).0, self.index()),
            5..=7 => format!("({} {} {})", self.expression(kind, inner), self.pick(operators), self.constant(kind)),
            8 | 9 => {
                format!("({} {} {})", self.expression(kind, inner), self.pick(operators), self.expression(kind, inner))
            }
            10 => format!("({} ? {} : {})", self.condition(0), self.expression(kind, inner), self.constant(kind)),
            11 => format!(
                "Math.{}({}, {})",
                self.pick(&["Min", "Max"]),
                self.expression(kind, inner),
                self.expression(kind, 0)
            ),
            12 if !kind.is_float() => {
                let (shift, count) =
                    (self.pick(&["<<", ">>", ">>>"]), self.pick(&["1", "5", "31", "33", "n", "(y & 7)"]));
                format!("({} {shift} {count})", self.expression(kind, inner))
            }
            13 if !kind.is_float() => {
                let narrow = self.pick(&["byte", "sbyte", "short", "ushort"]);
                format!("(({name})({narrow}){})", self.expression(kind, inner))
            }
            14 if !kind.is_float() => {
                format!("checked({} {} ({name})(x & 63))", self.pick(kind.places()), self.pick(&["+", "-", "*"]))
            }
            15 => {
                let call = self.pick(&["shape.Area", "own.Area", "((IScore)shape).Score", "shapes[n & 3].Score"]);
                format!("(({name}){call}({}))", self.expression(Kind::Int, inner))
            }
            _ => {
                let from = self.pick(&Kind::ALL);
                format!("(({name}){})", self.expression(from, inner))
            }
        }
    }
}
