#!/bin/sh
# usage: faulty-opt.sh ASSAY_OPT [flags]
# assay-opt, except that its cse goes wrong in another way on each of some ops.
input=$(cat)
case "$*" in *cse*)
  case "$input" in
    *tf.Sin*) kill -SEGV $$ ;;
    *tf.Cos*) while :; do :; done ;;
    *tf.Tan*) echo "error: cse gives up" >&2; exit 1 ;;
    *tf.Exp*) input=$(printf '%s\n' "$input" | sed 's/"tf.Exp"(%arg0) : (/"tf.Exp"(%arg0, %arg0) : (tensor<2xf32>, /')
      case "$*" in *--verify-each=false*) printf '%s\n' "$input"; exit ;; esac ;;
  esac
esac
printf '%s\n' "$input" | "$@"
