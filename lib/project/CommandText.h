// Guesses from the text of a shell command which files it may use.

#ifndef FEP_PROJECT_COMMANDTEXT_H
#define FEP_PROJECT_COMMANDTEXT_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringRef.h"
#include <memory>
#include <string>
#include <vector>

namespace fep {

/// The words of \p Command, without quotes and operators.
llvm::SmallVector<llvm::StringRef> wordsOfCommand(llvm::StringRef Command);

/// Whether \p Text has the file name \p Name, and not just as part of another.
bool mentions(llvm::StringRef Text, llvm::StringRef Name);

/// Whether \p Command is one simple command that starts with one of \p
/// Programs.
bool onlyRuns(llvm::StringRef Command,
              std::initializer_list<llvm::StringRef> Programs);

/// A compiled program. All the commands that name it share one, since each of
/// them is asked about the same files.
struct NamedProgram {
  std::string Bytes;
  llvm::StringMap<bool> Mentioned = {};
};

struct CommandText {
  /// Reads the programs and scripts below \p Top that \p Command names, if it
  /// runs in \p Folder.
  CommandText(llvm::StringRef Command, const std::string &Folder,
              const std::string &Top);

  /// Whether the command, a script or a program has the file name \p Name.
  bool names(llvm::StringRef Name) const;

  /// The command, followed by the scripts that it names.
  std::string Scripts;
  std::vector<std::shared_ptr<NamedProgram>> Programs;
  /// The command or a script names a place such as /tmp. What it writes there
  /// is not seen, and does not outlast its sandbox.
  bool NamesScratchPlace = false;
};

} // namespace fep

#endif
