/* GitHub-flavoured Markdown. */
#include "support/output/document.h"

#include <ctype.h>
#include <string.h>

/* An underscore inside a word starts no emphasis, and names are full of them. */
static void write_escaped(FILE *file, const char *text)
{
    const size_t digits = strspn(text, "0123456789");
    for (const char *at = text; *at != '\0'; at++) {
        const bool inside_word =
            at > text && isalnum((unsigned char)at[-1]) && isalnum((unsigned char)at[1]);
        const bool starts_list =
            (at == text && strchr("+-=", *at) != NULL && !isdigit((unsigned char)at[1])) ||
            (digits > 0 && at == text + digits && strchr(".)", *at) != NULL && at[1] == ' ');
        const char *entity = markup_entity(*at);
        if (entity != NULL)
            fputs(entity, file);
        else if (strchr("\\`*[]|#~$@", *at) != NULL || (*at == '_' && !inside_word) ||
                 starts_list || strncmp(at, "://", 3) == 0)
            fprintf(file, "\\%c", *at);
        else
            fputc(*at, file);
    }
}

static void write_table(FILE *file, const struct grid *grid)
{
    for (size_t i = 0; i < grid->count; i++) {
        fputs("| ", file);
        write_escaped(file, grid->cells[i].text);
        fputs((i + 1) % grid->columns == 0 ? " |\n" : " ", file);
        for (size_t column = 0; i + 1 == grid->columns && column < grid->columns; column++)
            fprintf(file, "|%s%s", grid->right_aligned[column] ? "--:" : "---",
                    column == i ? "|\n" : "");
    }
}

void render_markdown(const struct document *document, enum block block, const char *text)
{
    static const char *const leads[] = {[BLOCK_TITLE] = "# ",   [BLOCK_HEADING] = "## ",
                                        [BLOCK_PARAGRAPH] = "", [BLOCK_WARNING] = "**Warning:** ",
                                        [BLOCK_ITEM] = "- ",    [BLOCK_SUBITEM] = "  - ",
                                        [BLOCK_LOCATED] = "- "};
    FILE *file = document->file;
    if (block == BLOCK_END)
        return;
    if (block != BLOCK_TITLE && !(is_list_item(block) && is_list_item(document->previous)))
        fputc('\n', file);
    if (block == BLOCK_TABLE) {
        write_table(file, &document->grid);
    } else if (block == BLOCK_VERBATIM) {
        fprintf(file, "    %s\n", text);
    } else {
        fputs(leads[block], file);
        write_escaped(file, text);
        fputc('\n', file);
    }
}
