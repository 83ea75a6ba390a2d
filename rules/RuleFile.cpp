#include "rules/RuleFile.h"

#include "rules/Records.h"
#include "targets/tensorflow/Installation.h"
#include "triage/Exhaustion.h"
#include "triage/Files.h"
#include "triage/Limits.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/VirtualFileSystem.h"
#include "llvm/TableGen/Parser.h"
#include "llvm/TableGen/Record.h"

using namespace assay;
using namespace assay::rules;
using namespace llvm;

static std::vector<std::string> searchPath(StringRef path,
                                           ArrayRef<std::string> given) {
  std::vector<std::string> folders = given;
  append_values(folders, sys::path::parent_path(path).str(),
                dataPath("include"));
  return folders;
}

/// The library's parser takes no macros, so a made-up file defines them.
static std::string preambleFor(StringRef path, ArrayRef<std::string> macros,
                               FatalHandler fail) {
  std::string text;
  for (StringRef macro : macros) {
    if (macro.empty() || isDigit(macro[0]) ||
        !all_of(macro, [](char c) { return isAlnum(c) || c == '_'; }))
      fail("-D takes the bare name of a macro, not '" + macro + "'");
    text += "#define " + macro.str() + "\n";
  }
  text += "include \"";
  for (char c : path)
    text += c == '"' || c == '\\' ? std::string{'\\', c} : std::string{c};
  return text + "\"\n";
}

/// The real files, but with `path` as `readTextFile` gives it.
static IntrusiveRefCntPtr<vfs::FileSystem> withCheckedFile(StringRef path,
                                                           FatalHandler fail) {
  std::string text;
  if (Error error = readTextFile(path).moveInto(text))
    fail(toString(std::move(error)));
  if (Error error = checkBrackets(path, text))
    fail(toString(std::move(error)));
  auto files =
      makeIntrusiveRefCnt<vfs::OverlayFileSystem>(vfs::getRealFileSystem());
  auto checked = makeIntrusiveRefCnt<vfs::InMemoryFileSystem>();
  files->pushOverlay(checked);
  checked->addFile(path, 0, MemoryBuffer::getMemBufferCopy(text, path));
  return files;
}

static void report(const SMDiagnostic &diagnostic, void *handler) {
  if (diagnostic.getKind() != SourceMgr::DK_Error)
    return;
  std::string text;
  raw_string_ostream out(text);
  diagnostic.print(nullptr, out, /*ShowColors=*/false);
  StringRef message = diagnostic.getMessage();
  if (message.contains_insensitive("could not find include file"))
    out << "Give -I the folder that this path starts from, such as the top of "
           "a TensorFlow checkout";
  else if (message.contains("not defined") || message.contains("find class"))
    out << "Check the spelling, or include the file that defines it. "
           "TensorFlow's own definitions need -I with the top of a checkout";
  else
    out << "Mend the TableGen at this place";
  (*static_cast<FatalHandler *>(handler))(text);
}

std::vector<Rule> rules::readRuleFile(StringRef path,
                                      ArrayRef<std::string> includeFolders,
                                      ArrayRef<std::string> macros,
                                      FatalHandler fail) {
  if (!sys::fs::is_regular_file(path))
    fail("there is no file '" + path + "'; name a TableGen file of rules");
  for (const std::string &folder : includeFolders)
    if (!sys::fs::is_directory(folder))
      fail("there is no folder '" + folder + "'; check the -I flag");

  ParsingScope scope(path);
  SourceMgr sources(withCheckedFile(path, fail));
  sources.AddNewSourceBuffer(
      MemoryBuffer::getMemBufferCopy(preambleFor(path, macros, fail), path),
      {});
  sources.setIncludeDirs(searchPath(path, includeFolders));
  sources.setDiagHandler(report, static_cast<void *>(&fail));
  RecordKeeper records;
  if (TableGenParseFile(sources, records))
    fail("cannot parse '" + path + "' as TableGen");

  std::vector<const Record *> patterns =
      records.getAllDerivedDefinitionsIfDefined("Pattern");
  if (patterns.empty())
    fail("'" + path + "' has no rules; a rule is a def of Pat or Pattern");
  sort(patterns, LessRecordByID());
  RecordReader reader;
  std::vector<Rule> rules;
  for (const Record *pattern : patterns) {
    std::string place = sources.getFormattedLocationNoOffset(
        pattern->getLoc().front(), /*IncludePath=*/true);
    try {
      rules.push_back(reader.readRule(*pattern));
    } catch (const MalformedRule &error) {
      fail(place + ": in " + pattern->getName() + ", " + error.message);
    }
    rules.back().place = place;
    if (pattern->isAnonymous())
      rules.back().name = sys::path::filename(place);
  }
  return rules;
}
