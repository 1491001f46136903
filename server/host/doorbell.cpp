#include "server/host/doorbell.hpp"

#include <cerrno>
#include <system_error>

#include <sys/eventfd.h>
#include <unistd.h>

namespace volley::host {

Doorbell::Doorbell() : descriptor_(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)) {
  if (descriptor_ < 0) throw std::system_error(errno, std::generic_category(), "eventfd");
}

Doorbell::~Doorbell() { close(descriptor_); }

void Doorbell::ring() const { eventfd_write(descriptor_, 1); }

void Doorbell::silence() const {
  eventfd_t rings = 0;
  eventfd_read(descriptor_, &rings);
}

}  // namespace volley::host
