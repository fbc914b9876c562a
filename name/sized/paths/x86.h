/* What all x86-64 paths share. */
#ifndef PGNAME_X86_H
#define PGNAME_X86_H

#include "sized/map_layout.h"

#ifdef PGNAME_X86
#include <emmintrin.h>

PGNAME_INLINE uint32_t x86_match_tags(const void *tags, uint8_t tag)
{
    return (uint32_t)_mm_movemask_epi8(
        _mm_cmpeq_epi8(_mm_loadu_si128(tags), _mm_set1_epi8((char)tag)));
}

#endif
#endif
