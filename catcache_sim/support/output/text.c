/* Plain text within 80 columns, for a terminal or a mail. CJK characters count as two columns. */
#include "support/output/document.h"

#include "support/visible.h"

#include <string.h>
#include <wchar.h>

enum {
    PAGE_WIDTH = 80,
    PROSE_WIDTH = 76,
    COLUMN_GAP = 2,
    NARROWEST_COLUMN = 8
};

static const char *const colours[] = {
    [TONE_PLAIN] = "", [TONE_GOOD] = "\033[32m", [TONE_BAD] = "\033[31m", [TONE_QUIET] = "\033[2m"};

struct piece {
    size_t bytes, width;
};

/* As much as fits the width, ending before a space if there is one to end before. */
static struct piece fitting(const char *text, size_t width)
{
    struct piece piece = {0};
    struct piece words = {0};
    while (text[piece.bytes] != '\0') {
        if (text[piece.bytes] == ' ')
            words = piece;
        uint32_t code_point;
        const size_t bytes = utf8_decode(text + piece.bytes, &code_point);
        const int columns = code_point < 0x80 ? 1 : wcwidth((wchar_t)code_point);
        const size_t wider = piece.width + (columns < 0 ? 1 : (size_t)columns);
        if (wider > width)
            return words.bytes > 0 ? words : piece;
        piece = (struct piece){piece.bytes + bytes, wider};
    }
    return piece;
}

static void write_piece(const struct document *document, const char *colour, const char **text,
                        struct piece piece)
{
    const bool coloured = document->colour && *colour != '\0';
    fprintf(document->file, "%s%.*s%s", coloured ? colour : "", (int)piece.bytes, *text,
            coloured ? "\033[0m" : "");
    *text += piece.bytes + ((*text)[piece.bytes] == ' ');
}

static void write_wrapped(const struct document *document, const char *colour, const char *lead,
                          const char *text)
{
    const int indent = (int)strlen(lead);
    do {
        struct piece piece = fitting(text, PROSE_WIDTH - (size_t)indent);
        if (!document->colour) /* a terminal breaks a long word by itself */
            piece.bytes += strcspn(text + piece.bytes, " ");
        fprintf(document->file, "%-*s", indent, lead);
        write_piece(document, colour, &text, piece);
        fputc('\n', document->file);
        lead = "";
    } while (*text != '\0');
}

/* If the table is too wide, its widest columns of words are narrowed, and their cells wrap. */
static void choose_widths(const struct grid *grid, size_t page_width, size_t *widths)
{
    for (size_t i = 0; i < grid->count; i++) {
        const size_t width = fitting(grid->cells[i].text, page_width).width;
        const size_t column = i % grid->columns;
        widths[column] = width > widths[column] ? width : widths[column];
    }
    for (;;) {
        size_t total = COLUMN_GAP * (grid->columns - 1);
        size_t widest = grid->columns;
        for (size_t column = 0; column < grid->columns; column++) {
            total += widths[column];
            if (!grid->right_aligned[column] &&
                widths[column] > (widest < grid->columns ? widths[widest] : NARROWEST_COLUMN))
                widest = column;
        }
        if (total <= page_width || widest == grid->columns)
            return;
        widths[widest]--;
    }
}

static void write_row(const struct document *document, const struct cell *cells,
                      const size_t *widths)
{
    const struct grid *grid = &document->grid;
    const char *rest[MAX_COLUMNS];
    for (size_t column = 0; column < grid->columns; column++)
        rest[column] = cells[column].text;
    for (bool more = true; more; fputc('\n', document->file)) {
        more = false;
        size_t owed = 0; /* spaces are held back, so that no line ends in them */
        for (size_t column = 0; column < grid->columns; column++, owed += COLUMN_GAP) {
            const struct piece piece = fitting(rest[column], widths[column]);
            const size_t slack = widths[column] - piece.width;
            const size_t before = grid->right_aligned[column] ? slack : 0;
            if (piece.bytes > 0) {
                fprintf(document->file, "%*s", (int)(owed + before), "");
                write_piece(document, colours[cells[column].tone], &rest[column], piece);
                owed = slack - before;
            } else {
                owed += widths[column];
            }
            more = more || (piece.bytes > 0 && *rest[column] != '\0');
        }
    }
}

static void write_table(const struct document *document)
{
    const struct grid *grid = &document->grid;
    size_t widths[MAX_COLUMNS] = {0};
    choose_widths(grid, document->keeps_names_whole ? SIZE_MAX : PAGE_WIDTH, widths);
    write_row(document, grid->cells, widths);
    for (size_t column = 0; column < grid->columns; column++) {
        for (size_t i = 0; i < widths[column]; i++)
            fputc('-', document->file);
        fputs(column + 1 < grid->columns ? "  " : "\n", document->file);
    }
    for (size_t i = grid->columns; i < grid->count; i += grid->columns)
        write_row(document, &grid->cells[i], widths);
}

void render_text(const struct document *document, enum block block, const char *text)
{
    const bool continues = is_list_item(block) && (is_list_item(document->previous) ||
                                                   document->previous == BLOCK_PARAGRAPH);
    if (block != BLOCK_TITLE && block != BLOCK_END && !continues &&
        document->previous != BLOCK_HEADING)
        fputc('\n', document->file);
    switch (block) {
    case BLOCK_TITLE:
    case BLOCK_HEADING:
        write_wrapped(document, "\033[1m", "", text);
        break;
    case BLOCK_PARAGRAPH:
        write_wrapped(document, "", "", text);
        break;
    case BLOCK_WARNING:
        write_wrapped(document, colours[TONE_BAD], "WARNING: ", text);
        break;
    case BLOCK_ITEM:
        if (document->keeps_names_whole)
            fprintf(document->file, "- %s\n", text);
        else
            write_wrapped(document, "", "- ", text);
        break;
    case BLOCK_SUBITEM: /* names, which must stay whole to be copied or searched for */
        fprintf(document->file, "    %s\n", text);
        break;
    case BLOCK_LOCATED:
    case BLOCK_VERBATIM:
        fprintf(document->file, "%s\n", text);
        break;
    case BLOCK_TABLE:
        write_table(document);
        break;
    case BLOCK_END:
        break;
    }
}
