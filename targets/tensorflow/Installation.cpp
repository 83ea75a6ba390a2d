#include "targets/tensorflow/Installation.h"

#include "llvm/Object/ELF.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Process.h"

#include <cstring>
#include <set>

using namespace llvm;

Expected<std::string> assay::findTensorFlowLibrary(StringRef folder) {
  std::string root = folder.empty() ? sys::Process::GetEnv("ASSAY_TENSORFLOW")
                                          .value_or(ASSAY_PINNED_TENSORFLOW)
                                    : folder.str();
  for (StringRef below : {"/", "/lib/", "/tensorflow/"}) {
    SmallString<128> path;
    if (!sys::fs::real_path(root + below + "libtensorflow_cc.so.2", path))
      return path.str().str();
  }
  return createStringError(
      "no TensorFlow at '" + root +
      "': there is no libtensorflow_cc.so.2 in it or in its lib folder.\n"
      "Give --tensorflow (or ASSAY_TENSORFLOW) a wheel's 'tensorflow' folder "
      "or a conda prefix, "
      "or run 'make tensorflow' to install the pinned wheel");
}

static StringRef readOnlyData(StringRef file) {
  auto elf = expectedToOptional(object::ELF64LEFile::create(file));
  auto sections = elf ? expectedToOptional(elf->sections()) : std::nullopt;
  for (const auto &section : sections.value_or(object::ELF64LE::ShdrRange()))
    if (expectedToOptional(elf->getSectionName(section)) == ".rodata")
      return file.substr(section.sh_offset, section.sh_size);
  return {};
}

std::vector<std::string> assay::readPatternNames(StringRef library) {
  auto file = MemoryBuffer::getFile(library, /*IsText=*/false,
                                    /*RequiresNullTerminator=*/false);
  if (!file)
    return {};
  // A pattern's name is that of its class, which llvm::getTypeName cuts out of
  // a __PRETTY_FUNCTION__ string. Other classes come along, and do no harm.
  constexpr StringLiteral kLead = "DesiredTypeName = ",
                          kMarker = "DesiredTypeName = mlir::";
  std::set<std::string> names;
  StringRef rest = readOnlyData((*file)->getBuffer());
  while (const void *found =
             memmem(rest.data(), rest.size(), kMarker.data(), kMarker.size())) {
    rest = rest.drop_front(static_cast<const char *>(found) - rest.data() +
                           kLead.size());
    StringRef name =
        rest.take_until([](char c) { return c == ']' || c == ';' || c == 0; });
    bool ours = name.starts_with("mlir::TF::") ||
                name.starts_with("mlir::tf_executor::") ||
                name.starts_with("mlir::tf_device::");

    if (ours && !name.contains("::detail::") && !name.contains("<Empty>") &&
        !name.contains("::Trait<"))
      names.insert(name.str());
  }
  return {names.begin(), names.end()};
}
