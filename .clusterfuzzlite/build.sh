#!/usr/bin/env bash
# Builds the libFuzzer targets of the in-tree compiler, from the top of the
# checkout, as ClusterFuzzLite and OSS-Fuzz ask.
set -euo pipefail
: "${CXX:?}" "${CXXFLAGS:?}" "${LIB_FUZZING_ENGINE:?}" "${OUT:?}" "${WORK:?}"
mkdir -p "$OUT" "$WORK"

targets=(assay-fuzz-{canonicalize,inference,parser,raise})

# The packaged MLIR passes libstdc++'s types through its interface, so libc++ is
# out of the question. libFuzzer has a private C++ library, and does not mind.
flags=${CXXFLAGS// -stdlib=libc++/}
flags=${flags#-stdlib=libc++ }

# The flags go to the compiler under test and to the link, and not to the judge.
env -u CFLAGS -u CXXFLAGS cmake -S . -B "$WORK/build" -G Ninja --log-level=WARNING \
  -DASSAY_FUZZ_FLAGS="$flags" -DASSAY_FUZZ_ENGINE="$LIB_FUZZING_ENGINE"
cmake --build "$WORK/build" --target "${targets[@]}"

(cd corpus && zip --quiet --recurse-paths - . --include '*.mlir') >"$WORK/seeds.zip"
for target in "${targets[@]}"; do
  cp "$WORK/build/bin/$target" "$OUT/"
  cp "$WORK/seeds.zip" "$OUT/${target}_seed_corpus.zip"
  # A runner's own ASAN_OPTIONS outrank those in the program.
  printf '%s\n' '[libfuzzer]' 'max_len = 8192' '' '[asan]' 'allow_user_poisoning = 0' \
    >"$OUT/$target.options"
done
