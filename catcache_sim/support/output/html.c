/* One self-contained page, with no script, that follows the reader's light or dark setting. */
#include "support/output/document.h"

static const char style[] =
    ":root{color-scheme:light "
    "dark;--page:#fff;--ink:#1c2128;--quiet:#636c76;--rule:#d5dae0;--good:#1a7f37;--bad:#c4262e}\n"
    "@media "
    "(prefers-color-scheme:dark){:root{--page:#14181d;--ink:#e3e8ee;--quiet:#98a2ad;--rule:#363d46;"
    "--good:#56d364;--bad:#ff8078}}\n"
    "body{background:var(--page);color:var(--ink);font:16px/1.5 "
    "system-ui,sans-serif;max-width:58rem;margin:2rem auto;padding:0 1rem}\n"
    "h1{font-size:1.6rem;line-height:1.25}h2{font-size:1.15rem;margin-top:2.2rem}\n"
    "p,li{overflow-wrap:anywhere}div,pre{overflow-x:auto}svg{max-width:100%;height:auto;margin:."
    "8rem 0}\n"
    "table{border-collapse:collapse;font-variant-numeric:tabular-nums;margin:.5rem 0}\n"
    "th,td{padding:.2rem .7rem;border-bottom:1px solid var(--rule);text-align:left}\n"
    ".right{text-align:right;white-space:nowrap}.good{color:var(--good)}.bad{color:var(--bad)}."
    "quiet{color:var(--quiet)}\n"
    "li.sub{margin-left:1.5rem;list-style:none;font:.9rem/1.5 ui-monospace,monospace}\n";

const char *markup_entity(char character)
{
    switch (character) {
    case '<':
        return "&lt;";
    case '>':
        return "&gt;";
    case '&':
        return "&amp;";
    default:
        return NULL;
    }
}

void write_markup_text(FILE *file, const char *text)
{
    for (; *text != '\0'; text++) {
        const char *entity = *text == '"' ? "&quot;" : markup_entity(*text);
        if (entity != NULL)
            fputs(entity, file);
        else
            fputc((unsigned char)*text < ' ' ? '?' : *text, file);
    }
}

static void write_element(FILE *file, const char *tag, const char *classes, const char *text)
{
    if (classes != NULL && *classes != '\0')
        fprintf(file, "<%s class=\"%s\">", tag, classes);
    else
        fprintf(file, "<%s>", tag);
    write_markup_text(file, text);
    fprintf(file, "</%s>\n", tag);
}

static void write_table(FILE *file, const struct grid *grid)
{
    static const char *const classes[][2] = {
        {"", "right"}, {"good", "good right"}, {"bad", "bad right"}, {"quiet", "quiet right"}};
    fputs("<div><table>\n", file);
    for (size_t i = 0; i < grid->count; i++) {
        const size_t column = i % grid->columns;
        fputs(column == 0 ? "<tr>" : "", file);
        write_element(file, i < grid->columns ? "th" : "td",
                      classes[grid->cells[i].tone][grid->right_aligned[column]],
                      grid->cells[i].text);
        fputs(column + 1 == grid->columns ? "</tr>\n" : "", file);
    }
    fputs("</table></div>\n", file);
}

void render_html(const struct document *document, enum block block, const char *text)
{
    static const struct {
        const char *tag, *classes;
    } elements[] = {[BLOCK_TITLE] = {"h1", ""},    [BLOCK_HEADING] = {"h2", ""},
                    [BLOCK_PARAGRAPH] = {"p", ""}, [BLOCK_WARNING] = {"p", "bad"},
                    [BLOCK_ITEM] = {"li", ""},     [BLOCK_SUBITEM] = {"li", "sub"},
                    [BLOCK_VERBATIM] = {"pre", ""}};
    FILE *file = document->file;
    if (block == BLOCK_TITLE) {
        fputs("<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
              "<meta name=\"viewport\" content=\"width=device-width,initial-scale=1\">\n",
              file);
        write_element(file, "title", "", text);
        fprintf(file, "<style>\n%s</style>\n</head>\n<body>\n", style);
    }
    if (is_list_item(block) != is_list_item(document->previous))
        fputs(is_list_item(block) ? "<ul>\n" : "</ul>\n", file);
    if (block == BLOCK_TABLE)
        write_table(file, &document->grid);
    else if (block == BLOCK_END)
        fputs("</body>\n</html>\n", file);
    else
        write_element(file, elements[block].tag, elements[block].classes, text);
}
