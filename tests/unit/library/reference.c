#include "reference.h"

#include <stdbool.h>

enum {
    A,
    B,
    C
};

static uint32_t rotated(uint32_t word, int bits)
{
    return word << bits | word >> (32 - bits);
}

static void mix(uint32_t *words)
{
    static const int roles[3][3] = {{A, C, B}, {B, A, C}, {C, B, A}};
    static const int bits[] = {4, 6, 8, 16, 19, 4};
    for (int step = 0; step < 6; step++) {
        const int *role = roles[step % 3];
        words[role[0]] = (words[role[0]] - words[role[1]]) ^ rotated(words[role[1]], bits[step]);
        words[role[1]] += words[role[2]];
    }
}

static void finish(uint32_t *words)
{
    static const int roles[3][2] = {{C, B}, {A, C}, {B, A}};
    static const int bits[] = {14, 11, 25, 16, 4, 14, 24};
    for (int step = 0; step < 7; step++) {
        const int *role = roles[step % 3];
        words[role[0]] = (words[role[0]] ^ words[role[1]]) - rotated(words[role[1]], bits[step]);
    }
}

uint64_t reference_hash_bytes(const char *bytes, size_t length, uint64_t seed)
{
    const uint16_t one = 1;
    const bool little_endian = *(const char *)&one == 1;
    const uint32_t start = 0x9e3779b9 + 3923095 + (uint32_t)length;
    uint32_t words[3] = {start, start, start};
    if (seed != 0) {
        words[A] += (uint32_t)(seed >> 32);
        words[B] += (uint32_t)seed;
        mix(words);
    }
    for (size_t i = 0; i < length; i++) {
        const size_t word = i % 12 / 4;
        const bool skips_lowest_byte = word == C && i >= length / 12 * 12;
        const size_t place = little_endian ? i % 4 + skips_lowest_byte : 3 - i % 4;
        words[word] += (uint32_t)(unsigned char)bytes[i] << 8 * place;
        if (i % 12 == 11)
            mix(words);
    }
    finish(words);
    return (uint64_t)words[B] << 32 | words[C];
}

/* Long multiplication, a bit at a time. */
static void multiply(uint64_t x, uint64_t y, uint64_t *low, uint64_t *high)
{
    *low = *high = 0;
    for (int bit = 63; bit >= 0; bit--) {
        *high = *high << 1 | *low >> 63;
        *low <<= 1;
        if (y >> bit & 1) {
            *low += x;
            *high += *low < x;
        }
    }
}

uint64_t reference_hash_fast(const char *text, size_t length, uint64_t seed)
{
    static const uint64_t salts[] = {0x6a09e667f3bcc908, 0xbb67ae8584caa73b, 0x3c6ef372fe94f82b,
                                     0xa54ff53a5f1d36f1, 0x510e527fade682d1, 0x9b05688c2b3e6c1f,
                                     0x1f83d9abfb41bd6b, 0x5be0cd19137e2179};
    uint64_t key = seed * 0x629a292a367cd507;
    size_t at = 0;
    do {
        uint64_t sums[2] = {0, 0};
        for (int lane = 0; lane < 8; lane++) {
            uint64_t word = salts[lane] ^ key;
            for (int byte = 0; byte < 8; byte++, at++)
                word += at < length ? (uint64_t)(unsigned char)text[at] << 8 * byte : 0;
            sums[lane % 2] += (word & 0xffffffff) * (word >> 32);
            sums[1 - lane % 2] += word;
        }
        uint64_t low;
        uint64_t high;
        multiply(sums[0], sums[1], &low, &high);
        multiply(low, high, &low, &high);
        key = low ^ high;
    } while (at < length);
    return key;
}
