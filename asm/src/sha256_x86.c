#include "sha256.h"

#ifdef __x86_64__
#include "../tardy.h"

typedef uint32_t words __attribute__((vector_size(16), aligned(1), may_alias));

/* Assembly in place of intrinsics, whose headers bring in libc's. Operands are in AT&T order: the target is last. */
#define APPLY(instruction, source, target) __asm__(instruction " %1, %0" : "+x"(target) : "x"(source))
#define TWO_ROUNDS(sums, other, target) __asm__("sha256rnds2 %2, %1, %0" : "+x"(target) : "x"(other), "Yz"(sums))

static void cpuid(uint32_t leaf, uint32_t out[4]) {
  __asm__("cpuid" : "=a"(out[0]), "=b"(out[1]), "=c"(out[2]), "=d"(out[3]) : "a"(leaf), "c"(0));
}

int32_t sha256_hardware(void) {
  uint32_t highest[4], basic[4], extended[4];
  cpuid(0, highest);
  if (highest[0] < 7) return TARDY_PORTABLE;
  cpuid(1, basic);
  cpuid(7, extended);
  uint32_t ssse3 = basic[2] >> 9 & 1, sha = extended[1] >> 29 & 1;
  return ssse3 && sha ? TARDY_SHA_NI : TARDY_PORTABLE;
}

void sha256_compress_hardware(uint32_t state[8], const uint8_t *blocks, size_t count) {
  const words big_endian = {0x00010203, 0x04050607, 0x08090a0b, 0x0c0d0e0f};
  /* The instructions keep the state in this order, with the first letter in the highest lane. */
  words abef = {state[5], state[4], state[1], state[0]};
  words cdgh = {state[7], state[6], state[3], state[2]};
  for (; count > 0; count--, blocks += SHA256_BLOCK_BYTES) {
    words abef_before = abef, cdgh_before = cdgh, w[4];
#pragma GCC unroll 16
    for (int group = 0; group < 16; group++) {
      words next;
      if (group < 4) {
        next = ((const words *)blocks)[group];
        APPLY("pshufb", big_endian, next);
      } else {
        words seven_back = w[(group - 1) % 4];
        next = w[group % 4];
        APPLY("sha256msg1", w[(group - 3) % 4], next);
        APPLY("palignr $4,", w[(group - 2) % 4], seven_back);
        next += seven_back;
        APPLY("sha256msg2", w[(group - 1) % 4], next);
      }
      w[group % 4] = next;
      words sums = next + ((const words *)SHA256_ROUND_CONSTANTS)[group];
      TWO_ROUNDS(sums, abef, cdgh);
      APPLY("pshufd $14,", sums, sums);
      TWO_ROUNDS(sums, cdgh, abef);
    }
    abef += abef_before;
    cdgh += cdgh_before;
  }
  *(words *)state = (words){abef[3], abef[2], cdgh[3], cdgh[2]};
  *(words *)(state + 4) = (words){abef[1], abef[0], cdgh[1], cdgh[0]};
}
#endif
