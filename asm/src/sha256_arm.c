#include "sha256.h"

#ifdef __aarch64__
#include "../tardy.h"

typedef uint32_t words __attribute__((vector_size(16), aligned(1), may_alias));

/* Lets the assembler take these instructions, while the compiler keeps to those that every arm64 CPU has. */
#define SHA2 ".arch_extension sha2\n"

int32_t sha256_hardware(void) {
#ifdef __APPLE__
  return TARDY_ARMV8;
#else
  uint64_t features;
  /* Linux answers this read of a privileged register on the program's behalf. */
  __asm__("mrs %0, ID_AA64ISAR0_EL1" : "=r"(features));
  return features >> 12 & 15 ? TARDY_ARMV8 : TARDY_PORTABLE;
#endif
}

void sha256_compress_hardware(uint32_t state[8], const uint8_t *blocks, size_t count) {
  words abcd = *(words *)state, efgh = *(words *)(state + 4);
  for (; count > 0; count--, blocks += SHA256_BLOCK_BYTES) {
    words abcd_before = abcd, efgh_before = efgh, w[4];
#pragma GCC unroll 16
    for (int group = 0; group < 16; group++) {
      words next;
      if (group < 4) {
        __asm__("rev32 %0.16b, %1.16b" : "=w"(next) : "w"(((const words *)blocks)[group]));
      } else {
        next = w[group % 4];
        __asm__(SHA2 "sha256su0 %0.4s, %1.4s" : "+w"(next) : "w"(w[(group - 3) % 4]));
        __asm__(SHA2 "sha256su1 %0.4s, %1.4s, %2.4s" : "+w"(next) : "w"(w[(group - 2) % 4]), "w"(w[(group - 1) % 4]));
      }
      w[group % 4] = next;
      words sums = next + ((const words *)SHA256_ROUND_CONSTANTS)[group], abcd_in = abcd;
      __asm__(SHA2 "sha256h %q0, %q1, %2.4s" : "+w"(abcd) : "w"(efgh), "w"(sums));
      __asm__(SHA2 "sha256h2 %q0, %q1, %2.4s" : "+w"(efgh) : "w"(abcd_in), "w"(sums));
    }
    abcd += abcd_before;
    efgh += efgh_before;
  }
  *(words *)state = abcd;
  *(words *)(state + 4) = efgh;
}
#endif
