// An open file descriptor that closes itself.

#ifndef FEP_SUPPORT_DESCRIPTOR_H
#define FEP_SUPPORT_DESCRIPTOR_H

#include <unistd.h>
#include <utility>

namespace fep {

class Descriptor {
public:
  Descriptor() = default;
  /// Takes ownership of the descriptor that a system call returned, which may
  /// be -1.
  explicit Descriptor(int Number) : Number(Number) {}
  Descriptor(Descriptor &&Other) noexcept
      : Number(std::exchange(Other.Number, -1)) {}
  Descriptor &operator=(Descriptor &&Other) noexcept {
    std::swap(Number, Other.Number);
    return *this;
  }
  ~Descriptor() {
    if (Number >= 0)
      ::close(Number);
  }

  explicit operator bool() const { return Number >= 0; }
  int operator*() const { return Number; }

private:
  int Number = -1;
};

} // namespace fep

#endif
