#include "server/host/threads/wake_event.hpp"

#include <cerrno>
#include <system_error>

#include <sys/eventfd.h>
#include <unistd.h>

namespace volley::host {

WakeEvent::WakeEvent() : descriptor_(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)) {
  if (descriptor_ < 0) throw std::system_error(errno, std::generic_category(), "eventfd");
}

WakeEvent::~WakeEvent() { close(descriptor_); }

void WakeEvent::signal() const { eventfd_write(descriptor_, 1); }

void WakeEvent::reset() const {
  eventfd_t signals = 0;
  eventfd_read(descriptor_, &signals);
}

}  // namespace volley::host
