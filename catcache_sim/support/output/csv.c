/* Rows of CSV, in which no field can become a formula in a spreadsheet. */
#include "support/output/document.h"

#include "support/fail.h"
#include "support/visible.h"

#include <csv.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* A file gets the names exactly. A terminal gets control characters spelled out. */
static bool is_terminal(FILE *file)
{
    static FILE *asked;
    static bool answer;
    if (file != asked) {
        asked = file;
        answer = isatty(fileno(file));
    }
    return answer;
}

static void write_field(FILE *file, const char *field)
{
    const size_t length = strlen(field);
    const bool guarded = resembles_formula(field);
    const bool quoted = guarded || strpbrk(field, ",;\"\t\r\n") != NULL ||
                        (length > 0 && (field[0] == ' ' || field[length - 1] == ' '));
    if (!quoted && !is_terminal(file)) {
        fwrite(field, 1, length, file);
        return;
    }
    char *copy = allocate_zeroed(4 * length + VISIBLE_SIZE, 1);
    char *end = stpcpy(copy, guarded ? "'" : "");
    if (is_terminal(file))
        for (const char *at = field; *at != '\0'; end += strlen(end))
            at += visible_character(at, end);
    else
        end = stpcpy(end, field);
    if (quoted)
        csv_fwrite(file, copy, (size_t)(end - copy));
    else
        fputs(copy, file);
    free(copy);
}

void write_csv_row(FILE *file, const char *const *fields, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        write_field(file, fields[i]);
        fputc(i + 1 < count ? ',' : '\n', file);
    }
}
