// A survey that goes in stages, and can be taken up again.
//
// A survey that `OnlyRecords` takes each test's history. A later survey of the
// same test goes on from that history, and makes only the *checks*: the trial
// of the engines, and the runs that show whether the result repeats.

#ifndef FEP_ENGINE_STAGEDSURVEY_H
#define FEP_ENGINE_STAGEDSURVEY_H

#include "engine/Survey.h"
#include "support/Clock.h"

namespace fep {

/// The contents of files that the runtime wrote, by name.
using RuntimeFiles = std::map<std::string, std::string>;

/// How far the survey of one test has come, and what it has found.
struct SurveyNote {
  enum Stage : uint8_t {
    /// There is nothing to go on from, as when the test fails.
    Void,
    /// The first run was stopped for being slow.
    Stopped,
    Recorded,
    Checked,
  };
  Stage Reached = Void;
  /// The probes and the cases of the first run.
  RuntimeFiles Files = {};
  /// The rest of the `ReferenceRun`, packed.
  std::string Fields = {};

  void serialize(auto &Archive) { Archive(Reached, Files, Fields); }
};

class SurveyMemory {
public:
  virtual ~SurveyMemory() = default;

  /// The last note on \p T, or null if there is none that still holds.
  virtual const SurveyNote *recall(const Test &T) = 0;
  /// \p Found is what \p Note says.
  virtual llvm::Error keep(const Test &T, const SurveyNote &Note,
                           const ReferenceRun &Found) = 0;
  /// The descriptions of the unit \p Key, which a recalled test loads.
  virtual RuntimeFiles descriptionsOf(uint64_t Key) = 0;
  virtual llvm::Error keepDescription(const std::string &Name,
                                      const std::string &Bytes) = 0;
};

struct SurveyOptions {
  SurveyMemory *Memory = nullptr;
  /// With `Target::SlowSeconds`: a test that has not begun by then is put last.
  /// Until then, one that was stopped before gets a longer try.
  std::optional<Clock::time_point> LastStart = {};
  /// Whether an error may advise leaving its test out.
  bool HasOtherTests = true;
  /// Sees each test's reference run as it comes. An error ends the survey.
  std::function<llvm::Error(const ReferenceRun &)> OnAnswer = {};
};

llvm::Expected<Survey> survey(const Target &Program, llvm::ArrayRef<Test> Tests,
                              const WorkerSetup &Workers,
                              const SurveyOptions &Options);

} // namespace fep

#endif
