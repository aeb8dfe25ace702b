// What `fep generate` shares with the code that it adds to a library's tests;
// see lib/generate/scenario/player.h. That code may be compiled as C89 or as
// C++, and must not clash with the test's own names.
//
// A take comes on standard input, as words of 32 bits: the head, the numbers of
// its steps, and its values. What is observed goes to standard output.

#ifndef FEP_CONTRACT_TAKE_H
#define FEP_CONTRACT_TAKE_H

enum { FEP_TAKE_MAGIC = 0x656b6154 };

enum fep_take_flag {
  // Getters are asked, and results that have no name are released.
  FEP_GUESSES = 1,
  // Each observation is written at once, so that a crash loses none.
  FEP_WRITES_AT_ONCE = 2,
  // Nothing is observed, and the program traps if the take leaks memory.
  FEP_SEEKS_LEAKS = 4
};

struct fep_take {
  unsigned magic, scenario, flags, step_count, value_count;
};

// Starts a literal's value, or an observation. `size` bytes follow. Those of a
// value are followed by one to four zeros. A number is an int64_t or a double,
// and a pointer is an integer that is 0 or 1. A string has its final zero, and
// a null string has no bytes.
struct fep_take_item {
  unsigned id, size;
};

// The id of the empty observation that ends a take.
enum { FEP_END_OF_TAKE = 0x7fffffff };

#endif
