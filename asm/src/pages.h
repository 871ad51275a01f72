/* What each system supplies. Addresses and sizes are multiples of PAGE_BYTES. */
#ifndef TARDY_PAGES_H
#define TARDY_PAGES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The largest page of each architecture, so that the real size need not be asked for. */
#ifdef __aarch64__
#define PAGE_BYTES ((size_t)65536)
#else
#define PAGE_BYTES ((size_t)4096)
#endif

/* Zeroed pages that can be neither read nor written yet. NULL if there are none. */
uint8_t *pages_reserve(size_t size);
bool pages_protect(uint8_t *start, size_t size, bool writable);
/* Replaces pages by read-only zeros that take no memory. */
void pages_discard(uint8_t *start, size_t size);
void pages_release(uint8_t *start, size_t size);

#ifdef __linux__
/* Moves read-only pages to where no call can make them writable. False, with nothing changed, if the system cannot. */
bool pages_seal(uint8_t *start, size_t size);
/* Replaces sealed pages by an ordinary read-only copy. */
bool pages_unseal(uint8_t *start, size_t size);
#else
#define pages_seal(start, size) ((void)(start), (void)(size), false)
#define pages_unseal(start, size) ((void)(start), (void)(size), true)
#endif

#endif
