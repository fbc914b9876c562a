/* A report's prose and tables, written once and rendered as text, Markdown or HTML. */
#ifndef SUPPORT_OUTPUT_DOCUMENT_H
#define SUPPORT_OUTPUT_DOCUMENT_H

#include "support/system/text.h"

#include <stdio.h>

enum format {
    FORMAT_TEXT,
    FORMAT_JSON,
    FORMAT_MARKDOWN,
    FORMAT_HTML,
    FORMAT_CSV,
    FORMAT_SVG,
    FORMAT_SQL,
    FORMAT_COUNT
};

enum block {
    BLOCK_TITLE,
    BLOCK_HEADING,
    BLOCK_PARAGRAPH,
    BLOCK_WARNING,
    BLOCK_ITEM,
    BLOCK_SUBITEM,
    BLOCK_LOCATED, /* an item that starts with file:line:, and in text has a line to itself */
    BLOCK_VERBATIM,
    BLOCK_TABLE,
    BLOCK_END
};

enum tone {
    TONE_PLAIN,
    TONE_GOOD,
    TONE_BAD,
    TONE_QUIET
};

enum {
    MAX_COLUMNS = 12
};

/* The first row is the header. */
struct grid {
    size_t columns, count;
    bool right_aligned[MAX_COLUMNS];
    struct cell {
        const char *text;
        enum tone tone;
    } * cells;
};

struct document {
    FILE *file;
    enum format format;
    bool colour;
    bool keeps_names_whole; /* text breaks no item, cell or word, so that names can be searched for
                             */
    enum block previous;
    struct grid grid;
};

/* All text that is passed in is escaped as the format requires. */
struct document document_begin(FILE *file, enum format format, const char *title);
PRINTF_LIKE(3)
void document_add(struct document *document, enum block block, const char *format, ...);
void document_end(struct document *document);

/* Headers are separated by |, and one that starts with > has its column aligned right. Or NULL. */
void grid_begin(struct document *document, const char *headers);
void grid_add_column(struct document *document, const char *header,
                     bool is_right_aligned); /* before any cell */
PRINTF_LIKE(2) void grid_cell(struct document *document, const char *format, ...);
void grid_tone(struct document *document, enum tone tone); /* of the last cell */
void grid_end(struct document *document);

/* As JSON, one array under this field; otherwise a word a line. */
void write_words(FILE *file, enum format format, const char *field, const struct words *words);

/* One for each format. For BLOCK_TABLE and BLOCK_END the text is empty. */
void render_text(const struct document *document, enum block block, const char *text);
void render_markdown(const struct document *document, enum block block, const char *text);
void render_html(const struct document *document, enum block block, const char *text);

static inline bool is_list_item(enum block block)
{
    return block == BLOCK_ITEM || block == BLOCK_SUBITEM || block == BLOCK_LOCATED;
}

/* For <, > and &; NULL for any other character. */
const char *markup_entity(char character);

/* For HTML and SVG, in text and in quoted attributes. */
void write_markup_text(FILE *file, const char *text);

/* Fields that a spreadsheet would run as formulas get an apostrophe in front. */
void write_csv_row(FILE *file, const char *const *fields, size_t count);

#endif
