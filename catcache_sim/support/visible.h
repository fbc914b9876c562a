/* UTF-8, and showing users' text so that it cannot steer a terminal or reorder a line. */
#ifndef SUPPORT_VISIBLE_H
#define SUPPORT_VISIBLE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { VISIBLE_SIZE = 8 };

/* Returns the bytes taken, or 0 if they are not UTF-8. The text must end in a zero byte. */
size_t utf8_decode(const char *text, uint32_t *code_point);

/* How much of the text, which must end in a zero byte, is valid and free of zero bytes. */
size_t utf8_valid_length(const char *text);

bool is_control_character(uint32_t code_point);

/* A quick test that passes most valid text, and none that holds a control character. */
bool is_plainly_visible(const char *text);

/* Copies one character, or spells it as \xNN or \uNNNN. Returns the bytes taken. */
size_t visible_character(const char *text, char shown[VISIBLE_SIZE]);

#endif
