# What the scripts for other systems share. They set `target`, and may set more `options` for cargo.
#
# Each needs Rust's standard library for its target (rustup target add), or else the library's source (rust-src).

options=()

# Runs a cargo command for the target.
cross() {
    local command=("$1" --locked --target "$target" "${options[@]}")
    if [[ -d $(rustc --print sysroot)/lib/rustlib/$target ]]; then
        cargo "${command[@]}" "${@:2}"
    else
        # Otherwise cargo adds `test` for some selections of tests only, and builds everything again for the others.
        RUSTC_BOOTSTRAP=1 cargo "${command[@]}" -Zbuild-std=std,test "${@:2}"
    fi
}

# Runs the tests that the arguments name, such as `--test programs -- FILTER`. Every call names the same packages, so
# that nothing is built twice.
cross_test() {
    cross test --no-fail-fast -p claret-os -p claret-gc -p claret-tests "$@"
}

# Every test that runs compiled code, the collector or the system's calls. That leaves out the tests of the compilers
# alone, which are safe Rust, and those that start another process: cargo, for `misuse`, or the command.
cross_test_all() {
    cross_test --lib --test heap --test programs --test random_programs --test machine --test sdk -- --skip misuse
}
