/*
 * The functions on one name, built from a file of ../vectors, which defines:
 *
 *   pgn_path_vector                one or more 64-bit little-endian lanes
 *   pgn_path_load(bytes)           at any alignment
 *   pgn_path_equal_bytes(x, y)     a bit for each byte
 *   pgn_path_multiply_halves(x)    each lane's low 32 bits times its high 32 bits
 *   pgn_path_add_pairs(x, y)       of x's lanes and then y's: the even ones' sum, and the odd ones'
 *   PGN_PATH_AES_ROUND(state)      optional: a round of AES, with the state as its own key
 *   PGN_PATH_HAS_AES               optional: true if the CPU need not be asked
 *   pgn_path_lowest_bit(bits)      optional, as a macro: a quicker pgn_lowest_bit
 *   pgn_path_equal_block(x, y)     with PGN_PATH_HAS_EQUAL_BLOCK: whole blocks in place of bytes
 *   pgn_path_spread(word)          optional, with PGN_PATH_HAS_SPREAD: the word in each lane
 *   pgn_path_load_end(name, at)    optional, with PGN_PATH_HAS_LOAD_END: a load past the name's end
 *   PGN_PATH_OVERREADS             optional: bytes after a C string may be read, within its page
 *
 * The includer defines PGN_PATH_TARGET, the attribute that enables the instructions, and
 * PGN_PATH_FUNCTION, the linkage of the results. Whatever differs from path to path starts with
 * pgn_path_ or PGN_PATH_: the single-file form renames by that prefix.
 */
#define PGN_PATH_INLINE PGNAME_INLINE PGN_PATH_TARGET
#define PGN_PATH_RARE __attribute__((noinline, unused)) static PGN_PATH_TARGET

#include "block.h"

#include "compare.h"
#include "hash_exact.h"
#include "hash_fast.h"

#include "cstring.h"
