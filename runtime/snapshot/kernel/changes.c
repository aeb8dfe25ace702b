#include "runtime/snapshot/kernel/changes.h"

#include "runtime/snapshot/kernel/inodes.h"
#include "runtime/text.h"

static uint64_t digest_of(fep_inode_id inode) {
  if (!inode || !fep_is_changed(inode))
    return inode;
  const struct fep_inode *state = &fep_disk->inodes[inode];
  const bool is_real = fep_is_real_inode(inode);
  uint64_t digest =
      fep_mix(fep_mix(is_real ? inode : 0, state->mode), state->links);
  digest = fep_mix(fep_mix(digest, state->taken), state->written);
  if (state->has_set_times)
    digest = fep_mix(fep_mix(digest, state->accessed), state->modified);
  // With no capacity, the contents are the start of the real file's.
  return state->capacity ? fep_mix_bytes(digest, state->bytes, state->size)
                         : fep_mix(digest, state->size);
}

// The number of a made folder depends on the order in which it was made.
static uint64_t digest_of_place(const struct fep_name *name) {
  uint64_t above = name->folder;
  if (!fep_is_real_inode(name->folder))
    for (size_t i = 0; i < fep_kernel->name_count; i++)
      if (fep_disk->names[i].inode == name->folder)
        above = digest_of_place(&fep_disk->names[i]);
  return fep_mix_bytes(above, name->text, fep_length_of(name->text));
}

// Whether it has changed in more than a folder's time, or in being mapped.
static bool is_really_changed(fep_inode_id inode) {
  const struct fep_inode *state = &fep_disk->inodes[inode];
  const struct stat *real = __fep_real_status(inode);
  return state->mode &&
         (state->mode != real->st_mode || state->links != real->st_nlink ||
          state->size != (uint64_t)real->st_size || state->capacity ||
          state->has_set_times || state->taken || state->written);
}

uint64_t __fep_digest_files(void) {
  if (!fep_kernel->has_changed_files)
    return 0;
  uint64_t sum = 0;
  for (size_t inode = 1; inode < __fep_real_inode_count(); inode++)
    if (is_really_changed(inode))
      sum += digest_of(inode);
  for (size_t i = 0; i < fep_kernel->name_count; i++) {
    const struct fep_name *name = &fep_disk->names[i];
    if (name->folder)
      sum += fep_mix(digest_of_place(name), digest_of(name->inode));
  }
  return sum;
}

uint64_t __fep_digest_process(void) {
  uint64_t digest = fep_kernel->slept;
  for (size_t i = 0; i < FEP_DESCRIPTORS; i++) {
    const struct fep_opening *opening = &fep_kernel->openings[i];
    if (opening->is_inherited)
      digest = fep_mix(fep_mix(digest, opening->offset), opening->flags);
  }
  return digest;
}

bool __fep_has_fed_pipe(void) {
  for (size_t inode = 1; inode < __fep_real_inode_count(); inode++)
    if (fep_is_changed(inode) && fep_disk->inodes[inode].written)
      return true;
  return false;
}
