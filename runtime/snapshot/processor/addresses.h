// The engine's fixed addresses. They are terabytes away from each other, and
// from where Linux puts anything, so an overrun of one reaches no other.
//
// Assembly includes this file too.

#ifndef FEP_RUNTIME_SNAPSHOT_PROCESSOR_ADDRESSES_H
#define FEP_RUNTIME_SNAPSHOT_PROCESSOR_ADDRESSES_H

// The engine's stack lies below this address, and the rest of its own memory
// above. The program never holds a pointer to either.
#define FEP_ENGINE_BASE 0x3a5f7c000000
// The fuel, the epoch and the tracks. The program writes to this page, and no
// snapshot holds it.
#define FEP_CLOCK_PAGE 0x2b17e4d00000
// A view of the formatted texts, which the program can read and not write.
#define FEP_TEXTS_VIEW 0x2e6d13a00000
// The modelled kernel's state: a page, and then its files. Snapshots hold that
// as if it were the program's.
#define FEP_KERNEL_PAGE 0x35c9a2b00000
// Nothing is mapped here. A signal's handler is given this address for what the
// model cannot tell it.
#define FEP_UNTOLD_PAGE 0x31d4b6e00000

#endif
