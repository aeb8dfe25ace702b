// Learns which lines of some pages a scout uses. The *watched* pages are made
// unreadable. When an instruction faults on one, the page is opened for just
// that instruction.
//
// A program often only compares the strings of a table with other strings. Such
// a comparison is noted apart from other uses, since changed bytes often leave
// its result the same.

#ifndef FEP_RUNTIME_SNAPSHOT_SHORTCUTS_SCOUTS_READS_H
#define FEP_RUNTIME_SNAPSHOT_SHORTCUTS_SCOUTS_READS_H

#include "runtime/snapshot/shortcuts/differences.h"

enum { FEP_MAX_WATCHED_PAGES = 32 };

// Starts to watch `pages`, and forgets what was learnt before. A page is left
// open after `allowance` faults.
void __fep_watch_pages(const uint64_t *pages, size_t count, unsigned allowance);
void __fep_stop_watching(void);

// These answer SIGSEGV and SIGTRAP. They return false unless the watch caused
// the signal.
bool __fep_note_use(uint64_t address, void *context);
bool __fep_end_use(void *context);

// The `compare` of each `fep_unit` while pages are watched.
int __fep_compare(const void *a, const void *b, uint64_t limit,
                  uint32_t stops_at_zero, const void *callee);

enum fep_notice { FEP_UNNOTICED, FEP_NOT_WATCHED, FEP_NOTICED };

// Whether the scout would have noticed if these lines had held the bytes that
// they hold now.
enum fep_notice __fep_notice_of(struct fep_lines changed);

#endif
