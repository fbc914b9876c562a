#include "input/whole_text.h"

#include "input/lines.h"

#include <string.h>

enum {
    MOST_BYTES = 256 << 20
};

char *read_whole_text(struct source *source, size_t *length)
{
    struct problem problem;
    struct lines *lines = lines_open(source, MOST_BYTES, &problem);
    size_t capacity = 0;
    char *whole = grow_array(NULL, &capacity, 1, 1);
    *length = 0;
    for (struct line line; lines_next(lines, &line);) {
        whole = grow_array(whole, &capacity, *length + line.length + 2, 1);
        memcpy(whole + *length, line.text, line.length);
        *length += line.length;
        whole[(*length)++] = '\n';
        if (*length > MOST_BYTES)
            lines_refuse(lines, line.number, "the file passes the limit of 256 MiB");
    }
    whole[*length] = '\0';
    if (!lines_close(lines))
        fail("%s", problem.text);
    return whole;
}
