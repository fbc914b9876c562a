/*
 * psql's \i and \ir: which file each names, and what that means for a file that is also an input.
 * Such a file belongs where its includer puts it, so the inputs are surveyed before any is read.
 */
#ifndef CATALOG_SQL_PARSE_INCLUDES_H
#define CATALOG_SQL_PARSE_INCLUDES_H

#include "input/source.h"
#include "support/number_map.h"
#include "support/string_pool.h"
#include "support/system/text.h"

enum file_role {
    FILE_STANDS_ALONE,   /* it is applied as an input, and wherever it is included too */
    FILE_SEEMS_INCLUDED, /* it is applied as an input only if nothing turns out to include it */
    FILE_KEEPS_PLACE     /* it is applied as an input, and never where it is included */
};

struct known_file {
    enum file_role role;
    uint32_t included_by; /* the last input that included it, counted from 1; or 0 */
};

/* A map from each file, under any of its names, to what is known of it. */
struct includes {
    const struct input_settings *settings; /* NULL if no include is to be followed */
    struct string_pool real_paths;
    struct number_map place_of_path; /* in `files` */
    struct known_file *files;
    size_t file_count;
    uint32_t input; /* the one that is being read */
    size_t followed;
};

void includes_init(struct includes *includes, const struct input_settings *settings);

/* Gives files their roles, by a glance at the starts of these inputs' lines. */
void includes_survey(struct includes *includes, const struct words *paths);

/* Zeros for a file of which nothing is known. */
struct known_file includes_look_up(const struct includes *includes, const char *path);

/* Notes that the current input includes the file. */
void includes_note(struct includes *includes, const char *path);

/* These take a command of psql without its backslash. */

bool includes_is_command(const char *command);

/* NULL unless it includes a file that is there. */
const char *includes_locate(const char *includer, const char *command);

#endif
