/* What the readers of tables, lists and JSON share: the file that is being read, and its rows. */
#ifndef CATALOG_FILE_FORMS_H
#define CATALOG_FILE_FORMS_H

#include "catalog/file/header.h"
#include "catalog/objects.h"
#include "catalog/reading.h"
#include "input/lines.h"

#include <string.h>

enum {
    OPENING_LINES = 200,
    MOST_FIELDS = 2000,
    USUAL_LONGEST_NAME = 63
};

struct reader {
    struct dataset *catalog;
    struct lines *lines;
    struct reading *reading;
    uint32_t file;
    struct string_pool seen; /* objects that several rows may name */
    size_t unreadable_names;
    const char *kind_title; /* of the column that holds kinds, or may */

    /* The first lines are held back, so that the form can be told from them. */
    struct line opening[OPENING_LINES];
    size_t opening_count, replayed;
};

bool reader_next_line(struct reader *reader, struct line *line);

static inline bool line_is_blank(const char *line)
{
    return line[strspn(line, " \t,;")] == '\0';
}

/* A line drawn between rows; and a count of rows, as clients print under them. */
bool line_is_rule(const char *line);
bool line_is_footer(const char *line);

/* Each reads the whole file. The first two return false, having read nothing, at another form. */
bool reader_try_json(struct reader *reader);
bool reader_try_table(struct reader *reader);
void reader_read_list(struct reader *reader);

/* Refuses a file of code, data or prose, whose lines would pass for a list of names. */
void reader_refuse_other_text(struct reader *reader);

/* Notes in the reading what the header's fields were taken for. */
void reader_note_header(struct reader *reader, const struct header *header,
                        const char *const *fields, const char *form);

/* The fields, one for each of the header's, may be changed. */
void reader_add_row(struct reader *reader, struct header *header, char *const *fields,
                    uint32_t line);

/* With `once`, an object that was added before is passed over. */
void reader_add_object(struct reader *reader, struct new_object object, bool once);

/* A name as SQL would write it, perhaps quoted or qualified. Returns whether it was qualified. */
bool reader_add_written_name(struct reader *reader, char *written, uint32_t line);

/* Lowers A to Z, as SQL does in a name without quotes. */
void field_fold_case(char *name);

/* Skips the apostrophe that was written to keep a spreadsheet from running the field. */
char *field_without_guard(char *field);

#endif
