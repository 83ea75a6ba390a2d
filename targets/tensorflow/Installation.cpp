#include "targets/tensorflow/Installation.h"

#include "targets/Subprocess.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Object/ELF.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"

#include <cstring>
#include <set>

using namespace llvm;

std::string assay::dataPath(StringRef name) {
  SmallString<128> path(sys::fs::getMainExecutable(nullptr, nullptr));
  sys::path::append(path, "../../share/assay", name);
  sys::path::remove_dots(path, /*remove_dot_dot=*/true);
  return path.str().str();
}

static std::optional<std::string> libraryUnder(StringRef root) {
  for (StringRef below : {"/", "/lib/", "/tensorflow/"}) {
    SmallString<128> path;
    if (!sys::fs::real_path(root + below + "libtensorflow_cc.so.2", path))
      return path.str().str();
  }
  return std::nullopt;
}

/// Prints where the package lies, without the seconds that importing it takes,
/// and the prefix, where conda keeps the library. The current folder is left
/// out, since it may be a checkout of TensorFlow.
constexpr StringLiteral kLocatePackage = R"(
import sys
sys.path = [folder for folder in sys.path if folder]
import importlib.util, os
spec = importlib.util.find_spec("tensorflow")
for folder in [*(spec and spec.submodule_search_locations or []), sys.prefix]:
    sys.stdout.buffer.write(os.fsencode(folder) + b"\0")
)";

/// The error says why there is none.
static Expected<std::string> libraryOfPython() {
  constexpr unsigned kCpuSeconds = 10;
  ErrorOr<std::string> python = sys::findProgramByName("python3");
  if (!python)
    return createStringError("there is no python3 on the PATH to ask");
  Expected<assay::ProcessResult> answer =
      assay::runProcess({*python, "-c", kLocatePackage.str()}, "", kCpuSeconds);
  if (!answer)
    return answer.takeError();
  if (answer->exitStatus || answer->signal)
    return createStringError("'" + *python +
                             "' did not answer: " + answer->describeEnd());
  for (StringRef folder : split(answer->output, '\0'))
    if (!folder.empty())
      if (std::optional<std::string> library = libraryUnder(folder))
        return *library;
  return createStringError("'" + *python + "' has none");
}

Expected<std::string> assay::findTensorFlowLibrary(StringRef folder) {
  auto missing = [](const Twine &problem) {
    return createStringError(
        "no TensorFlow" + problem +
        ".\nGive --tensorflow (or ASSAY_TENSORFLOW) a wheel's 'tensorflow' "
        "folder or a conda prefix, or run 'pip install tensorflow-cpu'. In a "
        "checkout, 'make tensorflow' installs the pinned wheel");
  };
  std::string named =
      folder.empty() ? sys::Process::GetEnv("ASSAY_TENSORFLOW").value_or("")
                     : folder.str();
  if (std::optional<std::string> library =
          libraryUnder(named.empty() ? dataPath("tensorflow") : named))
    return *library;
  if (!named.empty())
    return missing(
        " at '" + named +
        "': there is no libtensorflow_cc.so.2 in it or in its lib folder");
  Expected<std::string> library = libraryOfPython();
  if (!library)
    return missing(" was named, and " + toString(library.takeError()));
  return library;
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
