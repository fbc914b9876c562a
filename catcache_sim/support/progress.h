/* One self-replacing line on standard error, if that is a terminal. A message clears it. */
#ifndef SUPPORT_PROGRESS_H
#define SUPPORT_PROGRESS_H

#include <stddef.h>

void progress_show(const char *doing);
void progress_bar(size_t done, size_t total, double seconds_so_far);
void progress_clear(void);

#endif
