#!/bin/bash
# Proves TensorFlow's own rule files, where they are at hand.
# usage: prove-upstream.sh ASSAY 2019 SHARED_DIR
#        prove-upstream.sh ASSAY current [CHECKOUT], by default $ASSAY_TENSORFLOW_SOURCE
set -euo pipefail
assay=$1 edition=$2 folder=${3:-${ASSAY_TENSORFLOW_SOURCE:-}}
if [[ $edition == 2019 ]]; then
  file=$folder/upstream/canonicalize-2019.td flags=()
else
  file=$folder/tensorflow/compiler/mlir/tensorflow/transforms/canonicalize.td flags=(-I "$folder")
fi
if [[ ! -f $file ]]; then
  echo "skipped: $file is absent"
  exit 77
fi
fail() { echo "FAIL: $*"; exit 1; }

status=0
lines=$("$assay" prove "$file" "${flags[@]}" --json) || status=$?
[[ $status == 1 ]] || fail "exit status $status, not 1"
rules() { grep -o '"rule":"[^"]*"' | sort -u; }
judged=$(comm -23 <(rules <<<"$lines") <(grep '"verdict":"inconclusive"' <<<"$lines" | rules) | wc -l)
echo "$judged rules have a verdict on every type"
if [[ $edition == 2019 ]]; then ((judged == 24)); else ((judged >= 34)); fi || fail "too few"

# usage: expect RULE TYPE KIND VERDICT
expect() {
  grep -E "$3.*\"rule\":\"$1\",.*\"type\":\"$2\",\"verdict\":\"$4\"" <<<"$lines" >/dev/null ||
    fail "$1 on $2 is not $4 $3"
}
for comparison in Greater GreaterEqual Less LessEqual; do
  expect LogicalNotOf$comparison f32 '"kind":"value"' finding
  expect LogicalNotOf$comparison i32 '' proved
done
expect SquareOfSub 'complex<f32>' '"kind":"value"' finding
expect SquareOfSub f32 '' proved
expect TruncateDivWithSqrtDivisor f32 '"kind":"value"' finding
expect BitcastNested f32 '"kind":"(shape|new-error)"' finding
expect DivWithSqrtDivisor f32 '"kind":"rounding"' note
