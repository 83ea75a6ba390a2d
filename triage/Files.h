// Reads files within limits, and writes files and folders whole or not at all.

#ifndef ASSAY_TRIAGE_FILES_H
#define ASSAY_TRIAGE_FILES_H

#include "llvm/Support/JSON.h"

namespace assay {

/// `-` is standard input. A byte-order mark is dropped.
llvm::Expected<std::string> readFile(const llvm::Twine &path);
/// The same, but refuses a binary file.
llvm::Expected<std::string> readTextFile(const llvm::Twine &path);
/// Reads a file that holds one JSON object.
llvm::Expected<llvm::json::Object> readJsonFile(const llvm::Twine &path);

/// What is in a folder and not hidden, sorted. Empty if there is no folder.
llvm::Expected<std::vector<std::string>> listFolder(const llvm::Twine &path);
/// With its parents, unless it exists.
llvm::Error makeFolder(const llvm::Twine &path);

/// After which of these a file must be whole, in its old state or its new one.
enum class Outlasts { Kill, PowerCut };

/// Writes a file in one step. `-` is standard output.
llvm::Error writeFile(const llvm::Twine &path, llvm::StringRef text,
                      Outlasts outlasts = Outlasts::Kill);

/// The names and contents of a folder's files.
using FolderContents = std::vector<std::pair<std::string, std::string>>;

/// Creates or replaces a folder so that it outlasts a power cut. If that is
/// cut short, `cleanUpDrafts` leaves the old folder or the new one.
llvm::Error writeFolder(llvm::StringRef path, const FolderContents &files);

/// Undoes the writes that were cut short in a folder that nobody is writing to.
llvm::Error cleanUpDrafts(const llvm::Twine &folder);

} // namespace assay

#endif // ASSAY_TRIAGE_FILES_H
