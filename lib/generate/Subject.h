// Builds the program of a stored run again, and finds the mutants to aim at.

#ifndef FEP_GENERATE_SUBJECT_H
#define FEP_GENERATE_SUBJECT_H

#include "generate/Generate.h"
#include "results/ScoredRun.h"
#include "run/Preparation.h"

namespace fep {

/// Fails unless tests can be generated from \p Stored as \p Request asks.
llvm::Error checkGenerable(const GenerateRequest &Request,
                           const ScoredRun &Stored);

/// \p Where with an absolute path, as a `PlaceFilter` needs it.
Location placeWithin(const GenerateRequest &Request, Location Where);

/// The ids of the mutants that \p Request aims at.
llvm::Expected<std::set<std::string>> targetsOf(const GenerateRequest &Request,
                                                const ScoredRun &Stored);

/// Asks for the run \p Stored once more, with all of its tests.
llvm::Expected<MeasureRequest> requestLike(const GenerateRequest &Request,
                                           const Results &Stored);

/// Notes in \p Store the proofs of \p Made, and its tests as being in the file
/// \p Output.
llvm::Error storeGeneration(const Generation &Made, const std::string &Output,
                            StoreWriter &Store);

/// Builds the program as the run \p Stored did, and surveys a sample of its
/// pool. The result holds the store's lock.
llvm::Expected<std::unique_ptr<Prepared>>
rebuild(const GenerateRequest &Request, const Results &Stored);

/// A shell command that builds the original with \p Sanitizers, and runs \p T
/// on it.
std::string reproducingCommand(const Results &Stored, const Test &T,
                               const std::string &Sanitizers);

} // namespace fep

#endif
