#include "catalog/file/forms.h"

#include <ctype.h>

bool reader_next_line(struct reader *reader, struct line *line)
{
    if (reader->replayed == reader->opening_count)
        return lines_next(reader->lines, line);
    *line = reader->opening[reader->replayed++];
    return true;
}

/* Box-drawing characters take three bytes, of which the first two are these. */
static bool is_box_drawing(const char *at)
{
    return at[0] == '\xe2' && (at[1] == '\x94' || at[1] == '\x95');
}

bool line_is_rule(const char *line)
{
    if (strncmp(line, "```", 3) == 0 && strlen(line) < 16) /* Markdown's fence */
        return true;
    size_t strokes = 0;
    for (; *line != '\0'; line += is_box_drawing(line) ? 3 : 1) {
        if (*line == '-' || *line == '=' || is_box_drawing(line))
            strokes++;
        else if (strchr("+|: \t,;", *line) == NULL)
            return false;
    }
    return strokes >= 3;
}

/* psql says "(2 rows)" in the user's language, and SQL*Plus "2 rows selected." */
bool line_is_footer(const char *line)
{
    line += strspn(line, " ");
    const bool is_bracketed = *line == '(';
    const char *digits = line + is_bracketed;
    if (!isdigit((unsigned char)*digits))
        return false;
    const char *words = digits + strspn(digits, "0123456789");
    if (!is_bracketed)
        return strncmp(words, " row", 4) == 0 &&
               (strstr(words, " selected") != NULL || strstr(words, " in set") != NULL);
    const char *end = strrchr(words, ')');
    return end != NULL && end > words && end - words < 32 && line_is_blank(end + 1);
}
