/* Apple keeps its system call numbers private, so this goes through libSystem. */
#include "pages.h"

#ifdef __APPLE__
#include <sys/mman.h>

uint8_t *pages_reserve(size_t size) {
  void *start = mmap(NULL, size, PROT_NONE, MAP_PRIVATE | MAP_ANON, -1, 0);
  return start == MAP_FAILED ? NULL : start;
}

bool pages_protect(uint8_t *start, size_t size, bool writable) {
  return mprotect(start, size, writable ? PROT_READ | PROT_WRITE : PROT_READ) == 0;
}

void pages_discard(uint8_t *start, size_t size) {
  mmap(start, size, PROT_READ, MAP_PRIVATE | MAP_ANON | MAP_FIXED, -1, 0);
}

void pages_release(uint8_t *start, size_t size) { munmap(start, size); }
#endif
