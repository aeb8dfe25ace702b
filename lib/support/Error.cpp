#include "support/Error.h"

#include "support/Variables.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/WithColor.h"
#include <cerrno>

namespace fep {

char Failure::ID;

void Failure::log(llvm::raw_ostream &OS) const { OS << Cause; }

std::error_code Failure::convertToErrorCode() const {
  return llvm::inconvertibleErrorCode();
}

llvm::Error badInput(std::string Cause, std::vector<std::string> Notes) {
  return llvm::make_error<Failure>(ExitCode::BadInput, std::move(Cause),
                                   std::move(Notes));
}

llvm::Error broken(std::string Cause, std::vector<std::string> Notes) {
  return llvm::make_error<Failure>(ExitCode::Broken, std::move(Cause),
                                   std::move(Notes));
}

llvm::Error systemError(const std::string &Action) {
  const std::string Reason = llvm::sys::StrError(errno);
  return badInput("cannot " + Action + ": " + Reason);
}

void decideOnColor() {
  // LLVM by itself knows only a few terminals by name.
  llvm::WithColor::setAutoDetectFunction([](const llvm::raw_ostream &OS) {
    const std::string Terminal = valueOf("TERM");
    return valueOf("NO_COLOR").empty() && !Terminal.empty() &&
           Terminal != "dumb" && OS.is_displayed();
  });
}

static void printNotes(const std::vector<std::string> &Notes) {
  for (const std::string &Note : Notes)
    llvm::WithColor::note() << Note << '\n';
}

int report(llvm::Error E) {
  ExitCode Code = ExitCode::Done;
  llvm::handleAllErrors(
      std::move(E),
      [&](const Failure &F) {
        llvm::WithColor::error() << F.Cause << '\n';
        printNotes(F.Notes);
        Code = F.Code;
      },
      [&](const llvm::ErrorInfoBase &Other) {
        llvm::WithColor::error() << Other.message() << '\n';
        Code = ExitCode::BadInput;
      });
  return static_cast<int>(Code);
}

void warn(const std::string &Text, const std::vector<std::string> &Notes) {
  llvm::WithColor::warning() << Text << '\n';
  printNotes(Notes);
}

} // namespace fep
