#include "triage/Files.h"

#include "triage/Limits.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <fcntl.h>
#include <unistd.h>

using namespace assay;
using namespace llvm;
namespace fs = sys::fs;

namespace {

constexpr StringLiteral kDraft = ".draft-", kReplaced = ".replaced-";
/// In the names of the drafts that `llvm::writeToOutput` makes.
constexpr StringLiteral kOlderDraft = ".temp-stream-";

std::string parentOf(StringRef path) {
  StringRef parent = sys::path::parent_path(path);
  return parent.empty() ? "." : parent.str();
}

std::string draftBeside(StringRef path) {
  // The folder stays out of the model, in which every '%' is replaced.
  SmallString<32> name;
  fs::createUniquePath(kDraft + "%%%%%%%%%%%%", name, /*MakeAbsolute=*/false);
  return (parentOf(path) + "/" + name).str();
}

Error cannotWrite(StringRef path, std::error_code error) {
  if (!error)
    return Error::success();
  bool isFull = is_contained({ENOSPC, EDQUOT, EFBIG}, error.value());
  return createStringError(
      "cannot write '" + path + "': " + error.message() +
      (isFull ? "; what was saved is intact, so make room and run this again"
              : ""));
}

std::error_code writeInPlace(const std::string &path, StringRef text,
                             Outlasts outlasts) {
  int descriptor = -1;
  if (std::error_code error = fs::openFileForWrite(path, descriptor))
    return error;
  raw_fd_ostream out(descriptor, /*shouldClose=*/true, /*unbuffered=*/true);
  out << text;
  std::error_code error;
  if (outlasts == Outlasts::PowerCut && fsync(descriptor) != 0)
    error = errnoAsErrorCode();
  out.close();
  if (out.has_error())
    error = out.error();
  out.clear_error();
  return error;
}

/// Makes the names in a folder last, on the file systems that can.
void syncFolder(const std::string &path) {
  int descriptor = open(path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (descriptor < 0)
    return;
  fsync(descriptor);
  close(descriptor);
}

Expected<std::vector<std::string>> listAll(const Twine &path) {
  std::vector<std::string> paths;
  std::error_code error;
  for (fs::directory_iterator entry(path, error), end; entry != end && !error;
       entry.increment(error))
    paths.push_back(entry->path());
  if (error && error != std::errc::no_such_file_or_directory)
    return createFileError(path, error);
  sort(paths);
  return paths;
}

} // namespace

Expected<std::string> assay::readFile(const Twine &path) {
  std::string name = path.str();
  auto cannotRead = [&](const Twine &why) {
    return createStringError("cannot read '" + name + "': " + why);
  };
  int descriptor = STDIN_FILENO;
  if (name != "-")
    if (std::error_code error = fs::openFileForRead(name, descriptor))
      return cannotRead(error.message());
  scope_exit closeFile([&] { name == "-" ? 0 : close(descriptor); });
  fs::file_status status;
  bool tooLarge =
      !fs::status(descriptor, status) && status.getSize() > kMaxFileBytes;
  // In pieces, since a pipe tells no size and may never end.
  std::string text;
  for (std::array<char, 1 << 16> piece; !tooLarge;) {
    Expected<size_t> size = fs::readNativeFile(descriptor, piece);
    if (!size)
      return cannotRead(toString(size.takeError()));
    if (*size == 0)
      return text.erase(0, text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
    tooLarge = text.size() + *size > kMaxFileBytes;
    text.append(piece.data(), tooLarge ? 0 : *size);
  }
  return cannotRead("it is over the limit of 1 GB");
}

Expected<std::string> assay::readTextFile(const Twine &path) {
  Expected<std::string> text = readFile(path);
  if (text)
    if (Error error = checkIsText(path.str(), *text))
      return error;
  return text;
}

Expected<json::Object> assay::readJsonFile(const Twine &path) {
  Expected<std::string> text = readTextFile(path);
  if (!text)
    return text.takeError();
  if (Error error = checkBrackets(path.str(), *text))
    return error;
  Expected<json::Value> value = json::parse(*text);
  if (!value)
    return createFileError(path, value.takeError());
  if (!value->getAsObject())
    return createFileError(path, createStringError("expected a JSON object"));
  return std::move(*value->getAsObject());
}

Expected<std::vector<std::string>> assay::listFolder(const Twine &path) {
  Expected<std::vector<std::string>> paths = listAll(path);
  if (paths)
    erase_if(*paths, [](StringRef entry) {
      StringRef name = sys::path::filename(entry);
      return name.starts_with(".") || name.contains(kOlderDraft);
    });
  return paths;
}

Error assay::makeFolder(const Twine &path) {
  std::error_code error = fs::create_directories(path);
  if (!error && !fs::is_directory(path))
    error = std::make_error_code(std::errc::not_a_directory);
  return error ? createStringError("cannot make the folder '" + path +
                                   "': " + error.message())
               : Error::success();
}

Error assay::writeFile(const Twine &path, StringRef text, Outlasts outlasts) {
  std::string name = path.str();
  if (name == "-") {
    outs() << text;
    outs().flush();
    return Error::success();
  }
  // A device, a pipe or a link must stay what it is.
  if (fs::file_status status; !fs::status(name, status, /*follow=*/false) &&
                              !fs::is_regular_file(status))
    return cannotWrite(name, writeInPlace(name, text, Outlasts::Kill));
  std::string draft = draftBeside(name);
  std::error_code error = writeInPlace(draft, text, outlasts);
  if (!error)
    error = fs::rename(draft, name);
  if (error)
    std::ignore = fs::remove(draft);
  return cannotWrite(name, error);
}

Error assay::writeFolder(StringRef path, const FolderContents &files) {
  path = path.rtrim('/');
  std::string draft = draftBeside(path), parent = parentOf(path);
  if (std::error_code error = fs::create_directories(draft))
    return cannotWrite(path, error);
  scope_exit cleanUp([&] { std::ignore = fs::remove_directories(draft); });
  for (const auto &[name, text] : files)
    if (std::error_code error = writeInPlace((Twine(draft) + "/" + name).str(),
                                             text, Outlasts::PowerCut))
      return cannotWrite(path, error);
  syncFolder(draft);
  // Two renames, since the file systems of clusters cannot exchange names.
  std::string aside =
      (parent + "/" + kReplaced + sys::path::filename(path)).str();
  bool replaces = fs::exists(path);
  if (replaces)
    if (std::error_code error = fs::rename(path, aside))
      return cannotWrite(path, error);
  if (std::error_code error = fs::rename(draft, path)) {
    if (replaces)
      std::ignore = fs::rename(aside, path);
    return cannotWrite(path, error);
  }
  syncFolder(parent);
  // Under a draft's name, half of the old folder is never taken for the whole.
  if (replaces)
    std::ignore = fs::rename(aside, draft);
  return Error::success();
}

Error assay::cleanUpDrafts(const Twine &folder) {
  Expected<std::vector<std::string>> paths = listAll(folder);
  if (!paths)
    return paths.takeError();
  for (const std::string &path : *paths) {
    StringRef name = sys::path::filename(path);
    std::error_code error;
    bool wasReplaced = name.consume_front(kReplaced);
    if (wasReplaced && !fs::exists(folder + "/" + name))
      error = fs::rename(path, folder + "/" + name);
    else if (wasReplaced || name.starts_with(kDraft) ||
             name.contains(kOlderDraft))
      error = fs::is_directory(path) ? fs::remove_directories(path)
                                     : fs::remove(path);
    if (error)
      return createFileError(path, error);
  }
  return Error::success();
}
