// What a unit's stub shares with `fep` and the runtime, so that the stub finds
// both even in a process whose environment a test has changed.
//
// `fep` leaves a *beacon* in the soft limit on file locks, which every process
// inherits and Linux does not enforce. A stub that sees the beacon, and has no
// runtime, loads one.

#ifndef FEP_CONTRACT_STUB_H
#define FEP_CONTRACT_STUB_H

#define FEP_RUNTIME_LIBRARY "libfep-runtime.so"
// If this variable is set, fep-instrument links programs with that library.
#define FEP_LINK_VARIABLE "FEP_LINKS_RUNTIME"

// The upper half of the limit. The lower half is the id of a segment of System
// V shared memory that holds the exchange folder's name, or -1 if there is no
// session.
enum { FEP_BEACON = 0x66657001 };

// An entry point that runtime/float_flags.h declares.
#define FEP_NOTE_FLAG_READER "__fep_note_flag_reader_1"

#endif
