/* Puts a conflict in SQL into words: which names meet, and what the server then does. */
#include "audit/report/report.h"

#include <string.h>

/* clang-format off */
static const struct {
    const char *name, *if_sure, *if_unsure;
} effects[] = {
    [EFFECT_ERROR] = {"error", "The statement fails.", "The statement may fail."},
    [EFFECT_SKIP] = {"skip", "The server skips the statement, with no error.",
        "The server may skip the statement, with no error."},
    [EFFECT_REPLACEMENT] = {"replacement", "It replaces the earlier one, with no error.",
        "It may replace the earlier one, with no error."},
    [EFFECT_MERGE] = {"merge", "The server merges the two, with only a notice.",
        "The server may merge the two, with only a notice."},
    [EFFECT_CAUGHT] = {"skip", "The block's handler hides the error, so the statement is skipped.",
        "The statement may be skipped, as the block's handler hides the error."},
    [EFFECT_GUARDED] = {"skip", "The statement is skipped or fails, as the block's condition decides.",
        "The statement may be skipped, or may fail."},
    [EFFECT_WRONG_OBJECT] = {"wrong_object", "The statement acts on the earlier one, with no error.",
        "The statement may act on the earlier one, with no error."},
    [EFFECT_DROPS] = {"wrong_object", "The statement drops the earlier one, with no error.",
        "The statement may drop the earlier one, with no error."},
    [EFFECT_ONE_NAME] = {"merge", "Both come back under one name, with no error.",
        "Both may come back under one name, with no error."},
    [EFFECT_SECOND_OBJECT] = {"wrong_object", "The statement makes a second object, with no error.",
        "The statement may make a second object, with no error."},
    [EFFECT_POSSIBLE] = {.if_unsure = "They may collide."},
    [EFFECT_NO_SUFFIX] = {.if_unsure = "What the SQL adds to it is cut off, so the names it makes may collide."},
};
/* clang-format on */

const char *consequence_word(const struct consequence *consequence)
{
    return consequence_is_sure(consequence) ? effects[consequence->effect].name : "possible";
}

const char *consequence_outcome(const struct consequence *consequence)
{
    if (consequence->is_miss && consequence->effect == EFFECT_POSSIBLE)
        return "The SQL that has this name may fail when it runs.";
    if (consequence->doubt == NULL && consequence->effect == EFFECT_POSSIBLE)
        return "They may collide. The audit cannot follow all that is done with them.";
    return consequence_is_sure(consequence) ? effects[consequence->effect].if_sure
                                            : effects[consequence->effect].if_unsure;
}

static bool are_spelled_alike(const struct measured_names *names, const uint32_t *members)
{
    return measured_object(names, members[0])->name == measured_object(names, members[1])->name;
}

const char *consequence_headline(const struct measured_names *names,
                                 const struct consequence *consequence, const uint32_t *members)
{
    const bool is_sure = consequence_is_sure(consequence);
    if (consequence->effect == EFFECT_NO_SUFFIX)
        return "a prefix fills the whole name";
    if (consequence->is_miss)
        return is_sure ? "a name misses its object" : "a name may miss its object";
    if (are_spelled_alike(names, members))
        return is_sure ? "a name is already taken" : "a name may be taken";
    return is_sure ? "two names become one" : "two names may become one";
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

static void write_earlier(FILE *file, const struct measured_names *names,
                          const struct consequence *consequence, const uint32_t *members)
{
    if (consequence->is_miss)
        fprintf(file, " %s not exist. It likely means ",
                consequence_is_sure(consequence) ? "does" : "may");
    else if (are_spelled_alike(names, members))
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
}

char *consequence_describe(const struct measured_names *names,
                           const struct consequence *consequence, const uint32_t *members)
{
    char *sentence;
    size_t length;
    FILE *file = must_have(open_memstream(&sentence, &length));
    write_object(file, names, members[1], consequence->is_made_up[1]);
    fputs(consequence->is_made_up[1] ? "," : "", file);
    if (consequence->effect == EFFECT_NO_SUFFIX)
        fputs(" fills a whole name", file);
    else
        write_earlier(file, names, consequence, members);
    fputs(consequence->is_defined_otherwise ? ". " DEFINED_OTHERWISE : ".", file);
    fprintf(file, " %s", consequence_outcome(consequence));
    if (consequence->doubt != NULL)
        fprintf(file, " " UNSURE_BECAUSE " %s.", consequence->doubt);
    if (fclose(file) != 0)
        fail("out of memory");
    return sentence;
}
