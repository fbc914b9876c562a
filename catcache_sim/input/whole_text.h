/* A source as one piece of UTF-8, however an editor or a shell has encoded it. */
#ifndef INPUT_WHOLE_TEXT_H
#define INPUT_WHOLE_TEXT_H

#include "input/source.h"

/* Each line ends in LF, and the whole in a zero. Exits on bad text. The caller frees it. */
char *read_whole_text(struct source *source, size_t *length);

#endif
