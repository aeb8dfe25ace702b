// Makes a seeded sequence of system calls on a few names, and prints all that
// they tell. The seed is the argument.

#define _GNU_SOURCE
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <unistd.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define PICK(array) (array)[draw(COUNT(array))]
#define SHOW(call) (errno = 0, show(#call, (long)(call)))

enum { CALLS = 300, FIRST = 3, DESCRIPTORS = 8 };

static char text[6000];

static unsigned draw(unsigned bound) { return (unsigned)rand() % bound; }

static long show(const char *call, long result) {
  printf("%.9s %ld %d\n", call, result, result < 0 ? errno : 0);
  return result;
}

// `old` and `old/file` are there before the run, and `link` leads to the file.
static const char *path(void) {
  static const char *const all[] = {"a",     "b",        "a/b",      "./b/a",
                                    "a/b/c", "a/../b",   "old/file", "old/new",
                                    "link",  "old/../a", "data",     "a/b/../a"};
  return PICK(all);
}

static int descriptor(void) { return FIRST + (int)draw(DESCRIPTORS); }
static size_t size(void) { return draw(4) ? draw(20) : draw(sizeof text); }

static int is_of_kind(int file, mode_t kind) {
  struct stat status;
  return fstat(file, &status) == 0 && (status.st_mode & S_IFMT) == kind;
}

static void show_bytes(const char *bytes, long count) {
  unsigned digest = 0;
  for (long i = 0; i < count; i++)
    digest = digest * 31 + bytes[i];
  printf("%x\n", digest);
}

// File systems differ in what they say of a folder.
static void show_status(long result, const struct stat *status) {
  if (result == 0)
    printf("%o %ld %ld %d\n", status->st_mode,
           S_ISDIR(status->st_mode) ? 0 : (long)status->st_nlink,
           S_ISDIR(status->st_mode) ? 0 : (long)status->st_size,
           status->st_mtime == 1000);
}

static void list(const char *folder) {
  struct dirent **entries;
  const long count = SHOW(scandir(folder, &entries, NULL, alphasort));
  for (long i = 0; i < count; i++)
    printf("%s %d\n", entries[i]->d_name, entries[i]->d_type);
}

static void open_one(void) {
  static const int modes[] = {O_RDONLY, O_WRONLY, O_RDWR, O_RDWR};
  static const int flags[] = {0,        O_CREAT,           O_CREAT,
                              O_APPEND, O_CREAT | O_TRUNC, O_CREAT | O_EXCL,
                              O_TRUNC,  O_NOFOLLOW,        O_DIRECTORY};
  static const char *const devices[] = {"/dev/null", "/dev/zero", "/dev/full"};
  const int file = (int)SHOW(draw(12) ? open(path(), PICK(modes) | PICK(flags), 0666)
                             : draw(2) ? open(PICK(devices), O_RDWR)
                                       : open(".", O_TMPFILE | O_RDWR, 0600));
  if (file >= FIRST + DESCRIPTORS)
    close(file);
}

static void use_name(void) {
  struct stat status;
  switch (draw(14)) {
  case 0:
    return (void)SHOW(mkdir(path(), 0777));
  case 1:
    return (void)SHOW(rmdir(path()));
  case 2:
    return (void)SHOW(unlink(path()));
  case 3:
    return (void)SHOW(rename(path(), path()));
  case 4: {
    // In the sandbox, a file that was there loses its tie to a new link.
    const char *old = draw(2) ? "a" : "b";
    if (lstat(old, &status) == 0 && status.st_mode & S_IWGRP)
      SHOW(link(old, path()));
    return;
  }
  case 5:
    return (void)SHOW(symlink(draw(2) ? "b" : "a", path()));
  case 6:
    return show_bytes(text, SHOW(readlink(path(), text, 1 + draw(9))));
  case 7:
    return show_status(SHOW(stat(path(), &status)), &status);
  case 8:
    return show_status(SHOW(lstat(path(), &status)), &status);
  case 9:
    return list(draw(2) ? path() : draw(2) ? "old" : ".");
  case 10:
    return (void)SHOW(truncate(path(), (off_t)size()));
  case 11:
    return (void)SHOW(access(path(), draw(2) ? F_OK : R_OK | W_OK));
  case 12:
    return (void)SHOW(chmod(path(), 0700));
  default:
    if (SHOW(utimes(path(), (struct timeval[]){{1, 0}, {1000, 0}})) == 0)
      SHOW(umask(draw(2) ? 0 : 2));
  }
}

static void map(int file) {
  struct stat status;
  if (!is_of_kind(file, S_IFREG) || fstat(file, &status) || !status.st_size)
    return;
  // An overlay maps the old bytes of a file that was opened to read before it changed.
  if (!(status.st_mode & S_IWGRP) && (fcntl(file, F_GETFL) & O_ACCMODE) == O_RDONLY)
    return;
  const char *bytes = mmap(NULL, status.st_size, PROT_READ, MAP_PRIVATE, file, 0);
  if (SHOW(bytes == MAP_FAILED ? -1 : 0) == 0) {
    show_bytes(bytes, status.st_size);
    munmap((void *)bytes, status.st_size);
  }
}

static void make_pipe(void) {
  int ends[2];
  SHOW(pipe2(ends, O_NONBLOCK));
  SHOW(dup2(ends[0], descriptor()));
  SHOW(dup2(ends[1], descriptor()));
  for (int i = 0; i < 2; i++)
    if (ends[i] >= FIRST + DESCRIPTORS)
      close(ends[i]);
}

static void use_descriptor(int file) {
  struct stat status;
  const int is_folder = is_of_kind(file, S_IFDIR);
  switch (draw(15)) {
  case 0:
    return (void)SHOW(close(file));
  case 1:
  case 2:
    return show_bytes(text, SHOW(read(file, text, size())));
  case 3:
  case 4:
  case 5:
    memset(text, 'a' + (int)draw(26), sizeof text);
    return (void)SHOW(write(file, text, is_of_kind(file, S_IFIFO) ? draw(99) : size()));
  case 6:
    return show_bytes(text, SHOW(pread(file, text, size(), (off_t)size())));
  case 7:
    return (void)SHOW(pwrite(file, "placed", 6, (off_t)size()));
  case 8:
    return (void)SHOW(is_folder ? 0 : lseek(file, (off_t)size() - 5, (int)draw(3)));
  case 9:
    return (void)SHOW(ftruncate(file, (off_t)size()));
  case 10:
    return show_status(SHOW(fstat(file, &status)), &status);
  case 11:
    return (void)SHOW(dup3(file, descriptor(), draw(2) ? O_CLOEXEC : 0));
  case 12:
    SHOW(fcntl(file, F_SETFL, O_NONBLOCK | (draw(2) ? O_APPEND : 0)));
    SHOW(fcntl(file, F_GETFD));
    return (void)SHOW(fcntl(file, F_GETFL));
  case 13:
    return map(file);
  default:
    return draw(3) ? (void)SHOW(isatty(file) - 1) : make_pipe();
  }
}

static void on_signal(int signal) {
  sigset_t blocked;
  sigprocmask(SIG_BLOCK, NULL, &blocked);
  char line[] = {'0' + signal, '0' + sigismember(&blocked, SIGUSR1), '\n'};
  fwrite(line, sizeof line, 1, stdout);
}

static void use_signal(void) {
  sigset_t set;
  sigemptyset(&set);
  sigaddset(&set, SIGUSR1);
  switch (draw(5)) {
  case 0: {
    const struct sigaction action = {.sa_handler = draw(4) ? on_signal : SIG_IGN,
                                     .sa_flags = draw(2) ? SA_NODEFER : 0};
    return (void)SHOW(sigaction(SIGUSR1, &action, NULL));
  }
  case 1:
    return (void)SHOW(sigprocmask(draw(2) ? SIG_BLOCK : SIG_UNBLOCK, &set, NULL));
  case 2:
    SHOW(sigpending(&set));
    if (!SHOW(sigismember(&set, SIGUSR1)))
      SHOW(raise(SIGUSR1));
    return;
  case 3:
    return (void)SHOW(usleep(draw(50)));
  default:
    SHOW(alarm(100 * draw(2)));
  }
}

int main(int count, char **words) {
  srand(atoi(words[count - 1]));
  signal(SIGUSR1, on_signal);
  signal(SIGPIPE, on_signal);
  umask(2);
  for (int call = 0; call < CALLS; call++) {
    const unsigned kind = draw(20);
    if (kind < 4)
      open_one();
    else if (kind < 10)
      use_name();
    else if (kind < 18)
      use_descriptor(descriptor());
    else
      use_signal();
  }
  return 0;
}
