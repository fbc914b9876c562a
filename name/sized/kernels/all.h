/*
 * Builds one path. The including file defines:
 *
 *   PGN_PATH_NAME, PGN_PATH_SYMBOL     what the path is called
 *   PGN_PATH_TARGET                the function attribute that enables its instructions
 *   pgn_path_vector                one or more 64-bit little-endian lanes
 *   pgn_path_is_available()
 *   pgn_path_load(bytes)           at any alignment
 *   pgn_path_load_end(name, at)    optional, with PGN_PATH_HAS_LOAD_END: a load that passes the
 * name's end pgn_path_equal_bytes(x, y)     a bit for each byte pgn_path_multiply_halves(x)    each
 * lane's low 32 bits times its high 32 bits pgn_path_swap_halves(x)        of each lane
 *   pgn_path_add_lanes(x)
 *   pgn_path_lowest_bit(bits)      optional, as a macro: a quicker pgn_lowest_bit
 *   pgn_path_early_zeros(name)     optional, with PGN_PATH_HAS_EARLY_ZEROS: zeros in the first 32
 * bytes pgn_path_match_tags(tags, tag) a bit for each of 16 bytes pgn_path_transpose(rows)
 * optional, with PGN_PATH_HAS_TRANSPOSE: a square of 32-bit words
 *
 * Whatever differs from path to path starts with path_ or PATH_: the single-file form renames by
 * that prefix.
 */
#define PGN_PATH_INLINE PGNAME_INLINE PGN_PATH_TARGET
#define PGN_PATH_FUNCTION static PGN_PATH_TARGET

#include "pgname/inline/kernels/block.h"

#include "pgname/inline/kernels/compare.h"
#include "pgname/inline/kernels/hash_exact.h"
#include "pgname/inline/kernels/hash_fast.h"

#include "sized/kernels/hash_lanes.h"
#include "sized/kernels/map_find.h"

const struct pgname_path PGN_PATH_SYMBOL = {
    .name = PGN_PATH_NAME,
    .is_available = pgn_path_is_available,
    .length = pgn_path_length,
    .equal = pgn_path_equal,
    .compare = pgn_path_compare,
    .hash = pgn_path_hash,
    .hash_extended = pgn_path_hash_extended,
    .hash_fast = pgn_path_hash_fast,
    .hash_batch = pgn_path_hash_batch,
    .hash_fast_batch = pgn_path_hash_fast_batch,
    .map_find = pgn_path_map_find,
    .map_search = pgn_path_map_search,
    .map_find_batch = pgn_path_map_find_batch,
};
