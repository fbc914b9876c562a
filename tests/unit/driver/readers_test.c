/* Files as people save them, and damaged ones. */
#include "../unit.h"
#include "input/catalog/file/reader.h"
#include "input/trace/reader.h"

#include <iconv.h>

static struct dataset dataset;
static struct problem problem;

static bool read_bytes(const char *bytes, size_t length, const char *encoding)
{
    struct source source = source_from_memory("f", bytes, length);
    source.encoding = encoding;
    dataset_free(&dataset);
    return read_catalog(&dataset, &source, &(size_t){0}, &problem);
}

static const char *name_at(size_t index)
{
    require(index < dataset.count);
    return dataset_string(&dataset, catalog_objects(&dataset)[index].name);
}

static void require_the_two_objects(void)
{
    ck_assert_uint_eq(dataset.count, 2);
    const struct catalog_object *objects = catalog_objects(&dataset);
    ck_assert(objects[0].kind == KIND_TABLE && objects[1].kind == KIND_ENUM_LABEL);
    ck_assert_str_eq(name_at(0), "грядка");
    ck_assert_str_eq(name_at(1), "a,\"b\"");
    ck_assert_str_eq(dataset_string(&dataset, objects[1].schema), "s");
}

static const char *const spellings[] = {
    "kind,schema,name\ntable,s,грядка\nenum_label,s,\"a,\"\"b\"\"\"\n",
    "\xef\xbb\xbfkind,schema,name\r\ntable,s,грядка\r\nenum_label,s,\"a,\"\"b\"\"\"",
    "kind,schema,name\rtable,s,грядка\renum_label,s,\"a,\"\"b\"\"\"\r",
    "sep=;\nList\n\"Name\";KIND; Schema ;x\nгрядка;Table;s;\n;;\n\"a,\"\"b\"\"\";Enum Label;s;y",
    "schema\tkind\tname\ns\ttable\tгрядка\t\t\nschema\tkind\tname\ns\tenum_label\ta,\"b\"\n",
    "kind, schema, name\ntable, s, грядка\nenum_label, s, \"a,\"\"b\"\"\"\n",
};

REPEATED_TEST(spellings_of_one_catalog_read_alike, sizeof spellings / sizeof *spellings)
{
    ck_assert_msg(read_bytes(spellings[_i], strlen(spellings[_i]), NULL), "%s", problem.text);
    require_the_two_objects();
}

REPEATED_TEST(encodings_of_one_catalog_read_alike, 5)
{
    static const char *const encodings[] = {"UTF-16", "UTF-16LE", "UTF-16BE", "UTF-32",
                                            "WINDOWS-1251"};
    char encoded[512];
    char *in = (char *)spellings[0];
    char *out = encoded;
    size_t left = strlen(in);
    size_t room = sizeof encoded;
    iconv_t converter = iconv_open(encodings[_i], "UTF-8");
    require(iconv(converter, &in, &left, &out, &room) == 0);
    iconv_close(converter);
    ck_assert_msg(read_bytes(encoded, sizeof encoded - room, _i == 4 ? encodings[_i] : NULL), "%s",
                  problem.text);
    require_the_two_objects();
}

TEST(a_plain_list_keeps_a_table_called_name)
{
    const char *list = "users\nname\n\n  \"a,b\" \n'=sum\nkind\n";
    require(read_bytes(list, strlen(list), NULL));
    ck_assert_uint_eq(dataset.count, 5);
    ck_assert_str_eq(name_at(1), "name");
    ck_assert_str_eq(name_at(2), "a,b");
    ck_assert_str_eq(name_at(3), "=sum");
}

TEST(counts_survive_a_spreadsheet)
{
    const char *file = "name;columns\na;2\nb;2.0\nc;2,00\nd;2E+00\n";
    require(read_bytes(file, strlen(file), NULL) && dataset.count == 4);
    for (size_t i = 0; i < dataset.count; i++)
        ck_assert_uint_eq(catalog_objects(&dataset)[i].details.columns, 2);
}

TEST(lines_are_counted_across_buffers_and_quoted_line_ends)
{
    static char file[400000];
    char *end = stpcpy(file, "name,kind\r\n\"two\r\nlines\",table\r\n");
    for (int i = 0; i < 20000; i++)
        end += sprintf(end, "ж%d,table\r\n", i);
    require(read_bytes(file, (size_t)(end - file), NULL) && dataset.count == 20001);
    ck_assert_str_eq(name_at(0), "two\nlines");
    ck_assert_uint_eq(catalog_objects(&dataset)[20000].line, 20003);
}

static const char *const bad_catalogs[][2] = {
    {"kind,name\ntable,a\ntabel,b\n", "f:3: unknown kind \"tabel\"; the kinds are schema, table"},
    {"kind,name\ntable,a\ntable\n", "f:3: the row has 1 fields and the header has 2"},
    {"kind,name\ntable,a,b\n", "f:2: the row has 3 fields"},
    {"kind,name\ntable,\n", "f:2: the name is empty"},
    {"kind,name\ntable,\"a\ntable,b\n", "f:2: a quote in this row is never closed"},
    {"kind,name,subkind\ntable,a,enum\n",
     "f:2: unknown subkind \"enum\"; for the kind table there are partitioned, foreign"},
    {"kind,name,columns\nindex,a,two\n", "f:2: columns must be"},
    {"kind,name,toast\ntable,a,perhaps\n", "f:2: toast must be"},
    {"name,Name\na,b\n", "f:1: the header has two columns called \"name\""},
    {"kind,relname\ntable,a\n", "f:1: this looks like a table, but no header"},
    {"a\nb\n\xe6\xe6\n", "f:3: not valid UTF-8; set the file's encoding with --encoding"},
    {"a\n\xed\xa0\x80\n", "f:2: not valid UTF-8"},
};

REPEATED_TEST(a_bad_catalog_names_its_line_and_cause, sizeof bad_catalogs / sizeof *bad_catalogs)
{
    ck_assert(!read_bytes(bad_catalogs[_i][0], strlen(bad_catalogs[_i][0]), NULL));
    ck_assert_msg(strstr(problem.text, bad_catalogs[_i][1]) == problem.text, "%s", problem.text);
}

#define HEADER "# catcache-trace 1 postgres=18.3 namedatalen=64\n"

static const char *const bad_traces[][2] = {
    {"", "f:1: the trace has no events"},
    {"search\n", "f:1: not a trace"},
    {"# catcache-trace 2 namedatalen=64\n", "f:1: the trace has format 2"},
    {"# catcache-trace 1 namedatalen=7\n", "f:1: the first line needs namedatalen"},
    {HEADER "search\tRELOID\tlo", "f:2: expected event, cache"},
    {HEADER "seek\tRELOID\thit\t0\t0\t1\n", "f:2: unknown event \"seek\""},
    {HEADER "search\tRELOIDS\thit\t0\t0\t1\n", "f:2: PostgreSQL 18 has no cache \"RELOIDS\""},
    {HEADER "search\tRELOID\t-\t0\t0\t1\n", "f:2: the outcome of search must be"},
    {HEADER "search\tRELOID\thit\tgg\t0\t1\n", "f:2: the hash must be"},
    {HEADER "search\tRELOID\thit\t0\t99999999\t1\n", "f:2: \"99999999\" is not"},
    {HEADER "search\tRELOID\thit\t0\t0\n", "f:2: RELOID has 1 keys, and the line has 0"},
    {HEADER "search\tRELOID\thit\t0\t0\t4294967296\n",
     "f:2: key 1 of RELOID must be a 32-bit integer"},
    {HEADER "search\tPROCNAMEARGSNSP\thit\t0\t0\tf\t1,2\t11\n",
     "f:2: key 2 of PROCNAMEARGSNSP must be oids"},
    {HEADER "list\tATTNUM\tload\t0\t2\t1\n",
     "f:2: this list load has 2 members, and 0 stand above it"},
    {HEADER "member\tATTNUM\tload\t0\t100\t1\t1\n", "f:2: the trace ends before the list"},
};

REPEATED_TEST(a_damaged_trace_names_its_line_and_cause, sizeof bad_traces / sizeof *bad_traces)
{
    struct source source = source_from_memory("f", bad_traces[_i][0], strlen(bad_traces[_i][0]));
    dataset_free(&dataset);
    ck_assert(!read_trace(&dataset, &source, &problem));
    ck_assert_msg(strstr(problem.text, bad_traces[_i][1]) == problem.text, "%s", problem.text);
}
