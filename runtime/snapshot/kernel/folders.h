// The system calls that change or list the names in folders. Each path is the
// address of a text, and starts at the folder before it.

#ifndef FEP_RUNTIME_SNAPSHOT_KERNEL_FOLDERS_H
#define FEP_RUNTIME_SNAPSHOT_KERNEL_FOLDERS_H

#include "runtime/snapshot/kernel/kernel.h"

long __fep_make_folder(int folder, uint64_t path, unsigned mode);
long __fep_make_link(uint64_t target, int folder, uint64_t path);
// These stand for `linkat`, `unlinkat`, `renameat2` and `getdents64`.
long __fep_add_name(int old_folder, uint64_t old_path, int folder,
                    uint64_t path, int flags);
long __fep_remove_name(int folder, uint64_t path, int flags);
long __fep_rename(int old_folder, uint64_t old_path, int folder, uint64_t path,
                  int flags);
long __fep_list_folder(unsigned descriptor, uint64_t buffer, unsigned size);

// These stand for `chdir` and `getcwd`.
long __fep_enter_folder(fep_inode_id folder);
long __fep_name_current_folder(uint64_t buffer, uint64_t size);

#endif
