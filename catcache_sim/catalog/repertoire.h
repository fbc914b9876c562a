/* Where the server's conversions from UTF-8 differ from iconv's. */
#ifndef CATALOG_REPERTOIRE_H
#define CATALOG_REPERTOIRE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The bytes that the server stores for a character, given iconv's. 0 if it refuses it. */
size_t server_width(const char *encoding, uint32_t code_point, const char *converted,
                    size_t length);

/* Whether the encoding has one character for these two. It then takes two bytes. */
bool is_stored_as_one(const char *encoding, uint32_t first, uint32_t second);

#endif
