// The command line of a tool, or of one of its commands.
//
// Each declaration binds a variable, which must outlive `parse` and keeps its
// value unless the option is given. `Names` is a spelling or several, as in
// "-j,--jobs"; a name with no dash is a positional argument. CLI11 does the
// work, and stays in one file because it is slow to compile.
//
// `TOOL --help-json` prints all that is declared. tools/reference makes the man
// pages, the shell completion and docs/commands.md from that.

#ifndef FEP_COMMON_OPTIONS_H
#define FEP_COMMON_OPTIONS_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace fep {

/// The release, as `--version` prints it.
llvm::StringRef version();

class Options {
public:
  /// What an option is called, what its help says, and the word that stands
  /// for its value there, such as `FILE`.
  struct Spelling {
    std::string Names;
    std::string ValueName;
    std::string Help;
  };

  struct Term {
    std::string Name;
    std::string Meaning;
  };

  Options(const std::string &Tool, const std::string &Summary);
  Options(const Options &) = delete;
  Options &operator=(const Options &) = delete;
  ~Options();

  /// Adds a command. If a tool has any commands, its command line must name
  /// one.
  Options &command(const std::string &Name, const std::string &Summary);
  /// Adds a command line to the examples that end the help.
  void example(const std::string &Line);
  /// Adds prose to the help, after the options.
  void paragraph(const std::string &Text);
  /// Adds a list to the help, such as of variables or exit codes.
  void glossary(const std::string &Title, const std::vector<Term> &Terms);
  /// Lists the options declared from now on under \p Title.
  void heading(const std::string &Title);

  void flag(const std::string &Names, const std::string &Help, bool &Target);
  /// Refuses an empty value, so an empty \p Target means "not given".
  void text(const Spelling &S, std::string &Target);
  /// An option that may be repeated, or any number of positional arguments.
  void texts(const Spelling &S, std::vector<std::string> &Target);
  void choice(const Spelling &S, std::string &Target,
              const std::vector<std::string> &Choices);
  /// Any of \p Choices, separated by commas.
  void choices(const Spelling &S, std::vector<std::string> &Target,
               const std::vector<std::string> &Choices);
  void integer(const Spelling &S, uint64_t &Target, uint64_t Least = 0,
               uint64_t Most = UINT64_MAX);
  void integer(const Spelling &S, unsigned &Target, unsigned Least = 0,
               unsigned Most = UINT32_MAX);
  void real(const Spelling &S, double &Target, double Least, double Most);
  /// An option with its own parser. \p Take stores the value and returns "".
  /// For a bad value it returns a phrase that says what it expected.
  void custom(const Spelling &S,
              std::function<std::string(const std::string &)> Take);
  /// Everything after `--`.
  void trailing(const std::string &Help, std::vector<std::string> &Target);
  /// Makes the option or positional argument \p Name compulsory.
  void require(const std::string &Name);

  /// Returns false if there is nothing left to do, because the help or the
  /// version was asked for and has been printed.
  llvm::Expected<bool> parse(int Argc, const char *const *Argv);

  /// After `parse`: whether this command is the one that was named.
  bool chosen() const;
  /// After `parse`: whether the option \p Name was on the command line.
  bool given(const std::string &Name) const;

private:
  struct State;
  explicit Options(std::unique_ptr<State> Self);

  std::unique_ptr<State> Self;
};

} // namespace fep

#endif
