/* What the writer and the reader of CSV must agree on, so that no spreadsheet runs a name. */
#ifndef SUPPORT_SPREADSHEET_H
#define SUPPORT_SPREADSHEET_H

#include <stdbool.h>
#include <string.h>

/*
 * Whether a spreadsheet would take the text, less any leading apostrophes, for a formula. Such text
 * is written with one more apostrophe in front, which the reader removes.
 */
static inline bool resembles_formula(const char *text)
{
    while (*text == '\'')
        text++;
    return *text != '\0' && strchr("=+-@\t\r", *text) != NULL;
}

#endif
