/* --help and the manual page, both made from the commands' own descriptions. */
#ifndef SUPPORT_OPTIONS_HELP_H
#define SUPPORT_OPTIONS_HELP_H

#include "support/options/command.h"

void write_help(FILE *file, const struct command *command);
void write_overview(FILE *file, const struct command *const *commands, size_t count);
void write_manual(FILE *file, const struct command *const *commands, size_t count);

#endif
