/*
 * The net under the model: it takes the long identifiers of any text, with no grammar and no order.
 * audit/possible.c asks which of them are cut alike.
 */
#include "catalog/sql/parse/parser.h"

#include "catalog/sql/parse/lexer.h"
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

struct net {
    struct history *history;
    struct place place;
    enum sight sight;
    enum intent intent;
    bool is_in_data; /* where a string is a value */
    bool joins_strings;
};

static void follow_verb(struct net *net, const char *text, struct token word)
{
    if (is_word_among(text, word, "create add as"))
        net->intent = MAKES;
    else if (is_word_among(text, word, "drop alter where"))
        net->intent = SEEKS;
    else if (is_word_among(text, word, "select from references perform execute"))
        net->intent = USES;
}

static size_t word_length(const char *at)
{
    size_t length = 0;
    while (isalnum((unsigned char)at[length]) || at[length] == '_' ||
           (unsigned char)at[length] >= 0x80)
        length++;
    return length;
}

/* The words of a string that may be run, or be part of what is. Its quotes need not match. */
static void take_words(struct net *net, const char *text, struct token string,
                       enum object_kind kind)
{
    struct place place = net->place;
    for (size_t at = string.start; at < string.end;) {
        const size_t quoted =
            text[at] == '"' && net->sight != NOT_SQL ? strcspn(text + at + 1, "\"'%\n") : 0;
        const bool is_quoted =
            quoted > 0 && text[at + 1 + quoted] == '"' && at + quoted < string.end;
        at += is_quoted;
        const struct token word = {TOKEN_WORD, at,
                                   .end = at + (is_quoted ? quoted : word_length(text + at))};
        const size_t length = word.end - word.start;
        place.line += text[at] == '\n';
        at = word.end + (length == 0 || is_quoted);
        if (length < PGNAME_SMALLEST_DATALEN || isdigit((unsigned char)text[word.start])) {
            follow_verb(net, text, word);
            continue;
        }
        char *name = must_have(strndup(text + word.start, length));
        const bool ends_string = text[word.end] == '\'';
        const char before = (char)(word.start > 0 ? text[word.start - 1] : ' ');
        if (before != '"' && !(ends_string && before == '\''))
            pgname_fold(name, length, PGNAME_UTF8);
        struct identifier *found = note_identifier(net->history, place, kind, name);
        found->is_written |= net->intent == MAKES && net->sight != NOT_SQL;
        found->is_made_unseen |= net->intent != SEEKS;
        found->may_get_suffix |= text[word.end] == '%' || (ends_string && net->joins_strings);
        free(name);
    }
}

/* As one name. */
static void take_whole(struct net *net, const char *sql, struct token string, enum object_kind kind)
{
    const size_t opening =
        string.type == TOKEN_DOLLAR_STRING ? string.depth : strcspn(sql + string.start, "'") + 1;
    const size_t quotes = opening + (string.type == TOKEN_DOLLAR_STRING ? opening : 1);
    if (string.end - string.start < quotes + PGNAME_SMALLEST_DATALEN)
        return;
    char *name =
        must_have(strndup(sql + string.start + opening, string.end - string.start - quotes));
    note_identifier(net->history, net->place, kind, name);
    free(name);
}

/* `key` is the word or string before it. Returns whether it held names. */
static bool take_named_string(struct net *net, const char *sql, struct token key,
                              struct token string)
{
    if (is_string(key))
        key = (struct token){TOKEN_WORD, key.start + 1, .end = key.end - 1};
    for (size_t i = 0; i < LENGTH_OF(names_in_strings); i++) {
        if (!is_word_among(sql, key, names_in_strings[i].word))
            continue;
        const bool is_cut_first = strncasecmp(sql + string.end, "::name", strlen("::name")) == 0;
        if (names_in_strings[i].is_list)
            take_words(net, sql, string, names_in_strings[i].kind);
        else if (!is_cut_first)
            take_whole(net, sql, string, names_in_strings[i].kind);
        return true;
    }
    return false;
}

static void take_identifier(struct net *net, const char *sql, struct token *token, struct token key)
{
    const bool is_qualified = token->start > 0 && sql[token->start - 1] == '.' &&
                              starts_with(sql + key.start, PLACEHOLDER);
    char *name = long_identifier(sql, token);
    if (name == NULL)
        return;
    struct identifier *found = note_identifier(net->history, net->place, KIND_IDENTIFIER, name);
    found->is_written = true;
    found->is_made_unseen |= net->sight != SEEN_BY_MODEL && net->intent == MAKES;
    found->may_get_suffix |= strstr(name + 1, PLACEHOLDER) != NULL;
    if (is_qualified)
        found->placeholder = text_hash(sql + key.start, key.end - key.start, 0);
    free(name);
}

void cast_net(struct history *history, struct place place, const char *sql, enum sight sight)
{
    struct net net = {history, place, sight,
                      .joins_strings = strstr(sql, "||") != NULL || strstr(sql, "%s") != NULL ||
                                       strcasestr(sql, "concat") != NULL};
    const bool may_run_strings =
        sight == UNREAD || (sight == IN_BODY && strcasestr(sql, "execute") != NULL);
    const bool quotes_strings = (strstr(sql, "%I") != NULL && strstr(sql, "%L") == NULL) ||
                                strcasestr(sql, "quote_ident") != NULL;
    if (sight == NOT_SQL) {
        take_words(&net, sql, (struct token){.end = strlen(sql)}, KIND_IDENTIFIER);
        return;
    }
    struct token key = {0};
    bool follows_comma = false;
    for (struct token token = token_at(sql, 0); token.type != TOKEN_END;
         token = token_at(sql, token.end)) {
        if (is_symbol(sql, token, ';') || is_word_among(sql, token, "execute perform pg_notify"))
            net.is_in_data = false;
        else if (is_word_among(sql, token, "raise insert update comment") ||
                 (net.intent == MAKES && is_word_among(sql, token, "default")))
            net.is_in_data = true;
        net.intent = is_symbol(sql, token, ';') ? USES : net.intent;

        if (!is_string(token)) {
            follow_verb(&net, sql, token);
            take_identifier(&net, sql, &token, key);
        } else if (!net.is_in_data && !take_named_string(&net, sql, key, token) &&
                   may_run_strings) {
            take_words(&net, sql, token, KIND_IDENTIFIER);
            const bool is_argument = follows_comma || is_word_among(sql, key, "quote_ident");
            if (quotes_strings && is_argument &&
                strchr("%(;", sql[token.start + 1 + strcspn(sql + token.start + 1, "%(;'")]) ==
                    NULL)
                take_whole(&net, sql, token, KIND_IDENTIFIER); /* a name may have spaces */
        }
        if (!is_filler(token) && token.type != TOKEN_SYMBOL && !is_word_among(sql, token, "to"))
            key = token;
        follows_comma = is_filler(token) ? follows_comma : is_symbol(sql, token, ',');
        net.place.line += (uint32_t)line_breaks_in(sql, token);
    }
}
