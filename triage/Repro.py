"""The parts of every repro.py. A line `#: NAME` opens a part."""

PIPELINE, PROGRAM, WRONG_OUTPUT = "", "", ""
INPUTS: list[str] = []
ZERO_SIGN_COUNTS = False
#: imports
import re
import sys

import tensorflow as tf
#: imports-to-run
from collections.abc import Iterator
from typing import Any

import numpy as np
from tensorflow.python.framework import op_def_registry
#: imports-to-fork
import subprocess
#: compile


def compile_mlir(text: str, pipeline: str) -> str:
    output: str = tf.mlir.experimental.run_pass_pipeline(text, pipeline)
    if output == "// error":
        raise tf.errors.UnknownError(None, None, "the pass failed")
    return output
#: dies


def is_faulty() -> bool:
    if sys.argv[1:] == ["--child"]:
        print("ready", flush=True)
        compile_mlir(PROGRAM, PIPELINE)
        return False
    command = [sys.executable, __file__, "--child"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as child:
        assert child.stdout
        child.stdout.readline()
        try:
            print("the compiler ends with status", child.wait(timeout=10))
        except subprocess.TimeoutExpired:
            print("the compiler does not end")
            child.kill()
    return child.returncode != 0
#: fails


def is_faulty() -> bool:
    compile_mlir(compile_mlir(PROGRAM, PIPELINE), "")
    return False
#: outline


def outline(text: str) -> list[str]:
    """The lines of a module, whatever their order and the names of values."""
    return sorted(re.sub(r"%[\w.]+", "%", text).splitlines())
#: unstable


def is_faulty() -> bool:
    once = compile_mlir(PROGRAM, PIPELINE)
    twice = compile_mlir(once, PIPELINE)
    print("once:", once, "twice:", twice, sep="\n")
    return outline(once) != outline(twice)
#: recorded


def is_faulty() -> bool:
    """Whether the compiler still gives the output that was found to be wrong."""
    output = compile_mlir(PROGRAM, PIPELINE)
    print(output)
    return outline(output) == outline(compile_mlir(WRONG_OUTPUT, ""))
#: run


# The rest runs MLIR text op by op on TensorFlow's eager kernels.
Values = list[Any]
SPECIAL: dict[str, Any] = {}
VARIABLES: dict[str, Values] = {}
VALUE, TYPE = r"%[\w.#]+", r"tensor<[^ ,()]*"


def dtype_of(type_: str) -> Any:
    name = re.findall(r"(complex<f\d\d|b?f\d+|u?i\d+)>", type_)[0]
    odd = {"i1": "bool", "complex<f32": "complex64", "complex<f64": "complex128"}
    return tf.as_dtype(odd.get(name) or name.replace("i", "int").replace("f", "float"))


def shape_of(type_: str) -> Any:
    sizes = re.findall(r"tensor<((?:[\d?*]+x)*)", type_)[-1].split("x")[:-1]
    return tf.TensorShape(None if "*" in sizes else [None if s == "?" else int(s) for s in sizes])


def constant(text: str) -> Any:
    body, type_ = re.findall(rf"dense<(.*?)> : ({TYPE})", text)[0]
    dtype, shape = dtype_of(type_), shape_of(type_).as_list()
    part = dtype.real_dtype.as_numpy_dtype
    data = bytes.fromhex(body[3:-1]) if body.startswith('"') else b""
    for word in [] if data else re.findall(r"[\w.+-]+", body):
        if word.startswith("0x"):
            data += int(word, 16).to_bytes(dtype.real_dtype.size, "little")
        else:
            number = word == "true" if dtype.is_bool else int(word) if dtype.is_integer else float(word)
            data += np.array(number, part).tobytes()
    return tf.constant(np.resize(np.frombuffer(data, dtype.as_numpy_dtype), shape))


def attribute(text: str, name: str) -> Any:
    found = re.search(rf'[{{ ]{name} = ("[^"]*"|\[.*?\]|[\w.+-]+)', text)
    words = re.findall(r'"[^"]*"|true|false|(?<!\w)-?\d[\w.+-]*', found[1] if found else "")
    values = [w[1:-1] if w[0] == '"' else w == "true" if w.isalpha() else float(w) if "." in w else int(w, 0)
              for w in words]
    return values if found and found[1][0] == "[" else next(iter(values), None)


def run_kernel(name: str, text: str, operands: Values, types: list[str]) -> Values:
    if name in ("Const", "constant"):
        return [constant(text)]
    if name == "cast" or name in ("Cast", "Identity", "IdentityN") and "!tf_type" in "".join(types):
        return operands
    op = op_def_registry.get(name)
    given = {a.name: v for a in op.attr if (v := attribute(text, a.name)) is not None}
    for output, type_ in zip(op.output_arg, types):
        if output.type_attr or output.type == tf.variant:
            given[output.type_attr or "element_dtype"] = dtype_of(type_)
        given[output.number_attr] = len(types)
    lists = [i.name for i in op.input_arg if i.number_attr or i.type_list_attr]
    size, rest = (len(operands) - len(op.input_arg)) // max(len(lists), 1) + 1, iter(operands)
    for i in op.input_arg:
        given[i.name] = [next(rest) for _ in range(size)] if i.name in lists else next(rest)
    kernel = getattr(tf.raw_ops, name)
    names = [i.name for i in op.input_arg] + [a.name for a in op.attr if a.type != "type" and a.name != "N"]
    spelled = [k for k in kernel.__signature__.parameters if k != "name"]
    # Python has its own names for some arguments.
    renamed = dict(zip((k for k in spelled if k not in names + list(given)), (n for n in names if n not in spelled)))
    wanted = {k: given[renamed.get(k, k)] for k in spelled if renamed.get(k, k) in given}
    return [r for r in tf.nest.flatten(kernel(**wanted)) if r is not None]


def parse(lines: Iterator[str]) -> tuple[Values, str]:
    """The ops up to the next closing line, each as its text and its regions."""
    ops: Values = []
    for line in map(str.strip, lines):
        if line.startswith("}"):
            return ops, line
        regions = []
        while line.endswith("{"):
            region, closing = parse(lines)
            regions.append(region)
            line += closing
        ops.append((line, regions))
    return ops, ""


def check(value: Any, type_: str) -> Any:
    for tensor in contents(value, type_):
        if tensor.dtype != dtype_of(type_) or not shape_of(type_).is_compatible_with(tensor.shape):
            raise tf.errors.UnknownError(None, None, f"a {type_} holds {tensor!r}")
    return value


def run_block(ops: Values, header: str, arguments: Values, scope: dict[str, Any]) -> Values:
    if ops[0][0].startswith("^"):
        header, ops = ops[0][0], ops[1:]
    for (name, type_), value in zip(re.findall(rf"({VALUE}): ({TYPE})", header), arguments):
        scope[name] = check(value, type_)
    for text, regions in ops[:-1]:
        results, name, rest = re.findall(r'^(%.*? = )?"?(?:\w+\.)?(\w+)(.*)', text)[0]
        operands = [scope[v] for v in re.findall(VALUE, rest)]
        types = re.findall(TYPE, re.split(r" -> |> to |> : (?=tensor)", rest)[-1])
        values = (SPECIAL[name](rest, operands, regions, scope) if name in SPECIAL
                  else run_kernel(name, rest, operands, types))
        names = [f"{v}#{i}" if n else v for v, n in re.findall(rf"({VALUE}):?(\d*)", results)
                 for i in range(int(n or 1))]
        scope.update(zip(names, map(check, values, types)))
    return [scope[v] for v in re.findall(VALUE, ops[-1][0])]


def outcome(module: str) -> Values:
    functions = parse(iter(module.splitlines()))[0][0][1][0]
    header, (body,) = next(f for f in functions if f[0].startswith("func.func @"))
    VARIABLES.clear()
    types = [t for _, t in re.findall(rf"({VALUE}): ({TYPE})", header)]
    arguments = list(map(feed, map(constant, INPUTS), types))
    try:
        results = run_block(body, header, arguments, {"functions": functions})
    except AssertionError:
        return [np.array("an assertion failed")]
    types = re.findall(TYPE, body[-1][0])
    tensors = [t for r, type_ in zip(results, types) for t in contents(r, type_)]
    return [t.numpy() for t in tensors + [t for _, v in sorted(VARIABLES.items()) for t in v]]


def same(a: Any, b: Any) -> bool:
    if a.shape != b.shape or a.dtype != b.dtype:
        return False
    if np.iscomplexobj(a):
        return same(a.real, b.real) and same(a.imag, b.imag)
    equal = a == b
    if ZERO_SIGN_COUNTS and a.dtype.kind in "fV":
        equal &= np.signbit(a) == np.signbit(b)
    return bool(np.all(equal | (a != a) & (b != b)))


def is_faulty() -> bool:
    try:
        before = outcome(compile_mlir(PROGRAM, ""))
    except tf.errors.OpError as error:
        raise ValueError("the program itself does not run") from error
    output = compile_mlir(PROGRAM, PIPELINE)
    print(output, "before:", *map(repr, before))
    after = outcome(output)
    print(" after: ", *map(repr, after))
    return len(before) != len(after) or not all(map(same, before, after))
#: stateless


def feed(tensor: Any, type_: str) -> Any:
    return tensor


def contents(value: Any, type_: str) -> Values:
    return [value]
#: state


# A variable is a Python list of at most one tensor.
def feed(tensor: Any, type_: str) -> Any:
    if "resource" in type_:
        return VARIABLES.setdefault(f" {len(VARIABLES):04}", [tensor])
    return tf.raw_ops.TensorListFromTensor(tensor=tensor, element_shape=-1) if "variant" in type_ else tensor


def contents(value: Any, type_: str) -> Values:
    if "!tf_type" not in type_:
        return [value]
    if type_.count("tensor<") == 1 or "resource" in type_:
        return []
    found = []
    for index in range(tf.raw_ops.TensorListLength(input_handle=value)):
        try:
            found.append(tf.raw_ops.TensorListGetItem(
                input_handle=value, index=index, element_shape=-1, element_dtype=dtype_of(type_)))
        except tf.errors.InvalidArgumentError:
            pass  # The element is not set.
    return found


def held(text: str, value: Any) -> Any:
    subtype = re.search(rf"resource<({TYPE})", text)
    return check(value, subtype[1]) if subtype else value


def read(text: str, operands: Values, *_: Any) -> Values:
    if not operands[0]:
        raise tf.errors.FailedPreconditionError(None, None, "the variable has no value")
    return [held(text, operands[0][0])]


def assign(text: str, variable: Values, value: Any) -> Values:
    variable[:] = [held(text, value)]
    return []


def assert_true(text: str, operands: Values, *_: Any) -> Values:
    if not operands[0]:
        raise AssertionError
    return []


SPECIAL.update(
    VarHandleOp=lambda t, *_: [VARIABLES.setdefault(f"{attribute(t, 'container')}/{attribute(t, 'shared_name')}", [])],
    ReadVariableOp=read,
    AssignVariableOp=lambda t, x, *_: assign(t, x[0], x[1]),
    AssignAddVariableOp=lambda t, x, *_: assign(t, x[0], read(t, x)[0] + x[1]),
    AssignSubVariableOp=lambda t, x, *_: assign(t, x[0], read(t, x)[0] - x[1]),
    VariableShape=lambda t, x, *_: [tf.shape(read(t, x)[0], dtype_of(t.split("->")[-1]))],
    VarIsInitializedOp=lambda t, x, *_: [tf.constant(bool(x[0]))],
    Assert=assert_true,
)
#: control


def call(text: str, operands: Values, regions: Values, scope: dict[str, Any], index: int = 0) -> Values:
    """Runs a region or a callee of an op. Callees count in the order of their attributes."""
    if regions:
        return run_block(regions[index], "", operands, dict(scope))
    name = re.findall(r"@[\w.$]+", text)[index]
    header, (body,) = next(f for f in scope["functions"] if name + "(" in f[0])
    return run_block(body, header, operands, {"functions": scope["functions"]})


def is_true(tensor: Any) -> bool:
    return bool(tensor.numpy() if tensor.shape.rank == 0 else tensor.numpy().size)


def run_if(text: str, operands: Values, regions: Values, scope: dict[str, Any]) -> Values:
    return call(text, operands[1:], regions, scope, is_true(operands[0]) != bool(regions))


def run_case(text: str, operands: Values, regions: Values, scope: dict[str, Any]) -> Values:
    index, count = int(operands[0]), len(regions) or text.count("@")
    return call(text, operands[1:], regions, scope, index if 0 <= index < count else -1)


def run_while(text: str, values: Values, regions: Values, scope: dict[str, Any]) -> Values:
    condition, body = (0, 1) if regions else (1, 0)
    while is_true(call(text, values, regions, scope, condition)[0]):
        values = call(text, values, regions, scope, body)
    return values


SPECIAL.update(If=run_if, IfRegion=run_if, Case=run_case, CaseRegion=run_case, While=run_while,
               WhileRegion=run_while, call=call, LegacyCall=call, PartitionedCall=call, StatefulPartitionedCall=call)
#: main


def main() -> int:
    try:
        compile_mlir(PROGRAM, "")
        try:
            faulty = is_faulty()
        except tf.errors.OpError as error:
            print(error.message.strip())
            faulty = True
    except Exception as error:
        print("cannot tell:", repr(error))
        return 2
    print("TensorFlow", tf.__version__, "has the fault" if faulty else "does not have the fault")
    return int(faulty)


sys.exit(main())
