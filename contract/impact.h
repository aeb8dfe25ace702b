// What a program that is traced for impact analysis shares with the pass that
// instruments it, and with `fep estimate`.

#ifndef FEP_CONTRACT_IMPACT_H
#define FEP_CONTRACT_IMPACT_H

#include <stdint.h>

// Names the file to which the program writes a `fep_impact_place` for each
// place that it has come to. A run that outgrows the trace writes nothing.
#define FEP_IMPACT_VARIABLE "FEP_IMPACT"
enum { FEP_MOST_IMPACT_NODES = 4000000 };

struct fep_impact_place {
  // A hash of the function's name and of its file's last name.
  uint32_t function;
  uint32_t line, column;
  // That of the strongest value which was computed here.
  float strength;
};

// How a value's 64 bits are meant. The numbers from 1 to 64 are the widths of
// integers.
enum { FEP_IMPACT_POINTER = 0, FEP_IMPACT_FLOAT = 65, FEP_IMPACT_DOUBLE = 66 };

// Only this many of a call's arguments are followed.
enum { FEP_IMPACT_ARGUMENTS = 16 };

#endif
