// Keeps a project's survey under a budget, so that the next run goes on from
// it.
//
// What was learnt of a test holds while its footprint is the same: the bytes of
// each file that it read, its programs among them, and its variables. If the
// reads are not known, it holds only for the life of this object.
//
// A survey has a test's output, and digests of its programs' output. Either may
// show a secret of the environment. So the files are encrypted with the user's
// key (project/UserKey.h), and with no key they are not written.

#ifndef FEP_RUN_KEPTSURVEYS_H
#define FEP_RUN_KEPTSURVEYS_H

#include "engine/StagedSurvey.h"
#include "reuse/CurrentInputs.h"
#include "run/Request.h"

namespace fep {

class KeptSurveys final : public SurveyMemory {
public:
  /// Call this after the build, and before any test runs.
  KeptSurveys(const MeasureRequest &Request, const Provenance &From,
              const Target &Program);

  static void forgetAll(const std::string &Store);
  /// Removes what was kept for a build with another \p Digest, which would
  /// otherwise pile up.
  llvm::Error startOn(uint64_t Digest);

  const SurveyNote *recall(const Test &T) override;
  llvm::Error keep(const Test &T, const SurveyNote &Note,
                   const ReferenceRun &Found) override;
  RuntimeFiles descriptionsOf(uint64_t Unit) override;
  llvm::Error keepDescription(const std::string &Name,
                              const std::string &Bytes) override;

  /// What `checkRunsRepeat` has found for \p T, or null.
  const std::string *recallRepeat(const Test &T);
  llvm::Error keepRepeat(const Test &T, llvm::StringRef Endings);

  /// Whether a run on this build has had the history of every test that the
  /// request wants.
  bool hasHadAllTests() const;
  llvm::Error noteAllTests() const;

private:
  struct Entry {
    SurveyNote Note;
    std::vector<uint64_t> Units = {};
    std::optional<Reads> Read = {};
    /// The encoded footprint, or "" if some of it is not known.
    std::string Print = {};
    std::optional<std::string> Repeat = {};

    void serialize(auto &Archive) { Archive(Note, Units, Read, Print, Repeat); }
  };

  std::string nameOf(const Test &T) const;
  std::string printOf(const Test &T, const std::optional<Reads> &Read);
  Entry *find(const Test &T);
  std::string pathOf(const UserKey &Own, const std::string &Name) const;
  std::optional<std::string> read(const std::string &Name) const;
  llvm::Error write(const std::string &Name, llvm::StringRef Bytes) const;

  std::string Folder;
  std::optional<UserKey> Key;
  CurrentInputs Current;
  /// All that bears on every test's survey, apart from files and variables.
  std::string Terms;
  /// The options that choose the tests.
  std::string Wanted;
  /// By `nameOf`. An empty value means that nothing holds.
  std::map<std::string, std::optional<Entry>> Entries;
  RuntimeFiles Descriptions;
};

} // namespace fep

#endif
