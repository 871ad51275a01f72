/* long raw_syscall(long a, long b, long c, long d, long e, long f, long number): the result, or minus the errno. */
#ifdef __linux__
  .text
  .globl raw_syscall
  .hidden raw_syscall
  .type raw_syscall, %function
raw_syscall:
#if defined(__x86_64__)
  movq 8(%rsp), %rax
  movq %rcx, %r10 /* The instruction overwrites rcx, so the kernel takes the fourth argument from r10. */
  syscall
  ret
#elif defined(__aarch64__)
  mov x8, x6
  svc #0
  ret
#else
#error "Only x86-64 and arm64 are supported."
#endif
  .size raw_syscall, . - raw_syscall
  .section .note.GNU-stack, "", %progbits
#endif
