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

/* AES, from its definition in FIPS 197. */
static uint8_t field_product(uint8_t x, uint8_t y)
{
    uint8_t product = 0;
    for (; y != 0; y >>= 1) {
        product ^= y & 1 ? x : 0;
        x = (uint8_t)(x << 1 ^ (x & 0x80 ? 0x1b : 0));
    }
    return product;
}

static uint8_t substituted(uint8_t byte)
{
    uint8_t inverse = 1; /* the 254th power */
    for (int i = 0; i < 7; i++) {
        byte = field_product(byte, byte);
        inverse = field_product(inverse, byte);
    }
    const unsigned spread = inverse ^ inverse << 1 ^ inverse << 2 ^ inverse << 3 ^ inverse << 4;
    return (uint8_t)(spread ^ spread >> 8 ^ 0x63);
}

static void aes_round_keyed_by_itself(uint8_t *state)
{
    static const uint8_t weights[] = {2, 3, 1, 1};
    uint8_t shifted[16];
    for (int i = 0; i < 16; i++)
        shifted[i] = substituted(state[5 * i % 16]);
    for (int i = 0; i < 16; i++)
        for (int k = 0; k < 4; k++)
            state[i] ^= field_product(shifted[i / 4 * 4 + (i + k) % 4], weights[k]);
}

uint64_t reference_hash_fast(const char *text, size_t length, uint64_t seed)
{
    static const uint64_t salts[] = {0x0cc4a61194f81760, 0x261dc1f2b8a998c8, 0x5815a7be0543c11c,
                                     0x70b7ed67fc9b5c42, 0xa1513c69681ad6d4, 0x44f9363580e83d02,
                                     0x720dcdfd9dba5b44, 0xb467369e08efd70e};
    size_t at = 0;
    do {
        uint64_t sums[2] = {0, 0};
        for (int lane = 0; lane < 8; lane++) {
            uint64_t word = salts[lane] ^ seed * 0x629a292a367cd507;
            for (int byte = 0; byte < 8; byte++, at++)
                word += at < length ? (uint64_t)(unsigned char)text[at] << 8 * byte : 0;
            sums[lane % 2] += (word & 0xffffffff) * (word >> 32);
        }
        uint8_t state[16];
        for (int i = 0; i < 16; i++)
            state[i] = (uint8_t)(sums[i / 8] >> i % 8 * 8);
        aes_round_keyed_by_itself(state);
        aes_round_keyed_by_itself(state);
        seed = 0;
        for (int i = 0; i < 8; i++)
            seed |= (uint64_t)state[i] << 8 * i;
    } while (at < length);
    return seed;
}
