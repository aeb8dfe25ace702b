// What guides a search: how near an input comes to each of the three conditions
// of a kill. A feature that is new gets a note.
//
//   reach      the probes of branches and def-use pairs, and the steps
//   infect     the gap between the operands of a comparison at a mutant's site
//   propagate  an infection on other probes, or with another number of steps

#ifndef FEP_RUNTIME_SNAPSHOT_SEARCH_FEATURES_H
#define FEP_RUNTIME_SNAPSHOT_SEARCH_FEATURES_H

#include "contract/search.h"
#include "runtime/session.h"

void __fep_start_features(const struct fep_search *plan,
                          const struct fep_state *state);

// Has `unit` run through its recorders, in this pass.
void __fep_record_probes(struct fep_unit *unit);
// Notes the features of that pass, which has ended as `ending`.
void __fep_note_recording(struct fep_ending ending);

// Has `unit` note what its sites compare, in this pass.
void __fep_log_comparisons(struct fep_unit *unit);

// The original has been evaluated at a site of the living mutant `entry`.
void __fep_note_gaps(const struct fep_evaluation *e, uint32_t entry);

// The mutant `entry` has parted and survived, with `extra_steps` more than the
// original took.
void __fep_note_infection(uint32_t entry, int64_t extra_steps);

#endif
