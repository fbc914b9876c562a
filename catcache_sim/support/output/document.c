#include "support/output/document.h"

#include "support/output/json.h"
#include "support/visible.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Control characters are spelled out before any renderer sees them. The caller frees the result. */
static char *printable(const char *format, va_list arguments)
{
    char *raw;
    if (vasprintf(&raw, format, arguments) < 0)
        fail("out of memory");
    const size_t length = strlen(raw);
    if (is_plain_text(raw, length) && utf8_valid_length(raw) == length)
        return raw;
    char *shown = allocate_zeroed(4 * length + VISIBLE_SIZE, 1);
    char *end = shown;
    for (const char *at = raw; *at != '\0'; end += strlen(end))
        at += visible_character(at, end);
    free(raw);
    return shown;
}

static void render(struct document *document, enum block block, const char *text)
{
    if (block == BLOCK_LOCATED && document->format != FORMAT_TEXT)
        block = BLOCK_ITEM;
    if (document->format == FORMAT_HTML)
        render_html(document, block, text);
    else if (document->format == FORMAT_MARKDOWN)
        render_markdown(document, block, text);
    else
        render_text(document, block, text);
    document->previous = block;
}

static bool wants_colour(FILE *file)
{
    const char *refusal = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");
    return isatty(fileno(file)) && (refusal == NULL || *refusal == '\0') &&
           (terminal == NULL || strcmp(terminal, "dumb") != 0);
}

struct document document_begin(FILE *file, enum format format, const char *title)
{
    struct document document = {.file = file, .format = format, .colour = wants_colour(file)};
    document_add(&document, BLOCK_TITLE, "%s", title);
    return document;
}

void document_add(struct document *document, enum block block, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *shown = printable(format, arguments);
    va_end(arguments);
    render(document, block, shown);
    free(shown);
}

void document_end(struct document *document)
{
    render(document, BLOCK_END, "");
}

void grid_begin(struct document *document, const char *headers)
{
    document->grid = (struct grid){0};
    char *rest = headers != NULL ? text_of("%s", headers) : NULL;
    for (const char *header; (header = strsep(&rest, "|")) != NULL;)
        grid_add_column(document, header + (*header == '>'), *header == '>');
}

void grid_add_column(struct document *document, const char *header, bool is_right_aligned)
{
    document->grid.right_aligned[document->grid.columns++] = is_right_aligned;
    grid_cell(document, "%s", header);
}

void grid_cell(struct document *document, const char *format, ...)
{
    struct grid *grid = &document->grid;
    va_list arguments;
    va_start(arguments, format);
    APPEND(grid->cells, grid->count, (struct cell){printable(format, arguments), TONE_PLAIN});
    va_end(arguments);
}

void grid_tone(struct document *document, enum tone tone)
{
    document->grid.cells[document->grid.count - 1].tone = tone;
}

void grid_end(struct document *document)
{
    render(document, BLOCK_TABLE, "");
    for (size_t i = 0; i < document->grid.count; i++)
        free((void *)document->grid.cells[i].text);
    free(document->grid.cells);
    document->grid = (struct grid){0};
}

void write_words(FILE *file, enum format format, const char *field, const struct words *words)
{
    if (format == FORMAT_JSON) {
        struct json json = json_begin(file);
        json_put_words(&json, field, words);
        json_end(&json);
    } else {
        fprintf(file, "%s\n", words_join(words, "\n"));
    }
}
