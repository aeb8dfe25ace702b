#define _GNU_SOURCE
#include "runtime/snapshot/kernel/names.h"

#include "runtime/snapshot/kernel/descriptors.h"
#include "runtime/text.h"
#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

enum { MOST_LINKS = 40 }; // Linux's own limit.

struct names {
  fep_inode_id root, first_folder;
};

FEP_STATE(FEP_NAMES_AREA, struct names);

static fep_inode_id root(void) {
  if (!self->root)
    self->root = __fep_real_inode_at("/");
  return self->root;
}

fep_inode_id __fep_current_folder(void) {
  if (!self->first_folder)
    self->first_folder = __fep_real_inode_at(".");
  return fep_kernel->folder ? fep_kernel->folder : self->first_folder;
}

long __fep_get_path(char path[static FEP_PATH_SIZE], uint64_t address) {
  for (long length = 0; length < FEP_PATH_SIZE; length++) {
    if (!__fep_protection_of(address + length))
      return -EFAULT;
    if (!(path[length] = ((const char *)address)[length]))
      return length ? length : -ENOENT;
  }
  fep_doubt(FEP_NO_ROOM);
}

struct fep_name *__fep_own_name(fep_inode_id folder, const char *text) {
  for (size_t i = 0; i < fep_kernel->name_count; i++)
    if (fep_disk->names[i].folder == folder &&
        (!folder || fep_is_same_text(fep_disk->names[i].text, text)))
      return &fep_disk->names[i];
  return NULL;
}

static long first_entry(fep_inode_id folder, const char *name) {
  if (fep_is_real_inode(folder))
    return __fep_real_entry(folder, name);
  return fep_is_same_text(name, "..") ? fep_disk->inodes[folder].parent
                                      : -ENOENT;
}

static long entry_of(fep_inode_id folder, const char *name) {
  if (!S_ISDIR(fep_mode_of(folder)))
    return -ENOTDIR;
  if (fep_is_changed(folder))
    fep_require(fep_disk->inodes[folder].links &&
                __fep_access(folder, X_OK) == 0);
  if (fep_is_same_text(name, "."))
    return folder;
  const struct fep_name *own = __fep_own_name(folder, name);
  if (!own)
    return first_entry(folder, name);
  return own->inode ? own->inode : -ENOENT;
}

static long start_of(int at, const char *path) {
  if (*path == '/')
    return root();
  if (at == AT_FDCWD)
    return __fep_current_folder();
  const struct fep_opening *opening = __fep_opening_of(at);
  return opening ? opening->inode : -EBADF;
}

// Moves the path's next name into `found`. Returns the rest of the path, or
// null if the name is too long.
static const char *take_name(const char *path, struct fep_found *found) {
  while (*path == '/')
    path++;
  size_t length = 0;
  fep_append(found->name, ".");
  for (; *path && *path != '/'; found->name[length] = 0) {
    if (length == FEP_NAME_SIZE - 1)
      return NULL;
    found->name[length++] = *path++;
  }
  found->has_slash = *path == '/';
  while (*path == '/')
    path++;
  return path;
}

// Replaces `path` by the link's target and `rest`, which lies in `path`.
static void splice_link(char *path, fep_inode_id link, bool has_slash,
                        const char *rest) {
  const struct fep_range target = __fep_contents(link);
  if (target.size + 1 + fep_length_of(rest) >= FEP_PATH_SIZE)
    fep_doubt(FEP_NO_ROOM);
  char whole[FEP_PATH_SIZE];
  fep_copy(whole, (const char *)target.start, target.size);
  fep_append(fep_append(whole + target.size, has_slash ? "/" : ""), rest);
  fep_append(path, whole);
}

static long walk(fep_inode_id folder, char *path, bool follows,
                 struct fep_found *found) {
  const char *rest = path;
  for (int links = 0;;) {
    rest = take_name(rest, found);
    fep_require(rest);
    const long inode = entry_of(folder, found->name);
    found->folder = folder;
    found->inode = inode < 0 ? 0 : inode;
    if (inode < 0)
      return inode == -ENOENT && !*rest ? 0 : inode;
    const mode_t mode = fep_mode_of(inode);
    if (S_ISLNK(mode) && (follows || found->has_slash)) {
      // The calls differ on a link that has a slash after it.
      fep_require(follows || *rest);
      if (++links > MOST_LINKS)
        return -ELOOP;
      splice_link(path, inode, found->has_slash, rest);
      rest = path;
      folder = *path == '/' ? root() : folder;
    } else if (*rest) {
      folder = inode;
    } else {
      // They also differ in the error for a file with a slash after it.
      fep_require(!found->has_slash || S_ISDIR(mode));
      return 0;
    }
  }
}

long __fep_find(int at, uint64_t address, bool follows,
                struct fep_found *found) {
  char path[FEP_PATH_SIZE];
  long result = __fep_get_path(path, address);
  if (result >= 0)
    result = start_of(at, path);
  return result < 0 ? result : walk(result, path, follows, found);
}

long __fep_find_inode(int at, uint64_t address, bool follows) {
  struct fep_found found;
  const long result = __fep_find(at, address, follows, &found);
  if (result < 0)
    return result;
  return found.inode ? found.inode : -ENOENT;
}

static struct fep_name *add_name(const struct fep_found *place) {
  struct fep_name *name = __fep_own_name(0, NULL);
  if (!name && fep_kernel->name_count == FEP_NAMES)
    fep_doubt(FEP_NO_ROOM);
  if (!name)
    name = &fep_disk->names[fep_kernel->name_count++];
  name->folder = place->folder;
  fep_append(name->text, place->name);
  return name;
}

// A folder has a link in itself, and one to the folder above it.
static void count_links(fep_inode_id folder, fep_inode_id inode, int change) {
  struct fep_inode *state = __fep_change(inode);
  const bool is_folder = S_ISDIR(state->mode);
  if (is_folder && fep_is_real_inode(inode))
    state->links = 0;
  else
    state->links += is_folder ? 2 * change : change;
  // Where a folder has one link, its file system does not count them.
  if (is_folder && __fep_change(folder)->links > 1)
    __fep_change(folder)->links += change;
}

void __fep_set_name(const struct fep_found *place, fep_inode_id inode) {
  __fep_require_writable(place->folder);
  __fep_modify(place->folder);
  struct fep_name *name = __fep_own_name(place->folder, place->name);
  if (!name)
    name = add_name(place);
  name->inode = inode;
  if (!inode && first_entry(place->folder, place->name) == -ENOENT)
    fep_zero(name, sizeof *name);
  if (inode)
    count_links(place->folder, inode, 1);
  if (place->inode) {
    __fep_require_owned(place->inode);
    count_links(place->folder, place->inode, -1);
    __fep_release(place->inode);
  }
}
