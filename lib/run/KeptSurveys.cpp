#include "run/KeptSurveys.h"

#include "support/Files.h"
#include "support/Packing.h"
#include "support/ScratchFolder.h"
#include <fmt/core.h>

namespace fep {

static std::string keptSurveysIn(const std::string &Store) {
  return Store + "/first-runs";
}

KeptSurveys::KeptSurveys(const MeasureRequest &Request, const Provenance &From,
                         const Target &Program)
    : Folder(keptSurveysIn(Request.Store)), Key(UserKey::load(From.Project)),
      Current(From, Program),
      Terms(pack(Current.basis().Tools, Current.basis().Options,
                 From.WorkFolder, From.Caps.TimeoutSeconds)),
      Wanted(pack(Request.Settings.SkipTests,
                  Request.TestSample ? Request.TestSample->text() : "")) {}

void KeptSurveys::forgetAll(const std::string &Store) {
  removeTree(keptSurveysIn(Store));
}

llvm::Error KeptSurveys::startOn(uint64_t Digest) {
  const std::string Build = pack(Terms, Digest);
  if (read("build") == Build)
    return llvm::Error::success();
  removeTree(Folder);
  return write("build", Build);
}

std::string KeptSurveys::pathOf(const UserKey &Own,
                                const std::string &Name) const {
  return fmt::format("{}/{:x}", Folder, Own.digest(Name));
}

llvm::Error KeptSurveys::write(const std::string &Name,
                               llvm::StringRef Bytes) const {
  return Key ? writeFile(pathOf(*Key, Name), Key->encrypt(Bytes.str(), Name))
             : llvm::Error::success();
}

std::optional<std::string> KeptSurveys::read(const std::string &Name) const {
  if (!Key)
    return std::nullopt;
  return Key->decrypt(
      llvm::expectedToOptional(readFile(pathOf(*Key, Name))).value_or(""),
      Name);
}

std::string KeptSurveys::nameOf(const Test &T) const {
  const TestCommand &Rules = T.Command;
  return pack(Terms, T.Name, T.Arguments, T.Input, Rules.Executable,
              Rules.Directory, Rules.Environment, Rules.Wanted, Rules.Read,
              Rules.SkipCode);
}

std::string KeptSurveys::printOf(const Test &T,
                                 const std::optional<Reads> &Read) {
  ReferenceRun Reader;
  Reader.Read = Read;
  const Footprint Print = Current.footprintOf(T, Reader, {});
  const bool IsKnown =
      !Print.IsBlind && Print.Variables.Others != UnknownDigest &&
      !llvm::is_contained(llvm::make_second_range(Print.Variables.Named),
                          UnknownDigest) &&
      llvm::none_of(llvm::make_second_range(Print.Files),
                    [](const Footprint::File &Each) {
                      return Each.Digest == UnknownDigest;
                    });
  return IsKnown ? Print.encode() : "";
}

KeptSurveys::Entry *KeptSurveys::find(const Test &T) {
  const auto [Place, IsNew] = Entries.try_emplace(nameOf(T));
  std::optional<Entry> &Known = Place->second;
  if (const auto Bytes = IsNew ? read(Place->first) : std::nullopt) {
    unpack(*Bytes, Known.emplace());
    // That a test was slow decides only when it runs.
    if (Known->Note.Reached != SurveyNote::Stopped &&
        (Known->Print.empty() || Known->Print != printOf(T, Known->Read) ||
         llvm::any_of(Known->Units, [&](uint64_t Unit) {
           return descriptionsOf(Unit).empty();
         })))
      Known.reset();
  }
  return Known ? &*Known : nullptr;
}

const SurveyNote *KeptSurveys::recall(const Test &T) {
  const Entry *Known = find(T);
  return Known ? &Known->Note : nullptr;
}

llvm::Error KeptSurveys::keep(const Test &T, const SurveyNote &Note,
                              const ReferenceRun &Found) {
  Entry Known = {Note, {}, Found.Read, printOf(T, Found.Read)};
  llvm::append_range(Known.Units, llvm::make_first_range(Found.Probes));
  const std::string Name = nameOf(T);
  return write(Name, pack(Entries[Name].emplace(std::move(Known))));
}

const std::string *KeptSurveys::recallRepeat(const Test &T) {
  const Entry *Known = find(T);
  return Known && Known->Repeat ? &*Known->Repeat : nullptr;
}

llvm::Error KeptSurveys::keepRepeat(const Test &T, llvm::StringRef Endings) {
  Entry *Known = find(T);
  if (!Known)
    return llvm::Error::success();
  Known->Repeat = Endings;
  return write(nameOf(T), pack(*Known));
}

RuntimeFiles KeptSurveys::descriptionsOf(uint64_t Unit) {
  RuntimeFiles Found;
  for (const char *Suffix : {FEP_EXECUTABLE_SUFFIX, FEP_SHARED_SUFFIX}) {
    const std::string Name = fmt::format("{:016x}{}", Unit, Suffix);
    const auto [Place, IsNew] = Descriptions.try_emplace(Name);
    if (IsNew)
      Place->second = read(Name).value_or("");
    if (!Place->second.empty())
      Found.insert(*Place);
  }
  return Found;
}

llvm::Error KeptSurveys::keepDescription(const std::string &Name,
                                         const std::string &Bytes) {
  return std::exchange(Descriptions[Name], Bytes) == Bytes
             ? llvm::Error::success()
             : write(Name, Bytes);
}

bool KeptSurveys::hasHadAllTests() const {
  return llvm::expectedToOptional(readFile(Folder + "/all-tests")) == Wanted;
}

llvm::Error KeptSurveys::noteAllTests() const {
  return writeFile(Folder + "/all-tests", Wanted);
}

} // namespace fep
