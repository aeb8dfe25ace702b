#define _GNU_SOURCE
#include "runtime/snapshot/kernel/folders.h"

#include "runtime/snapshot/kernel/descriptors.h"
#include "runtime/snapshot/kernel/names.h"
#include "runtime/text.h"
#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <unistd.h>

static bool is_dots(const char *name) {
  return fep_is_same_text(name, ".") || fep_is_same_text(name, "..");
}

// Finds the place for a new name.
static long find_free(int folder, uint64_t path, struct fep_found *place) {
  const long error = __fep_find(folder, path, false, place);
  return !error && place->inode ? -EEXIST : error;
}

long __fep_make_folder(int folder, uint64_t path, unsigned mode) {
  struct fep_found place;
  const long error = find_free(folder, path, &place);
  if (error)
    return error;
  mode &= (ACCESSPERMS | S_ISVTX) & ~fep_kernel->umask;
  __fep_set_name(&place, __fep_make_inode(S_IFDIR | mode, place.folder));
  return 0;
}

long __fep_make_link(uint64_t target, int folder, uint64_t path) {
  char text[FEP_PATH_SIZE];
  const long length = __fep_get_path(text, target);
  struct fep_found place;
  const long error = length < 0 ? length : find_free(folder, path, &place);
  if (error)
    return error;
  fep_require(!place.has_slash);
  const fep_inode_id link =
      __fep_make_inode(S_IFLNK | ACCESSPERMS, place.folder);
  __fep_write_at(link, 0, text, length);
  __fep_set_name(&place, link);
  return 0;
}

static dev_t device_holding(fep_inode_id folder) {
  return __fep_real_status(__fep_real_ancestor(folder))->st_dev;
}

// Doubts the run unless the inode can be given a name in `folder`.
static void require_movable(const struct fep_found *old, fep_inode_id folder) {
  fep_require(device_holding(old->folder) == device_holding(folder));
  __fep_require_owned(old->inode);
}

long __fep_add_name(int old_folder, uint64_t old_path, int folder,
                    uint64_t path, int flags) {
  fep_require(!(flags & ~AT_SYMLINK_FOLLOW));
  struct fep_found old, place;
  long error = __fep_find(old_folder, old_path, flags, &old);
  if (!error)
    error = old.inode ? find_free(folder, path, &place) : -ENOENT;
  if (error)
    return error;
  fep_require(!place.has_slash);
  require_movable(&old, place.folder);
  if (S_ISDIR(fep_mode_of(old.inode)))
    return -EPERM;
  __fep_set_name(&place, old.inode);
  return 0;
}

// An entry of a folder. Its position is the folder's offset before it is read.
struct entry {
  uint64_t number, next_position;
  uint8_t type;
  const char *name;
};

static struct entry entry_for(fep_inode_id inode, const char *name,
                              uint64_t next_position) {
  struct stat status;
  __fep_status_of(inode, &status);
  return (struct entry){status.st_ino, next_position, IFTODT(status.st_mode),
                        name};
}

// Returns the first entry from `position` on, which has no name at the end. The
// real entries come first, in their real order, and then the run's own.
static struct entry entry_at(fep_inode_id folder, uint64_t position) {
  const bool is_real = fep_is_real_inode(folder);
  if (!is_real && position < 2)
    return position ? entry_for(fep_disk->inodes[folder].parent, "..", 2)
                    : entry_for(folder, ".", 1);
  const struct fep_range first =
      is_real ? __fep_real_contents(folder) : (struct fep_range){0, 2};
  while (position < first.size) {
    const struct dirent64 *real = (const void *)(first.start + position);
    fep_require(position % sizeof(uint64_t) == 0 && real->d_reclen);
    position += real->d_reclen;
    if (!__fep_own_name(folder, real->d_name))
      return (struct entry){real->d_ino, position, real->d_type, real->d_name};
  }
  while (position - first.size < fep_kernel->name_count) {
    const struct fep_name *own = &fep_disk->names[position++ - first.size];
    if (own->folder == folder && own->inode)
      return entry_for(own->inode, own->text, position);
  }
  return (struct entry){0};
}

long __fep_list_folder(unsigned descriptor, uint64_t buffer, unsigned size) {
  struct fep_opening *opening = __fep_opening_of(descriptor);
  if (!opening || !S_ISDIR(fep_mode_of(opening->inode)))
    return opening ? -ENOTDIR : -EBADF;
  if (fep_is_changed(opening->inode) && !fep_disk->inodes[opening->inode].links)
    return -ENOENT;
  unsigned used = 0;
  for (struct entry next;
       (next = entry_at(opening->inode, opening->offset)).name;
       opening->offset = next.next_position) {
    const unsigned length =
        (offsetof(struct dirent64, d_name) + fep_length_of(next.name) + 8) &
        -8U;
    if (length > size - used)
      return used ? (long)used : -EINVAL;
    struct dirent64 *given = fep_buffer(buffer + used, length, PROT_WRITE);
    given->d_ino = next.number;
    given->d_off = (off64_t)next.next_position;
    given->d_reclen = length;
    given->d_type = next.type;
    fep_append(given->d_name, next.name);
    used += length;
  }
  return used;
}

// Returns 0 if the name can be removed as a folder's, or as a file's.
static long check_removal(const struct fep_found *place, bool as_folder) {
  __fep_require_writable(place->folder);
  if (S_ISDIR(fep_mode_of(place->inode)) != as_folder)
    return as_folder ? -ENOTDIR : -EISDIR;
  if (!as_folder)
    return 0;
  fep_require(device_holding(place->inode) == device_holding(place->folder));
  for (struct entry each = entry_at(place->inode, 0); each.name;
       each = entry_at(place->inode, each.next_position))
    if (!is_dots(each.name))
      return -ENOTEMPTY;
  return 0;
}

long __fep_remove_name(int folder, uint64_t path, int flags) {
  fep_require(!(flags & ~AT_REMOVEDIR));
  struct fep_found place;
  long error = __fep_find(folder, path, false, &place);
  if (error || !place.inode)
    return error ? error : -ENOENT;
  fep_require(!is_dots(place.name));
  if (!(error = check_removal(&place, flags)))
    __fep_set_name(&place, 0);
  return error;
}

static bool lies_in(fep_inode_id folder, fep_inode_id made) {
  while (folder != made && !fep_is_real_inode(folder))
    folder = fep_disk->inodes[folder].parent;
  return folder == made;
}

long __fep_rename(int old_folder, uint64_t old_path, int folder, uint64_t path,
                  int flags) {
  fep_require(!(flags & ~RENAME_NOREPLACE));
  struct fep_found old, place;
  long error = __fep_find(old_folder, old_path, false, &old);
  if (error || (error = __fep_find(folder, path, false, &place)))
    return error;
  fep_require(!is_dots(old.name) && !is_dots(place.name));
  require_movable(&old, place.folder);
  if (!old.inode || (flags && place.inode))
    return old.inode ? -EEXIST : -ENOENT;
  const bool is_folder = S_ISDIR(fep_mode_of(old.inode));
  // The paths of what lies in a real folder are known by now.
  fep_require(is_folder ? !fep_is_real_inode(old.inode) : !place.has_slash);
  if (is_folder && lies_in(place.folder, old.inode))
    return -EINVAL;
  if (place.inode && lies_in(old.folder, place.inode))
    return -ENOTEMPTY;
  // A real folder may hold the old name further down.
  fep_require(is_folder || !place.inode || !fep_is_real_inode(place.inode) ||
              !S_ISDIR(fep_mode_of(place.inode)));
  if (old.inode == place.inode ||
      (place.inode && (error = check_removal(&place, is_folder))))
    return error;
  __fep_set_name(&place, old.inode);
  __fep_set_name(&old, 0);
  if (is_folder)
    __fep_change(old.inode)->parent = place.folder;
  return 0;
}

long __fep_enter_folder(fep_inode_id folder) {
  if (!S_ISDIR(fep_mode_of(folder)))
    return -ENOTDIR;
  const long error = __fep_access(folder, X_OK);
  if (!error)
    fep_kernel->folder = folder;
  return error;
}

// Returns the end of the path. The process itself stays in its first folder.
static char *write_real_path(char *path, fep_inode_id folder) {
  const long first = FEP_SYSCALL(openat, AT_FDCWD, ".", O_PATH);
  const long size =
      first < 0 || FEP_SYSCALL(chdir, __fep_real_path(folder)) != 0
          ? -1
          : FEP_SYSCALL(getcwd, path, FEP_PATH_SIZE);
  FEP_SYSCALL(fchdir, first);
  FEP_SYSCALL(close, first);
  fep_require(size > 0);
  return path + size - 1;
}

static char *write_path(char *path, fep_inode_id folder) {
  fep_require(!fep_is_changed(folder) || fep_disk->inodes[folder].links);
  if (fep_is_real_inode(folder))
    return write_real_path(path, folder);
  const struct fep_name *name = fep_disk->names;
  while (name->inode != folder)
    name++;
  char *end = write_path(path, name->folder);
  fep_require(end - path + 1 + fep_length_of(name->text) < FEP_PATH_SIZE);
  return fep_append(end[-1] == '/' ? end : fep_append(end, "/"), name->text);
}

long __fep_name_current_folder(uint64_t buffer, uint64_t size) {
  if (!fep_kernel->folder && !fep_kernel->has_changed_files) {
    const uint64_t arguments[6] = {buffer, size};
    return __fep_ask_kernel(SYS_getcwd, arguments, buffer, size);
  }
  char path[FEP_PATH_SIZE];
  const uint64_t length = write_path(path, __fep_current_folder()) - path + 1;
  if (length > size)
    return -ERANGE;
  fep_put(buffer, path, length);
  return (long)length;
}
