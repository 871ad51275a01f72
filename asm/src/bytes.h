/* Small loops in place of libc's. The builtins have constant sizes, so they compile to single moves. */
#ifndef TARDY_BYTES_H
#define TARDY_BYTES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

static inline uint64_t load64(const uint8_t *from) {
  uint64_t word;
  __builtin_memcpy(&word, from, 8);
  return word;
}

static inline void store64(uint8_t *to, uint64_t word) { __builtin_memcpy(to, &word, 8); }

static inline void copy_bytes(uint8_t *to, const uint8_t *from, size_t length) {
  size_t at = 0;
  for (; at + 8 <= length; at += 8) store64(to + at, load64(from + at));
  for (; at < length; at++) to[at] = from[at];
}

static inline bool same_bytes(const uint8_t *first, const uint8_t *second, size_t length) {
  uint64_t difference = 0;
  size_t at = 0;
  for (; at + 8 <= length; at += 8) difference |= load64(first + at) ^ load64(second + at);
  for (; at < length; at++) difference |= (uint64_t)(first[at] ^ second[at]);
  return difference == 0;
}

/* `unit` is a power of two. */
static inline size_t round_up(size_t size, size_t unit) { return (size + unit - 1) & ~(unit - 1); }

#endif
