#include "targets/tensorflow/CodeMap.h"

#include "targets/tensorflow/Disassembler.h"
#include "targets/tensorflow/SymbolTable.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/Support/xxhash.h"

#include <mutex>

using namespace assay;
using namespace llvm;

using Group = CodeUnit::Group;

namespace {

using Function = LibraryFunction;

/// Whether the symbol is a function or lambda in TensorFlow's dialects.
bool isOfDialects(StringRef symbol) {
  if (!symbol.consume_front("_Z"))
    return false;
  symbol = symbol.ltrim("ZNK");
  return symbol.consume_front("4mlir") &&
         (symbol.starts_with("2TF") || symbol.starts_with("11tf_executor") ||
          symbol.starts_with("9tf_device"));
}

/// The linker keeps an object file's functions together, so a global one is
/// from the same source as the nearest local one.
void guessSourceFiles(MutableArrayRef<Function> byAddress) {
  std::vector<Function> locals;
  copy_if(byAddress, std::back_inserter(locals),
          [](const Function &local) { return !local.sourceFile.empty(); });
  for (Function &function : byAddress) {
    auto near = std::ranges::lower_bound(locals, function.address, {},
                                         &Function::address);
    if (near != locals.begin() &&
        (near == locals.end() || function.address - near[-1].address <
                                     near->address - function.address))
      --near;
    if (near != locals.end())
      function.sourceFile = near->sourceFile;
  }
}

/// Nothing for what TableGen wrote: builders, accessors, verifiers and syntax.
std::optional<Group> groupOf(const Function &function) {
  StringRef symbol = function.symbol, file = function.sourceFile;
  // A cold part only handles exceptions.
  if (symbol.contains(".cold"))
    return std::nullopt;
  if (symbol.starts_with("_ZZ"))
    return Group::Other;
  // The dialects' own files hold the canonicalization patterns.
  if (symbol.contains("15matchAndRewriteE"))
    return file.starts_with("tf_ops") || file == "tf_remaining_ops.cc" ||
                   file == "tf_executor.cc" || file == "tf_device.cc"
               ? Group::Pattern
               : Group::Other;
  if (symbol.contains("Op4foldE"))
    return Group::Folder;
  if (symbol.contains("2TF14ShapeInference") ||
      symbol.contains("Op16inferReturnTypesE"))
    return Group::Inference;
  if (symbol.contains("__mlir_ods_") || symbol.contains("6detail") ||
      symbol.contains("Adaptor"))
    return std::nullopt;
  StringRef scope = symbol.drop_front(symbol.find("4mlir") + strlen("4mlir"));
  for (int depth = 0; depth < 2; ++depth) {
    size_t length = 0;
    if (scope.consumeInteger(10, length))
      break;
    bool isOp = scope.take_front(length).ends_with("Op");
    scope = scope.substr(length);
    if (isOp && !scope.starts_with("E"))
      return std::nullopt;
  }
  return Group::Other;
}

/// `FoldConstantIfOp` for a pattern, and `RangeOp::fold` for other functions.
std::string nameOf(StringRef symbol, Group group) {
  std::string name = demangle(symbol);
  for (StringRef noise : {"(anonymous namespace)::", "mlir::TF::", "mlir::"})
    for (size_t at; (at = name.find(noise)) != std::string::npos;)
      name.erase(at, noise.size());
  return name.substr(
      0, name.find(group == Group::Pattern ? "::matchAndRewrite" : "("));
}

CodeMap mapFunctions(std::vector<Function> functions) {
  sort(functions, [](const Function &a, const Function &b) {
    return std::tie(a.address, a.symbol) < std::tie(b.address, b.symbol);
  });
  guessSourceFiles(functions);
  CodeMap map;
  Disassembler disassembler;
  uint64_t mappedUpTo = 0;
  for (const Function &function : functions) {
    std::optional<Group> group = groupOf(function);
    // Functions with equal code may share it.
    if (!group || function.address < mappedUpTo)
      continue;
    std::optional<ControlFlow> flow = disassembler.read(function.code);
    if (!flow)
      continue;
    mappedUpTo = function.address + function.code.size();
    CodeUnit unit{nameOf(function.symbol, *group), *group,
                  xxh3_64bits(function.sourceFile + function.symbol),
                  map.units.empty() ? 0 : map.units.back().end(),
                  uint32_t(flow->blocks.size())};
    std::map<uint64_t, protocol::Probe> probes;
    for (auto [index, offset] : enumerate(flow->blocks))
      probes[offset].block = unit.firstBlock + index;
    if (group == Group::Pattern)
      for (uint64_t offset : flow->returns)
        probes[offset].firing = unit.firing();
    for (auto [offset, probe] : probes)
      if (function.code[offset] != protocol::kInt3)
        map.probes.push_back(
            {function.address + offset, probe.block, probe.firing});
    map.units.push_back(std::move(unit));
  }
  return map;
}

} // namespace

const CodeMap &assay::mapCode(const std::string &library) {
  static std::mutex mutex;
  static StringMap<CodeMap> maps;
  std::lock_guard lock(mutex);
  auto [entry, isNew] = maps.try_emplace(library);
  if (isNew)
    entry->second = mapFunctions(readFunctions(library, isOfDialects));
  return entry->second;
}
