/* Under qemu 7.2, glibc's memset for AArch64 faults on a large block of tagged memory. */
#include <stddef.h>

void *plain_memset(void *memory, int byte, size_t size) __asm__("__wrap_memset");

void *plain_memset(void *memory, int byte, size_t size)
{
    volatile char *bytes = memory;
    for (size_t i = 0; i < size; i++)
        bytes[i] = (char)byte;
    return memory;
}
