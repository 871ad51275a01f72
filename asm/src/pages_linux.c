#include "pages.h"

#ifdef __linux__
#include "bytes.h"

#ifdef __x86_64__
enum { WRITE = 1, CLOSE = 3, MMAP = 9, MPROTECT = 10, MUNMAP = 11, MREMAP = 25, FCNTL = 72, MEMFD_CREATE = 319 };
#else
enum { WRITE = 64, CLOSE = 57, MMAP = 222, MPROTECT = 226, MUNMAP = 215, MREMAP = 216, FCNTL = 25, MEMFD_CREATE = 279 };
#endif
enum { PROT_NONE = 0, PROT_READ = 1, PROT_WRITE = 2 };
enum { MAP_SHARED = 1, MAP_PRIVATE = 2, MAP_FIXED = 0x10, MAP_ANONYMOUS = 0x20, MAP_POPULATE = 0x8000 };
enum { MREMAP_MAYMOVE = 1, MREMAP_FIXED = 2, MFD_CLOEXEC = 1, MFD_ALLOW_SEALING = 2 };
enum { F_ADD_SEALS = 1033, F_SEAL_SEAL = 1, F_SEAL_SHRINK = 2, F_SEAL_GROW = 4, F_SEAL_FUTURE_WRITE = 0x10 };

long raw_syscall(long a, long b, long c, long d, long e, long f, long number);

static long call(long number, long a, long b, long c) { return raw_syscall(a, b, c, 0, 0, 0, number); }

static uint8_t *map(uint8_t *at, size_t size, long protection, long flags, long file) {
  long address = raw_syscall((long)at, (long)size, protection, flags, file, 0, MMAP);
  return address < 0 ? NULL : (uint8_t *)address;
}

/* The new pages are made whole elsewhere first, so that a failure leaves the old ones in place. */
static bool move_over(uint8_t *from, uint8_t *to, size_t size) {
  if (raw_syscall((long)from, (long)size, (long)size, MREMAP_MAYMOVE | MREMAP_FIXED, (long)to, 0, MREMAP) >= 0) {
    return true;
  }
  pages_release(from, size);
  return false;
}

uint8_t *pages_reserve(size_t size) { return map(NULL, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1); }

bool pages_protect(uint8_t *start, size_t size, bool writable) {
  return call(MPROTECT, (long)start, (long)size, writable ? PROT_READ | PROT_WRITE : PROT_READ) == 0;
}

bool pages_seal(uint8_t *start, size_t size) {
  long file = call(MEMFD_CREATE, (long)"tardygrada", MFD_CLOEXEC | MFD_ALLOW_SEALING, 0);
  if (file < 0) return false;
  /* No writable mapping exists, so FUTURE_WRITE equals WRITE, which older kernels would not let us map shared. */
  bool sealed = call(WRITE, file, (long)start, (long)size) == (long)size &&
                call(FCNTL, file, F_ADD_SEALS, F_SEAL_FUTURE_WRITE | F_SEAL_SHRINK | F_SEAL_GROW | F_SEAL_SEAL) == 0;
  /* Shared, because the kernel lets a debugger write to a private mapping whatever its protection. */
  uint8_t *copy = sealed ? map(NULL, size, PROT_READ, MAP_SHARED | MAP_POPULATE, file) : NULL;
  call(CLOSE, file, 0, 0);
  return copy && move_over(copy, start, size);
}

bool pages_unseal(uint8_t *start, size_t size) {
  uint8_t *copy = map(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_POPULATE, -1);
  if (!copy) return false;
  copy_bytes(copy, start, size);
  return move_over(copy, start, size) && pages_protect(start, size, false);
}

void pages_discard(uint8_t *start, size_t size) {
  map(start, size, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1);
}

void pages_release(uint8_t *start, size_t size) { call(MUNMAP, (long)start, (long)size, 0); }
#endif
