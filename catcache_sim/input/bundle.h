/* Has the assembler build a file into the driver, so that the driver runs from anywhere. */
#ifndef INPUT_BUNDLE_H
#define INPUT_BUNDLE_H

/* Its bytes lie from SYMBOL_start to SYMBOL_end, where a zero byte follows. driver.mk must list it.
 */
#define BUNDLE(symbol, file)                                                                       \
    __asm__(".pushsection .rodata\n" #symbol "_start:\n.incbin \"catcache_sim/" file               \
            "\"\n" #symbol "_end:\n.byte 0\n.popsection\n");                                       \
    __attribute__((visibility("hidden"))) extern const char symbol##_start[], symbol##_end[]

#endif
