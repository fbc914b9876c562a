/*
 * Collects the long identifiers of any text, with no grammar and no order. So it also sees what the
 * model of a server does not: unread statements, functions' bodies and dynamic SQL. The audit asks
 * which of them are cut alike.
 */
#include "catalog/sql/parse/parser.h"

#include "catalog/sql/parse/constants.h"
#include "support/system/text.h"
#include "support/text_hash.h"

#include <ctype.h>
#include <pgname/unsized.h>

/* The strings that are names to the server. Each follows its word, as a setting's value or an
 * argument. */
static const struct {
    const char *word;
    enum object_kind kind;
    bool is_list;
} names_in_strings[] = {
    {"pg_notify", KIND_NOTIFIED_CHANNEL, false},
    {"application_name", KIND_APPLICATION_NAME, false},
    {"synchronous_standby_names", KIND_STANDBY, true},
};

/* What the latest verb suggests about the names after it. */
enum intent {
    USES,
    MAKES,
    SEEKS
};

struct scan {
    struct history *history;
    const struct known_functions *functions;
    const char *sql;
    enum origin origin;
    bool may_run_strings;       /* so that their words are identifiers too */
    bool joins_strings;         /* so that a word at the end of one may get a suffix */
    bool joins_with_underscore; /* so that it likely does */
    bool passes_prefixes;    /* it calls a function that may add a suffix to any of its strings */
    bool quotes_identifiers; /* so that a whole string may be one */

    struct place place;
    enum intent intent;
    bool is_in_regclass; /* which the server folds as it does a name in SQL */
    bool is_in_data;     /* where a string is a value */
    struct token key;    /* the last word or string */
    bool follows_comma;
};

static void follow_verb(struct scan *scan, struct token word)
{
    if (token_is_among(scan->sql, word, "create add as"))
        scan->intent = MAKES;
    else if (token_is_among(scan->sql, word, "drop alter where"))
        scan->intent = SEEKS;
    else if (token_is_among(scan->sql, word, "select from references perform execute"))
        scan->intent = USES;
}

static size_t word_length(const char *at)
{
    size_t length = 0;
    while (isalnum((unsigned char)at[length]) || at[length] == '_' ||
           (unsigned char)at[length] >= 0x80)
        length++;
    return length;
}

/* Of a name in double quotes that starts here and ends within the string; or 0. */
static size_t quoted_length(const struct scan *scan, size_t at, struct token string)
{
    if (scan->sql[at] != '"' || scan->origin == IN_OTHER_TEXT || scan->origin == IN_SKIPPED_TEXT)
        return 0;
    const size_t length = strcspn(scan->sql + at + 1, "\"'%\n");
    return scan->sql[at + 1 + length] == '"' && at + length < string.end ? length : 0;
}

static bool is_skipped(const struct scan *scan)
{
    return scan->origin == IN_SKIPPED_MIGRATION || scan->origin == IN_SKIPPED_TEXT ||
           scan->origin == IN_SKIPPED_SQL;
}

/* Notes how the text uses the identifier. What is skipped counts only where two are cut alike. */
static void note_use(const struct scan *scan, struct identifier *identifier, bool is_written,
                     bool is_made_unseen, enum suffix suffix)
{
    if (is_skipped(scan)) {
        identifier->is_made_if_run |= is_made_unseen && scan->origin == IN_SKIPPED_MIGRATION;
        return;
    }
    identifier->is_in_what_runs = true;
    identifier->is_written |= is_written;
    identifier->is_made_unseen |= is_made_unseen;
    if (suffix == ONE_SUFFIX && identifier->suffix == ONE_SUFFIX)
        suffix = MANY_SUFFIXES;
    if (suffix > identifier->suffix)
        identifier->suffix = suffix;
}

/* Where a name is only used, what follows it may be a clause. */
static enum suffix varying_suffix(const struct scan *scan)
{
    return scan->intent == MAKES ? MANY_SUFFIXES : LIKELY_SUFFIXES;
}

/* After the || that follows a string. A constant that starts as no name goes on ends the name. */
static enum suffix suffix_of_operand(const struct scan *scan, size_t at)
{
    const char *sql = scan->sql;
    const struct token operand = token_after_space(sql, at);
    const bool is_text = operand.type == TOKEN_STRING;
    if (is_text && word_length(sql + operand.start + 1) == 0)
        return NO_SUFFIX;
    if (!is_text && operand.type != TOKEN_NUMBER)
        return varying_suffix(scan);
    const struct token next = token_after_space(sql, operand.end);
    const bool is_last = !is_symbol(sql, next, '|') && !is_symbol(sql, next, ',');
    return is_last ? ONE_SUFFIX : MANY_SUFFIXES;
}

/* Whether the string has nothing but the word, and perhaps its schema. */
static bool is_whole_string(const char *sql, struct token word)
{
    return word.start > 0 && strchr("'$.", sql[word.start - 1]) != NULL &&
           (sql[word.end] == '\'' || sql[word.end] == '$');
}

/* For a word in a string. */
static enum suffix suffix_after(const struct scan *scan, struct token word)
{
    const char *after = scan->sql + word.end;
    if (scan->passes_prefixes && scan->intent != SEEKS && is_whole_string(scan->sql, word))
        return MANY_SUFFIXES;
    if (*after == '%') {
        const bool is_in_format = after[1 + strspn(after + 1, "0123456789$")] == 's';
        return is_in_format && scan->origin != IN_OTHER_TEXT ? varying_suffix(scan)
                                                             : POSSIBLE_SUFFIX;
    }
    if (*after != '\'' || !scan->joins_strings)
        return NO_SUFFIX;
    if (scan->origin == IN_OTHER_TEXT)
        return POSSIBLE_SUFFIX;
    const struct token next = token_after_space(scan->sql, word.end + 1);
    const bool starts_concat =
        token_is_among(scan->sql, scan->key, "concat") && is_symbol(scan->sql, next, ',');
    if (starts_concat)
        return suffix_of_operand(scan, next.end);
    if (starts_with(scan->sql + next.start, "||"))
        return suffix_of_operand(scan, next.start + strlen("||"));
    const bool looks_like_start = after[-1] == '_' || scan->joins_with_underscore;
    return looks_like_start && scan->intent != SEEKS ? LIKELY_SUFFIXES : POSSIBLE_SUFFIX;
}

static void take_word(struct scan *scan, struct place place, struct token word,
                      enum object_kind kind)
{
    const char *start = scan->sql + word.start;
    const size_t length = word.end - word.start;
    if (length < PGNAME_SMALLEST_DATALEN || isdigit((unsigned char)*start)) {
        follow_verb(scan, word);
        return;
    }
    const char before = (char)(word.start > 0 ? start[-1] : ' ');
    const char after = start[length];
    const bool keeps_case =
        before == '"' || (before == '\'' && after == '\'' && !scan->is_in_regclass);
    char *name = must_have(strndup(start, length));
    if (!keeps_case)
        pgname_fold(name, length, PGNAME_UTF8);
    struct identifier *found = history_add_identifier(scan->history, place, kind, name);
    note_use(scan, found, scan->intent == MAKES && scan->origin != IN_OTHER_TEXT,
             scan->intent != SEEKS, suffix_after(scan, word));
    free(name);
}

/* The words of a string that may be run, or be part of what is. Its quotes need not match. */
static void take_words(struct scan *scan, struct token string, enum object_kind kind)
{
    struct place place = scan->place;
    for (size_t at = string.start; at < string.end;) {
        const size_t quoted = quoted_length(scan, at, string);
        const size_t plain = word_length(scan->sql + at);
        if (quoted > 0) {
            take_word(scan, place, (struct token){TOKEN_WORD, at + 1, .end = at + 1 + quoted},
                      kind);
            at += quoted + 2;
        } else if (plain > 0) {
            take_word(scan, place, (struct token){TOKEN_WORD, at, .end = at + plain}, kind);
            at += plain;
        } else {
            place.line += scan->sql[at] == '\n';
            at++;
        }
    }
}

/* As one name. */
static void take_whole(struct scan *scan, struct token string, enum object_kind kind)
{
    const char *start = scan->sql + string.start;
    const bool has_tags = string.type == TOKEN_DOLLAR_STRING;
    const size_t opening = has_tags ? string.tag_length : strcspn(start, "'") + 1;
    const size_t quotes = opening + (has_tags ? string.tag_length : 1);
    if (string.end - string.start < quotes + PGNAME_SMALLEST_DATALEN)
        return;
    char *name = must_have(strndup(start + opening, string.end - string.start - quotes));
    struct identifier *found = history_add_identifier(scan->history, scan->place, kind, name);
    note_use(scan, found, false, false, NO_SUFFIX);
    free(name);
}

/* Returns whether it is one of the strings that are names. */
static bool take_named_string(struct scan *scan, struct token string)
{
    struct token key = scan->key;
    if (is_string(key))
        key = (struct token){TOKEN_WORD, key.start + 1, .end = key.end - 1};
    for (size_t i = 0; i < LENGTH_OF(names_in_strings); i++) {
        if (!token_is_among(scan->sql, key, names_in_strings[i].word))
            continue;
        const bool is_cut_first =
            strncasecmp(scan->sql + string.end, "::name", strlen("::name")) == 0;
        if (names_in_strings[i].is_list)
            take_words(scan, string, names_in_strings[i].kind);
        else if (!is_cut_first)
            take_whole(scan, string, names_in_strings[i].kind);
        return true;
    }
    return false;
}

/* An argument of format or quote_ident, with none of the marks of a format or a statement. */
static bool may_be_whole_name(const struct scan *scan, struct token string)
{
    const bool is_argument =
        scan->follows_comma || token_is_among(scan->sql, scan->key, "quote_ident");
    if (!scan->quotes_identifiers || !is_argument)
        return false;
    const char *first_mark = strpbrk(scan->sql + string.start + 1, "%(;'");
    return first_mark != NULL && *first_mark == '\'';
}

/* As in nextval('orders_id_seq'). */
static bool names_relation(const struct scan *scan, struct token string)
{
    return token_is_among(scan->sql, scan->key, "nextval currval setval to_regclass") ||
           strncasecmp(scan->sql + string.end, "::regclass", strlen("::regclass")) == 0;
}

static void take_relation(const struct scan *scan, struct token string)
{
    struct scan seeking = *scan;
    seeking.intent = SEEKS;
    seeking.is_in_regclass = true;
    take_words(&seeking, string, KIND_IDENTIFIER);
}

static void take_string(struct scan *scan, struct token string)
{
    if (names_relation(scan, string)) {
        take_relation(scan, string);
        return;
    }
    if (scan->is_in_data || (!is_skipped(scan) && take_named_string(scan, string)) ||
        !scan->may_run_strings)
        return;
    take_words(scan, string, KIND_IDENTIFIER);
    if (may_be_whole_name(scan, string)) /* which may have spaces */
        take_whole(scan, string, KIND_IDENTIFIER);
}

static void take_identifier(struct scan *scan, struct token *token)
{
    char *name = token_long_identifier(scan->sql, token);
    if (name == NULL)
        return;
    struct identifier *found =
        history_add_identifier(scan->history, scan->place, KIND_IDENTIFIER, name);
    note_use(scan, found, true, scan->origin != IN_FOLLOWED_SQL && scan->intent == MAKES,
             strstr(name + 1, PLACEHOLDER) != NULL ? POSSIBLE_SUFFIX : NO_SUFFIX);
    const char *qualifier = scan->sql + scan->key.start;
    if (token->start > 0 && scan->sql[token->start - 1] == '.' &&
        starts_with(qualifier, PLACEHOLDER))
        found->placeholder = text_hash(qualifier, scan->key.end - scan->key.start, 0);
    free(name);
}

/* Follows whether the strings from here on are values. */
static void follow_clause(struct scan *scan, struct token token)
{
    const char *sql = scan->sql;
    if (is_symbol(sql, token, ';')) {
        scan->is_in_data = false;
        scan->intent = USES;
    } else if (token_is_among(sql, token, "execute perform pg_notify") ||
               (scan->passes_prefixes && functions_adds_suffix(scan->functions, sql, token))) {
        scan->is_in_data = false;
    } else if (token_is_among(sql, token, "raise insert update comment") ||
               (scan->intent == MAKES && token_is_among(sql, token, "default"))) {
        scan->is_in_data = true;
    }
}

static void take_token(struct scan *scan, struct token *token)
{
    follow_clause(scan, *token);
    if (is_string(*token)) {
        take_string(scan, *token);
    } else {
        follow_verb(scan, *token);
        take_identifier(scan, token);
    }
    if (token->type != TOKEN_SYMBOL && !token_is_among(scan->sql, *token, "to"))
        scan->key = *token;
    scan->follows_comma = is_symbol(scan->sql, *token, ',');
}

static void take_tokens(struct scan *scan)
{
    for (struct token token = token_at(scan->sql, 0); token.type != TOKEN_END;
         token = token_at(scan->sql, token.end)) {
        if (!is_filler(token))
            take_token(scan, &token);
        scan->place.line += (uint32_t)token_line_breaks(scan->sql, token);
    }
}

void identifiers_collect(struct parse_context *context, struct place place, const char *sql,
                         enum origin origin)
{
    struct scan scan = {.history = &context->history,
                        .functions = &context->functions,
                        .sql = sql,
                        .origin = origin,
                        .place = place};
    scan.passes_prefixes = (origin == IN_UNREAD_SQL || origin == IN_FUNCTION_BODY) &&
                           functions_calls_add_suffix(&context->functions, sql);
    scan.may_run_strings = origin == IN_UNREAD_SQL || scan.passes_prefixes ||
                           (origin != IN_FOLLOWED_SQL && strcasestr(sql, "execute") != NULL);
    scan.joins_strings =
        strstr(sql, "||") != NULL || strstr(sql, "%s") != NULL || strcasestr(sql, "concat") != NULL;
    scan.joins_with_underscore = strstr(sql, "%s_") != NULL || strstr(sql, "'_") != NULL;
    scan.quotes_identifiers = (strstr(sql, "%I") != NULL && strstr(sql, "%L") == NULL) ||
                              strcasestr(sql, "quote_ident") != NULL;
    if (origin == IN_OTHER_TEXT || origin == IN_SKIPPED_TEXT) {
        take_words(&scan, (struct token){.end = strlen(sql)}, KIND_IDENTIFIER);
        return;
    }
    char *joined = scan.may_run_strings ? constants_join(sql) : NULL;
    if (joined != NULL)
        scan.sql = joined;
    take_tokens(&scan);
    free(joined);
}
