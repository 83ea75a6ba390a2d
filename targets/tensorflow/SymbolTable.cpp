#include "targets/tensorflow/SymbolTable.h"

#include "llvm/Object/ELF.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace assay;
using namespace llvm;

/// Finding the end of each of a million symbols would take too long.
constexpr size_t kStartOfSymbol = 32;

static Expected<std::vector<LibraryFunction>>
readTable(StringRef file, function_ref<bool(StringRef)> isWanted) {
  auto elf = object::ELF64LEFile::create(file);
  if (!elf)
    return elf.takeError();
  auto sections = elf->sections();
  if (!sections)
    return sections.takeError();
  const auto *table = find_if(*sections, [](const auto &section) {
    return section.sh_type == ELF::SHT_SYMTAB;
  });
  std::vector<LibraryFunction> functions;
  if (table == sections->end() || elf->getHeader().e_machine != ELF::EM_X86_64)
    return functions;
  auto symbols = elf->symbols(table);
  if (!symbols)
    return symbols.takeError();
  auto names = elf->getStringTableForSymtab(*table);
  if (!names)
    return names.takeError();

  const char *sourceFile = "";
  for (const auto &symbol : *symbols) {
    if (symbol.st_name >= names->size())
      continue;
    const char *name = names->data() + symbol.st_name;
    if (symbol.getType() == ELF::STT_FILE)
      sourceFile = name;
    if (symbol.getType() != ELF::STT_FUNC || symbol.st_size == 0 ||
        symbol.st_shndx >= sections->size() ||
        !isWanted(names->substr(symbol.st_name, kStartOfSymbol)))
      continue;
    const auto &section = (*sections)[symbol.st_shndx];
    StringRef code = file.substr(
        section.sh_offset + symbol.st_value - section.sh_addr, symbol.st_size);
    functions.push_back(
        {name, symbol.getBinding() == ELF::STB_LOCAL ? sourceFile : "",
         symbol.st_value, std::vector<uint8_t>(code.begin(), code.end())});
  }
  return functions;
}

std::vector<LibraryFunction>
assay::readFunctions(StringRef library,
                     function_ref<bool(StringRef)> isWanted) {
  auto file = MemoryBuffer::getFile(library, /*IsText=*/false,
                                    /*RequiresNullTerminator=*/false);
  if (!file)
    return {};
  return expectedToOptional(readTable((*file)->getBuffer(), isWanted))
      .value_or(std::vector<LibraryFunction>());
}
