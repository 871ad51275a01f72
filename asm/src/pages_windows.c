/* Windows changes its system call numbers between builds, so this goes through kernel32, and nothing else. */
#include "pages.h"

#ifdef _WIN32
enum { MEM_COMMIT = 0x1000, MEM_RESERVE = 0x2000, MEM_DECOMMIT = 0x4000, MEM_RELEASE = 0x8000 };
enum { PAGE_NOACCESS = 1, PAGE_READONLY = 2, PAGE_READWRITE = 4 };

__declspec(dllimport) void *VirtualAlloc(void *start, size_t size, unsigned long type, unsigned long protection);
__declspec(dllimport) int VirtualProtect(void *start, size_t size, unsigned long protection, unsigned long *before);
__declspec(dllimport) int VirtualFree(void *start, size_t size, unsigned long type);

/* The library's entry point, which a C runtime would otherwise supply. */
int tardy_entry(void);
int tardy_entry(void) { return 1; }

uint8_t *pages_reserve(size_t size) { return VirtualAlloc(NULL, size, MEM_RESERVE | MEM_COMMIT, PAGE_NOACCESS); }

bool pages_protect(uint8_t *start, size_t size, bool writable) {
  unsigned long before;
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
