// Paths and the names in folders, as the current run has them.

#ifndef FEP_RUNTIME_SNAPSHOT_KERNEL_NAMES_H
#define FEP_RUNTIME_SNAPSHOT_KERNEL_NAMES_H

#include "runtime/snapshot/kernel/inodes.h"

// Where a path leads.
struct fep_found {
  fep_inode_id inode;       // 0 if the last name is missing.
  fep_inode_id folder;      // That holds the last name.
  bool has_slash;           // At the end.
  char name[FEP_NAME_SIZE]; // It is `.` for the root.
};

// Copies a path of the program's. Returns its length.
long __fep_get_path(char path[static FEP_PATH_SIZE], uint64_t address);

// Follows the path at `address` from the folder `at`, which is a descriptor or
// AT_FDCWD. It is no failure if only the last name is missing. `follows` says
// whether to follow a link that has that name.
long __fep_find(int at, uint64_t address, bool follows,
                struct fep_found *found);
// Returns the inode that the path leads to, which must exist.
long __fep_find_inode(int at, uint64_t address, bool follows);

fep_inode_id __fep_current_folder(void);

// The run's own entry for the name, or null.
struct fep_name *__fep_own_name(fep_inode_id folder, const char *text);

// Has the name that was found stand for `inode`, or for nothing if that is 0.
// This keeps the counts of links, and releases what the name stood for.
void __fep_set_name(const struct fep_found *place, fep_inode_id inode);

#endif
