#include "catalog/reading.h"

const char *reading_describe(const struct reading *reading)
{
    struct words clauses = {0};
    words_add(&clauses, reading->is_ours ? text_of("Read %s", reading->file)
                                         : text_of("Read %s as %s", reading->file, reading->form));
    if (reading->folds)
        words_add(&clauses, "folded unquoted names");
    if (reading->title_lines > 0)
        words_add(&clauses, text_of("took %s above the header as a title",
                                    counted_text(reading->title_lines, "line")));
    if (reading->comment_lines > 0)
        words_add(&clauses,
                  text_of("took %s as comments", counted_text(reading->comment_lines, "line")));
    if (reading->ignored_columns.count > 0)
        words_add(&clauses,
                  text_of("ignored the column%s %s", reading->ignored_columns.count > 1 ? "s" : "",
                          words_join(&reading->ignored_columns, ", ")));
    words_add_all(&clauses, &reading->doubts);
    return text_of("%s.", words_join(&clauses, "; "));
}
