#include "support/Beacon.h"

#include "contract/stub.h"
#include <climits>
#include <cstdint>
#include <sys/shm.h>
#include <sys/stat.h>
#include <unistd.h>

namespace fep {

/// Returns the id of a shared memory segment that holds \p Text, or -1 on
/// failure. A process uses one segment for all its runs, and Linux removes the
/// segment when the process ends.
static int segmentWith(std::string_view Text) {
  static int Id = -1;
  static char *Bytes = nullptr;
  // Make a new segment unless this very process owns the old one. The process
  // may be a fork, or may have moved to another namespace.
  if (shmid_ds Status = {};
      shmctl(Id, IPC_STAT, &Status) != 0 || Status.shm_cpid != getpid()) {
    shmdt(Bytes);
    // Anyone may read the segment, since a test may give up being root.
    Id = shmget(IPC_PRIVATE, PATH_MAX, S_IRUSR | S_IWUSR | S_IRGRP | S_IROTH);
    Bytes = static_cast<char *>(shmat(Id, nullptr, 0));
    shmctl(Id, IPC_RMID, nullptr);
    if (reinterpret_cast<intptr_t>(Bytes) == -1)
      return Id = -1;
  }
  Bytes[Text.copy(Bytes, PATH_MAX - 1)] = '\0';
  return Id;
}

Beacon::Beacon(std::string_view ExchangeFolder) {
  const uint32_t Segment =
      ExchangeFolder.empty() ? -1 : segmentWith(ExchangeFolder);
  getrlimit(RLIMIT_LOCKS, &Usual);
  const rlimit Marked = {rlim_t{FEP_BEACON} << 32 | Segment, Usual.rlim_max};
  setrlimit(RLIMIT_LOCKS, &Marked);
}

int Beacon::segment() {
  rlimit Now = {};
  getrlimit(RLIMIT_LOCKS, &Now);
  return Now.rlim_cur >> 32 == FEP_BEACON ? static_cast<int>(Now.rlim_cur) : -1;
}

Beacon::~Beacon() { setrlimit(RLIMIT_LOCKS, &Usual); }

} // namespace fep
