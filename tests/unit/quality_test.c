/*
 * The fast hash's quality. Each measure has a bound that a random function stays within, and XXH3
 * is held to the same bound in repeat 1, which shows that the bound is fair.
 */
#include "library/names.h"

#define XXH_INLINE_ALL
#include <math.h>
#include <xxhash.h>

enum {
    OURS,
    XXH3,
    HASHES,
    MILLION = 1000000,
    BUCKET_BITS = 16
};

static uint64_t hash_with(int which, const pgname *name, uint64_t seed)
{
    return which == OURS ? pgname_hash_fast(name, seed)
                         : XXH3_64bits_withSeed(name->data, strlen(name->data), seed);
}

/* No byte is one bit from zero, so that a flip never shortens the name. */
static void fill_flippable(pgname *name, size_t length, uint64_t *random)
{
    memset(name, 0, sizeof *name);
    for (size_t i = 0; i < length; i++)
        do
            name->data[i] = (char)random_next(random);
        while (__builtin_popcount((unsigned char)name->data[i]) < 2);
}

static uint64_t change_from_flip(int which, pgname *name, size_t length, size_t bit, uint64_t seed)
{
    const uint64_t before = hash_with(which, name, seed);
    if (bit >= 8 * length)
        return before ^ hash_with(which, name, seed ^ UINT64_C(1) << (bit - 8 * length));
    unsigned char *byte = (unsigned char *)name->data + bit / 8;
    *byte ^= 1 << bit % 8;
    const uint64_t after = hash_with(which, name, seed);
    *byte ^= 1 << bit % 8;
    return before ^ after;
}

static void require_fair_coin(unsigned heads, unsigned tosses)
{
    require(fabs(heads - tosses / 2.0) < 6.5 * sqrt(tosses) / 2);
}

/* Avalanche: each output bit flips half the time. Independence: so does the xor of any two. */
REPEATED_TEST(every_input_and_seed_bit_flips_output_bits_independently, HASHES)
{
    enum {
        WORDS = 32,
        TRIALS = 64 * WORDS
    };
    const size_t lengths[] = {4, 13, 32, 63, N > 64 ? 65 : 20, N - 1};
    uint64_t random = 1;
    for (size_t i = 0; i < sizeof lengths / sizeof *lengths; i++) {
        static pgname names[TRIALS];
        for (size_t trial = 0; trial < TRIALS; trial++)
            fill_flippable(&names[trial], lengths[i], &random);
        for (size_t bit = 0; bit<8 * lengths[i] + 64; bit += lengths[i]> 100 ? 13 : 1) {
            uint64_t flips[64][WORDS] = {{0}};
            for (size_t trial = 0; trial < TRIALS; trial++) {
                const uint64_t change = change_from_flip(_i, &names[trial], lengths[i], bit, 42);
                for (size_t out = 0; out < 64; out++)
                    flips[out][trial / 64] |= (change >> out & 1) << trial % 64;
            }
            for (size_t out = 0; out < 64; out++) {
                /* XXH3 is held to avalanche only: it does not promise independence. */
                for (size_t other = 0; other <= out; other++) {
                    unsigned heads = 0;
                    for (size_t word = 0; word < WORDS; word++)
                        heads += (unsigned)__builtin_popcountll(
                            flips[out][word] ^ (other < out ? flips[other][word] : 0));
                    if (_i == OURS || other == out)
                        require_fair_coin(heads, TRIALS);
                }
            }
        }
    }
}

enum family {
    SEQUENTIAL,
    SHARED_PREFIX,
    ONE_BIT_APART,
    LOW_BITS_OF_WORDS,
    HIGH_BITS_OF_WORDS,
    WORDS_SWAPPED,
    BLOCKS_SWAPPED,
    FAMILIES
};

/* The number-th way to pick and order `pieces` of sixteen different pieces. */
static void permute(pgname *name, size_t number, size_t piece_bytes, size_t pieces)
{
    char left[] = "abcdefghijklmnop";
    for (size_t i = 0, count = 16; i < pieces; i++, number /= count--) {
        char *chosen = &left[number % count];
        memset(name->data + i * piece_bytes, *chosen, piece_bytes);
        memmove(chosen, chosen + 1, strlen(chosen));
    }
}

static void make_member(pgname *name, enum family family, size_t number)
{
    const size_t longest = N - 1;
    memset(name, 0, sizeof *name);
    if (family == SEQUENTIAL) {
        snprintf(name->data, N, "t%zu", number);
    } else if (family == SHARED_PREFIX) {
        memset(name->data, 'x', longest - 7);
        snprintf(name->data + longest - 7, 8, "%07u", (unsigned)(number % MILLION));
    } else if (family == ONE_BIT_APART) { /* a Gray code, its 20 bits spread over the name */
        memset(name->data, 'w', longest);
        for (size_t bit = 0; bit < 20; bit++)
            ((unsigned char *)name->data)[bit * longest / 20] ^= ((number ^ number >> 1) >> bit & 1)
                                                                 << bit % 8;
    } else if (family == LOW_BITS_OF_WORDS || family == HIGH_BITS_OF_WORDS) { /* hard on NH */
        memset(name->data, 'a', 32);
        for (size_t word = 0; word < 8; word++, number /= 6)
            name->data[4 * word + (family == LOW_BITS_OF_WORDS ? 0 : 3)] = (char)('a' + number % 6);
    } else {
        permute(name, number, family == WORDS_SWAPPED ? 4 : N / 8, 7);
    }
}

/* By one digit after another, as qsort would take most of this suite's time. */
static void sort_hashes(uint64_t *hashes)
{
    static uint64_t sorted[MILLION];
    for (int shift = 0; shift < 64; shift += 8) {
        size_t starts[257] = {0};
        for (size_t i = 0; i < MILLION; i++)
            starts[(hashes[i] >> shift & 255) + 1]++;
        for (size_t digit = 0; digit < 256; digit++)
            starts[digit + 1] += starts[digit];
        for (size_t i = 0; i < MILLION; i++)
            sorted[starts[hashes[i] >> shift & 255]++] = hashes[i];
        memcpy(hashes, sorted, sizeof sorted);
    }
    for (size_t i = 1; i < MILLION; i++)
        require(hashes[i - 1] <= hashes[i]);
}

/* In the top `bits` of sorted hashes. */
static size_t count_collisions(const uint64_t *sorted, int bits)
{
    size_t collisions = 0;
    for (size_t i = 1; i < MILLION; i++)
        collisions += (sorted[i] ^ sorted[i - 1]) >> (64 - bits) == 0;
    return collisions;
}

static void require_even_top_bits(uint64_t *hashes)
{
    static unsigned buckets[1 << BUCKET_BITS];
    memset(buckets, 0, sizeof buckets);
    for (size_t i = 0; i < MILLION; i++)
        buckets[hashes[i] >> (64 - BUCKET_BITS)]++;
    const double count = 1 << BUCKET_BITS;
    const double mean = MILLION / count;
    double chi_squared = 0;
    for (size_t i = 0; i < 1 << BUCKET_BITS; i++)
        chi_squared += (buckets[i] - mean) * (buckets[i] - mean) / mean;
    require(chi_squared < count + 5 * sqrt(2 * count));

    sort_hashes(hashes);
    const double expected = (double)MILLION * MILLION / 2 / 4294967296.0;
    require((double)count_collisions(hashes, 32) < expected + 5 * sqrt(expected));
    require(count_collisions(hashes, 64) == 0);
}

REPEATED_TEST(a_million_similar_names_spread_evenly_in_high_and_low_bits, HASHES *FAMILIES)
{
    static uint64_t high[MILLION];
    static uint64_t low[MILLION];
    for (size_t i = 0; i < MILLION; i++) {
        pgname name;
        make_member(&name, (enum family)(_i / HASHES), i);
        high[i] = hash_with(_i % HASHES, &name, (uint64_t)_i / HASHES);
        low[i] = __builtin_bswap64(high[i]);
    }
    require_even_top_bits(high);
    require_even_top_bits(low);
}

TEST(chance_collisions_of_the_low_bits_do_not_survive_a_new_seed)
{
    enum {
        BITS = 20,
        NAMES = 200000
    };
    static uint32_t owner[1 << BITS];
    size_t collisions = 0;
    size_t survivors = 0;
    for (uint32_t number = 1; number <= NAMES; number++) {
        pgname name;
        pgname earlier;
        make_member(&name, SHARED_PREFIX, number);
        uint32_t *slot = &owner[pgname_hash_fast(&name, 0) % (1 << BITS)];
        if (*slot != 0) {
            make_member(&earlier, SHARED_PREFIX, *slot);
            collisions++;
            survivors +=
                (pgname_hash_fast(&name, 1) ^ pgname_hash_fast(&earlier, 1)) % (1 << BITS) == 0;
        }
        *slot = number;
    }
    ck_assert(collisions > 10000 && survivors <= 2);
}

/* The high halves of lanes 2 and 6 are chosen to be equal once their salts are added. */
TEST(names_made_to_collide_under_one_seed_rarely_do_under_other_small_ones)
{
    const pgname one = {"aaaaaaaaaaaaaaaabaaaogabaaaaaaaaaaaaaaaaaaaaaaaaaaaa0AiH"};
    const pgname other = {"aaaaaaaaaaaaaaaaaaaaogabaaaaaaaaaaaaaaaaaaaaaaaabaaa0AiH"};
    size_t collisions = 0;
    for (uint64_t seed = 0; seed < 10000; seed++)
        collisions += pgname_hash_fast(&one, seed) == pgname_hash_fast(&other, seed);
    ck_assert(collisions >= 1 && collisions <= 10);
}
