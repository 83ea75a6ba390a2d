#include "bench/commands/Workshop.h"

#include "triage/Files.h"
#include "triage/SavedFinding.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

#include <random>

using namespace assay;
using namespace assay::bench;
using namespace llvm;

static const ExitOnError orFail("assay-bench-commands: ", 2);

std::string Workshop::program(const Twine &name) const {
  return (programs + "/" + name).str();
}

std::string Workshop::freshPath() {
  return folder + "/output-" + std::to_string(pathsGiven++);
}

std::string Workshop::make(const Twine &name,
                           function_ref<void(const std::string &)> maker) {
  std::string path = (folder + "/" + name).str();
  if (!sys::fs::exists(path))
    maker(path);
  return path;
}

/// Streams, since a child's peak memory starts at that of this process.
std::string Workshop::write(const Twine &name,
                            function_ref<void(raw_ostream &)> printer) {
  return make(name, [&](const std::string &path) {
    orFail(writeToOutput(path, [&](raw_ostream &out) {
      printer(out);
      return Error::success();
    }));
  });
}

std::string Workshop::writeModule(const Twine &name,
                                  function_ref<void(raw_ostream &)> body) {
  return write(name + ".mlir", [&](raw_ostream &out) {
    out << "module attributes {tf.versions = {producer = 1000 : i32}} {\n";
    body(out);
    out << "}\n";
  });
}

void Workshop::run(const CommandLine &command) {
  constexpr unsigned kCpuLimit = 600;
  std::string log = freshPath();
  if (int status = measure(command, log, kCpuLimit).exitStatus;
      status != 0 && status != 1)
    orFail(
        createStringError("'" + join(command, " ") + "' failed; see " + log));
}

std::string Workshop::generatedFolder(size_t count, size_t ops) {
  return make(formatv("generated-{0}x{1}", count, ops),
              [&](const std::string &path) {
                run({program("assay"), "gen", "--out", path, "--seed", seed,
                     "--count", utostr(count), "--ops", utostr(ops)});
              });
}

std::string Workshop::generated(size_t ops) {
  return orFail(listFolder(generatedFolder(1, ops))).front();
}

constexpr StringLiteral kUnranked = "tensor<*xf32>", kSmall = "tensor<4xf32>";

/// `%v0` becomes `%v{count}`, and its numbers stay near where they were.
static void printSteps(raw_ostream &out, size_t count, StringRef argumentType) {
  constexpr StringLiteral kSteps[] = {"Neg", "AddV2", "Tanh", "Neg",
                                      "Neg", "Add",   "Sin",  "Maximum"};
  for (size_t index = 0; index < count; ++index) {
    StringRef step = kSteps[index % std::size(kSteps)];
    bool isBinary = is_contained({"AddV2", "Add", "Maximum"}, step);
    out << formatv("  %v{0} = \"tf.{1}\"(%v{2}{3}) : ({4}{5}) -> {6}\n",
                   index + 1, step, index, isBinary ? ", %y" : "",
                   index ? StringRef(kUnranked) : argumentType,
                   isBinary ? ", " + argumentType.str() : "", kUnranked);
  }
}

static void printChain(raw_ostream &out, const Twine &heading, size_t ops,
                       StringRef type, bool isFaulty = false) {
  std::string results = kUnranked.str() + (isFaulty ? ", tensor<*xi1>" : "");
  out << formatv("func.func {0}(%v0: {1}, %y: {1}) -> ({2}) {{\n",
                 heading.str(), type, results);
  printSteps(out, ops, type);
  if (isFaulty)
    out << formatv(R"(  %less = "tf.Less"(%v{0}, %y) : ({1}, {2}) -> {3}
  %not = "tf.LogicalNot"(%less) : ({3}) -> {3}
)",
                   ops / 2, kUnranked, type, "tensor<*xi1>");
  out << formatv("  return %v{0}{1} : {2}\n}\n", ops, isFaulty ? ", %not" : "",
                 results);
}

std::string Workshop::chain(size_t ops) {
  return writeModule("chain-" + Twine(ops), [&](raw_ostream &out) {
    printChain(out, "@main", ops, kSmall);
  });
}

std::string Workshop::faultyChain(size_t ops) {
  return writeModule("faulty-chain-" + Twine(ops), [&](raw_ostream &out) {
    printChain(out, "@main", ops, kSmall, /*isFaulty=*/true);
  });
}

static std::string vectorType(size_t elements) {
  return formatv("tensor<{0}xf32>", elements);
}

std::string Workshop::largeArguments(size_t elements) {
  return writeModule("arguments-" + Twine(elements), [&](raw_ostream &out) {
    printChain(out, "@main", 8, vectorType(elements));
  });
}

std::string Workshop::faultyLargeArguments(size_t elements) {
  return writeModule(
      "faulty-arguments-" + Twine(elements), [&](raw_ostream &out) {
        printChain(out, "@main", 8, vectorType(elements), /*isFaulty=*/true);
      });
}

std::string Workshop::largeConstant(size_t elements) {
  return writeModule("constant-" + Twine(elements), [&](raw_ostream &out) {
    std::string type = vectorType(elements);
    out << formatv("func.func @main(%x: {0}) -> {0} {{\n", type)
        << R"(  %c = "tf.Const"() {value = dense<"0x)";
    std::mt19937 engine(std::stoull(seed));
    for (size_t index = 0; index < elements; ++index)
      out << toHex(bit_cast<std::array<uint8_t, sizeof(float)>>(
          std::normal_distribution<float>()(engine)));
    out << formatv(R"("> : {0}} : () -> {0}
  %twice = "tf.AddV2"(%c, %c) : ({0}, {0}) -> {0}
  %negated = "tf.Neg"(%x) : ({0}) -> {0}
  %result = "tf.Sub"(%twice, %negated) : ({0}, {0}) -> {0}
  return %result : {0}
}
)",
                   type);
  });
}

static void printCall(raw_ostream &out, size_t step, const Twine &callee) {
  out << formatv("  %v{0} = \"tf.PartitionedCall\"(%v{1}, %y) {{f = @{2}} : "
                 "({3}, {3}) -> {3}\n",
                 step + 1, step, callee.str(), kSmall);
}

static void printCaller(raw_ostream &out, const Twine &name, size_t calls,
                        function_ref<std::string(size_t)> calleeAt) {
  out << formatv("func.func @{0}(%v0: {1}, %y: {1}) -> {1} {{\n", name.str(),
                 kSmall);
  for (size_t step = 0; step < calls; ++step)
    printCall(out, step, calleeAt(step));
  out << formatv("  return %v{0} : {1}\n}\n", calls, kSmall);
}

std::string Workshop::functions(size_t count) {
  return writeModule("functions-" + Twine(count), [&](raw_ostream &out) {
    for (size_t index = 0; index < count; ++index)
      printCaller(out, "f" + Twine(index), 1, [](size_t) { return "shared"; });
    printChain(out, "private @shared", 2, kSmall);
  });
}

std::string Workshop::faultyFunctions(size_t count) {
  return writeModule("faulty-functions-" + Twine(count), [&](raw_ostream &out) {
    for (size_t index = 0; index < count; ++index)
      printChain(out, "@f" + Twine(index), 4, kSmall, /*isFaulty=*/true);
  });
}

/// All but the last of the functions that `@main` calls.
static void printCallees(raw_ostream &out, size_t count) {
  printCaller(out, "main", count, [&](size_t index) {
    return index + 1 < count ? "f" + utostr(index) : "last";
  });
  for (size_t index = 0; index + 1 < count; ++index)
    printChain(out, "private @f" + Twine(index), 8, kSmall);
}

std::string Workshop::callees(size_t count) {
  return writeModule("callees-" + Twine(count), [&](raw_ostream &out) {
    printCallees(out, count);
    printChain(out, "private @last", 8, kSmall);
  });
}

std::string Workshop::faultyCallees(size_t count) {
  return writeModule("faulty-callees-" + Twine(count), [&](raw_ostream &out) {
    printCallees(out, count);
    out << formatv(R"(func.func private @last(%x: {0}, %y: {0}) -> {0} {{
  %less = "tf.Less"(%x, %y) : ({0}, {0}) -> {1}
  %not = "tf.LogicalNot"(%less) : ({1}) -> {1}
  %result = "tf.Cast"(%not) : ({1}) -> {0}
  return %result : {0}
}
)",
                   kSmall, "tensor<4xi1>");
  });
}

std::string Workshop::compiled(const std::string &file) {
  return make("compiled-" + utohexstr(hash_value(file)) + ".mlir",
              [&](const std::string &path) {
                run({program("assay-opt"), "--tf-shape-inference",
                     "--canonicalize", file, "-o", path});
              });
}

std::string Workshop::rules(size_t count) {
  constexpr StringLiteral kRules[] = {
      "(TF_NegOp (TF_NegOp $a)), (replaceWithValue $a)",
      "(TF_SubOp $a, (TF_NegOp $b)), (TF_AddV2Op $a, $b)",
      "(TF_SubOp $a, $a), (TF_ZerosLikeOp $a)"};
  return write(formatv("rules-{0}.td", count), [&](raw_ostream &out) {
    out << "include \"tensorflow/compiler/mlir/tensorflow/ir/tf_ops.td\"\n";
    for (size_t index = 0; index < count; ++index)
      out << formatv("def Rule{0} : Pat<{1}>;\n", index,
                     kRules[index % std::size(kRules)]);
  });
}

std::string Workshop::campaign(size_t findings) {
  std::string model = make("campaign", [&](const std::string &path) {
    run({program("assay"), "fuzz", "--out", path, "--seed", seed, "-j", "1",
         "--runs", "2000", "--target", "builtin", "--rules", "tf-2019"});
  });
  return make("campaign-" + Twine(findings), [&](const std::string &path) {
    std::vector<std::string> found = orFail(listFindings(model));
    if (found.empty())
      orFail(createStringError("the campaign in " + model + " found nothing"));
    orFail(makeFolder(path + "/findings"));
    orFail(errorCodeToError(
        sys::fs::copy_file(model + "/stats.json", path + "/stats.json")));
    for (size_t index = 0; index < findings; ++index) {
      const std::string &from = found[index % found.size()];
      std::string id = formatv("{0}-{1}", sys::path::filename(from), index);
      json::Object record = orFail(readFindingRecord(from));
      record["id"] = id;
      orFail(copyFinding(from, (path + "/findings/" + Twine(id)).str(),
                         std::move(record)));
    }
  });
}
