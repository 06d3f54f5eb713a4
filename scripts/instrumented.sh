# shellcheck shell=bash
# Builds with Clang's sanitizers, and what runs in them. Part of ./dev.

clang_packages=(clang-19 libclang-rt-19-dev llvm-19)
fuzzers=(files info nodes typed)

# instrument NAME SANITIZERS FUZZ TARGET...: builds in build/NAME. As one unit a target, it takes a fraction of the time.
instrument() {
    cmake -S "$root" -B "$build/$1" -G Ninja --log-level=WARNING -DBUILD_TESTING=ON -DSLOTSCOPE_FUZZ="$3" \
        -DCMAKE_CXX_COMPILER=clang++-19 -DCMAKE_BUILD_TYPE=None "${as_one_unit[@]}" \
        -DCMAKE_CXX_FLAGS="-fsanitize=$2 -O1 -g1 -fno-omit-frame-pointer -D_GLIBCXX_ASSERTIONS -Wno-deprecated-declarations" >/dev/null
    cmake --build "$build/$1" --parallel "$jobs" --target "${@:4}" >&2
}

# fuzz [NAME [LIBFUZZER FLAGS]]: the corpus grows from run to run, and a failing input is kept beside it.
fuzz() {
    local name names=("${@:1:1}")
    ((${#names[@]})) || names=("${fuzzers[@]}")
    if [[ ! -f $root/tests/fuzz/${names[0]}.dict ]]; then
        echo "Give one of these fuzzers, or none for all: ${fuzzers[*]}." >&2
        return 2
    fi
    install_packages "${test_packages[@]}" "${clang_packages[@]}"
    instrument fuzz address,undefined ON slotscope-fuzz
    for name in "${names[@]}"; do
        mkdir -p "$build/fuzz/corpus/$name"
        # With no saved connections for a target to name.
        XDG_CONFIG_HOME=$build/fuzz/config UBSAN_OPTIONS=halt_on_error=1:print_stacktrace=1 \
            "$build/fuzz/tests/fuzz/slotscope-fuzz" "--$name" -dict="$root/tests/fuzz/$name.dict" -max_total_time=600 \
            -timeout=10 -print_final_stats=1 -artifact_prefix="$build/fuzz/$name-" "${@:2}" "$build/fuzz/corpus/$name"
    done
}

# sanitize address|thread [CTEST ARGS]: reports go to files, so that one from a child process counts too.
sanitize() {
    # The fuzzers' build has the address sanitizer already.
    local tree=(fuzz "address,undefined" ON)
    [[ $1 == address ]] || tree=(thread thread OFF)
    local reports=$build/${tree[0]}/reports suppressions=$root/tests/sanitize status=0
    instrument "${tree[@]}" test_programs
    rm -rf "$reports"
    mkdir "$reports"
    ASAN_OPTIONS="log_path='$reports/report' ${ASAN_OPTIONS:-}" \
        UBSAN_OPTIONS="log_path='$reports/report' print_stacktrace=1" \
        LSAN_OPTIONS="suppressions='$suppressions/leak.supp' print_suppressions=0" \
        TSAN_OPTIONS="log_path='$reports/report' suppressions='$suppressions/thread.supp'" \
        ctest --test-dir "$build/${tree[0]}" --output-on-failure --no-tests=error --parallel "$jobs" "${@:2}" || status=$?
    if compgen -G "$reports/*" >/dev/null; then
        cat "$reports"/* >&2
        status=1
    fi
    return "$status"
}
