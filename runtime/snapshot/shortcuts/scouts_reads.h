// Learns which lines of some pages a run uses. They are made unreadable, and an
// instruction that faults on one is let through alone.
//
// A table of strings is mostly just compared with. Such a use is kept apart,
// since other bytes there often compare the same.

#ifndef FEP_RUNTIME_SNAPSHOT_SHORTCUTS_SCOUTS_READS_H
#define FEP_RUNTIME_SNAPSHOT_SHORTCUTS_SCOUTS_READS_H

#include "runtime/snapshot/shortcuts/differences.h"

enum { FEP_MAX_WATCHED_PAGES = 32 };

// Forgets what was learnt. After `allowance` faults, a page is given up.
void __fep_watch_pages(const uint64_t *pages, size_t count, unsigned allowance);
void __fep_stop_watching(void);

// These answer SIGSEGV and SIGTRAP. They return false unless it is theirs.
bool __fep_note_use(uint64_t address, void *context);
bool __fep_end_use(void *context);

// For `fep_unit`.
int __fep_compare(const void *a, const void *b, uint64_t limit,
                  uint32_t stops_at_zero, const void *callee);

enum fep_notice { FEP_UNNOTICED, FEP_NOT_WATCHED, FEP_NOTICED };

// Whether the run would have gone another way, had these lines been as they are
// now.
enum fep_notice __fep_notice_of(struct fep_lines changed);

#endif
