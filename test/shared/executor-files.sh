#!/bin/bash
# Holds the tf_executor dialect to TensorFlow's own files, where they are at hand.
# usage: executor-files.sh ASSAY_OPT SHARED_DIR
set -euo pipefail
opt=$1 shared=$2
if [[ ! -d $shared/upstream ]]; then
  echo "skipped: $shared is absent"
  exit 77
fi
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
fail() { echo "FAIL: $*"; exit 1; }

# The generic form shows all that the custom one might lose.
for file in "$shared"/upstream/{tf_executor_ops,executor_canonicalize}.mlir \
    $(grep -l tf_executor "$shared"/cases/models/*.mlir); do
  "$opt" "$file" --mlir-print-op-generic -o "$scratch/read"
  "$opt" "$file" | "$opt" --mlir-print-op-generic -o "$scratch/reread"
  diff "$scratch/read" "$scratch/reread" || fail "$file does not round-trip"
done

for file in $(grep -l tf_executor "$shared"/cases/models/*.mlir); do
  "$opt" "$file" --tf-raise-control-flow -o "$scratch/raised"
  if grep -E 'tf_executor|"_tf' "$scratch/raised"; then
    fail "$file is not raised"
  fi
done

csplit --quiet --prefix "$scratch/case" \
  "$shared/upstream/tf_executor_ops_invalid.mlir" '/^.. -----/' '{*}'
for case in "$scratch"/case*; do
  status=0
  "$opt" "$case" &> /dev/null || status=$?
  [[ $status == 1 ]] || fail "exit status $status, not 1, for: $(cat "$case")"
done
echo "refused $(find "$scratch" -name 'case*' | wc -l) invalid cases"
