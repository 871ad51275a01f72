/* Windows changes its system call numbers between builds, so this goes through kernel32. */
#include "pages.h"

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

uint8_t *pages_reserve(size_t size) { return VirtualAlloc(NULL, size, MEM_RESERVE | MEM_COMMIT, PAGE_NOACCESS); }

bool pages_protect(uint8_t *start, size_t size, bool writable) {
  DWORD before;
  return VirtualProtect(start, size, writable ? PAGE_READWRITE : PAGE_READONLY, &before) != 0;
}

void pages_discard(uint8_t *start, size_t size) {
  VirtualFree(start, size, MEM_DECOMMIT);
  VirtualAlloc(start, size, MEM_COMMIT, PAGE_READONLY);
}

void pages_release(uint8_t *start, size_t size) {
  (void)size;
  VirtualFree(start, 0, MEM_RELEASE);
}
#endif
