/* Puts a conflict in SQL into words: which names meet, and what the server then does. */
#include "audit/report/report.h"

#include <string.h>

static const struct {
    const char *name, *words;
} effects[] = {
    [EFFECT_ERROR] = {"error", "The statement fails."},
    [EFFECT_SKIP] = {"skip", "The server skips it, with no error."},
    [EFFECT_REPLACEMENT] = {"replacement", "It replaces that one, with no error."},
    [EFFECT_MERGE] = {"merge", "The server merges the two, with only a notice."},
    [EFFECT_CAUGHT] = {"skip", "The block's handler hides the error, so it is skipped."},
    [EFFECT_GUARDED] = {"skip", "It is skipped or fails, as the block's condition decides."},
    [EFFECT_WRONG_OBJECT] = {"wrong_object", "The statement acts on that one, with no error."},
    [EFFECT_DROPS] = {"wrong_object", "The statement drops that one, with no error."},
    [EFFECT_POSSIBLE] =
        {"possible", "The audit cannot follow all that is done with them, so they may collide."},
    [EFFECT_ONE_NAME] = {"merge", "Both come back under one name, with no error."},
};

const char *consequence_word(const struct consequence *consequence)
{
    return effects[consequence->effect].name;
}

static void write_object(FILE *file, const struct measured_names *names, uint32_t id,
                         bool is_made_up)
{
    for (const char *letter = kind_name(measured_object(names, id)->kind); *letter != '\0';
         letter++)
        fputc(*letter == '_' ? ' ' : *letter, file);
    fprintf(file, " \"%s\"%s", measured_name(names, id),
            is_made_up ? ", as the server named it" : "");
}

char *consequence_describe(const struct measured_names *names,
                           const struct consequence *consequence, const uint32_t *members)
{
    char *sentence;
    size_t length;
    FILE *file = must_have(open_memstream(&sentence, &length));
    write_object(file, names, members[1], consequence->is_made_up[1]);
    fputs(consequence->is_made_up[1] ? "," : "", file);
    if (consequence->is_miss)
        fputs(" does not exist. It likely means ", file);
    else if (measured_object(names, members[0])->name == measured_object(names, members[1])->name)
        fputs(" has the name of ", file);
    else if (strcmp(measured_name(names, members[1]), consequence->stored) == 0)
        fputs(" has the stored name of ", file);
    else
        fprintf(file, " is cut to \"%s\", the stored name of ", consequence->stored);
    write_object(file, names, members[0], consequence->is_made_up[0]);
    const struct catalog_object *earlier = measured_object(names, members[0]);
    fprintf(file, " (%s%s%.0u)", dataset_string(names->catalog, earlier->file),
            earlier->line > 0 ? ":" : "", earlier->line);
    if (consequence->is_miss && !consequence->is_made_up[0] &&
        strcmp(measured_name(names, members[0]), consequence->stored) != 0)
        fprintf(file, ", which is stored as \"%s\"", consequence->stored);
    fprintf(file, ". %s", effects[consequence->effect].words);
    if (consequence->doubt != NULL)
        fprintf(file, " That is, unless the earlier one has gone, because of %s.",
                consequence->doubt);
    if (fclose(file) != 0)
        fail("out of memory");
    return sentence;
}
