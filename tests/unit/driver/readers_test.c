/* Files as people save them, and damaged ones. */
#include "refusal.h"

#include "catalog/file/reader.h"
#include "recorder/trace/reader.h"

#include <iconv.h>

static struct dataset dataset;

static void read_as_catalog(void *source)
{
    dataset = read_catalog(*(struct source *)source, &(struct reading){0});
}

static void read_as_trace(void *source)
{
    read_trace(*(struct source *)source);
}

static void read_bytes(const char *bytes, size_t length, const char *encoding)
{
    struct source source = source_from_memory("f", bytes, length);
    source.encoding = encoding;
    read_as_catalog(&source);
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
    read_bytes(spellings[_i], strlen(spellings[_i]), NULL);
    require_the_two_objects();
}

static struct source first_spelling_in(const char *encoding)
{
    static char encoded[512];
    char *in = (char *)spellings[0];
    char *out = encoded;
    size_t left = strlen(in);
    size_t room = sizeof encoded;
    iconv_t converter = iconv_open(encoding, "UTF-8");
    require(iconv(converter, &in, &left, &out, &room) == 0);
    iconv_close(converter);
    return source_from_memory("f", encoded, sizeof encoded - room);
}

REPEATED_TEST(a_byte_order_mark_gives_the_encoding, 2)
{
    struct source source = first_spelling_in(_i == 0 ? "UTF-16" : "UTF-32");
    read_as_catalog(&source);
    require_the_two_objects();
}

REPEATED_TEST(without_a_mark_the_encoding_must_be_given, 3)
{
    static const char *const encodings[] = {"UTF-16LE", "UTF-16BE", "WINDOWS-1251"};
    struct source source = first_spelling_in(encodings[_i]);
    if (__lsan_disable != NULL) /* as in require_refusal, which takes no zero bytes */
        __lsan_disable();
    const char *failure = failure_of(read_as_catalog, &source);
    require(failure != NULL && strstr(failure, "--encoding") != NULL);

    source = first_spelling_in(encodings[_i]);
    source.encoding = encodings[_i];
    read_as_catalog(&source);
    require_the_two_objects();
}

TEST(a_plain_list_keeps_a_table_called_name)
{
    const char *list = "users\nname\n\n  \"a,b\" \n'=sum\nkind\n";
    read_bytes(list, strlen(list), NULL);
    ck_assert_uint_eq(dataset.count, 5);
    ck_assert_str_eq(name_at(1), "name");
    ck_assert_str_eq(name_at(2), "a,b");
    ck_assert_str_eq(name_at(3), "=sum");
}

static const char *objects_read(void)
{
    struct words objects = {0};
    for (size_t i = 0; i < dataset.count; i++) {
        const struct catalog_object *object = &catalog_objects(&dataset)[i];
        words_add(&objects, text_of("%s %s.%s.%s", kind_name(object->kind),
                                    dataset_string(&dataset, object->schema),
                                    dataset_string(&dataset, object->parent), name_at(i)));
    }
    return words_join(&objects, "; ");
}

static const char *const forms[][2] = {
    {"table_schema,table_name,column_name,data_type\ns,t,name,text\ns,u,,\n",
     "column s.t.name; table s..u"},
    {"OWNER;TABLE_NAME\nHR;JOBS\n", "table HR..JOBS"},
    {"OWNER,OBJECT_NAME,OBJECT_TYPE\nHR,P,PROCEDURE\nHR,M,MATERIALIZED VIEW\n",
     "function HR..P; view HR..M"},
    {"index_name,table_name,column_name\ni,t,a\ni,t,b\n", "index .t.i; column .t.a; column .t.b"},
    {"kind,schema,table,name\ncolumn,s,t,c\ntable,s,t,t\n", "column s.t.c; table s..t"},
    {"name,type\nid,integer\n", "table ..id"},
    {"   List of relations\n Schema | Name | Type  | Owner\n--------+------+-------+------\n s     "
     " | a\"b | view | me\n(1 row)\n",
     "view s..a\"b"},
    {"| table_name | column_name |\n|---|:--|\n| t | a |\n", "column .t.a"},
    {"+---+---+\n| TABLE_NAME | COLUMN_NAME |\n+---+---+\n| t | a |\n+---+---+\n1 row in set (0.00 "
     "sec)\n",
     "column .t.a"},
    {"┌─┬─┐\n│ schema │ name │\n├─┼─┤\n│ s │ a │\n└─┴─┘\n", "table s..a"},
    {"OWNER  TABLE_NAME\n------ ----------\nHR     a b\n\nOWNER  TABLE_NAME\n------ ----------\nЖЖ "
     "    c\n\n2 rows selected.\n",
     "table HR..a b; table ЖЖ..c"},
    {" table_name \n------------\n a\n b\n(2 Zeilen)\n table_name \n------\n c\n",
     "table ..a; table ..b; table ..c"},
    {"a\nb\n\nname\nc\n", "table ..a; table ..b; table ..name; table ..c"},
    {"Order Details\nname\n", "table ..Order Details; table ..name"},
    {"Our tables\n\nname\nv1.2\nb\n", "table ..v1.2; table ..b"},
    {"s.a\n\"s.x\".\"b\"\"\"\n[dbo].[c]\ns.t.d\n\"s.\"\"E\"\"\"\n",
     "table s..a; table s.x..b\"; table dbo..c; column s.t.d; table s..E"},
    {"\xef\xbb\xbf[\"a\",\r\n \"s.b\\u0436\"]", "table ..a; table s..bж"},
    {"[{\"table_name\": \"t\", \"column_name\": \"}\"}, {\"name\": \"u\"}]",
     "column .t.}; table ..u"},
    {"{\"format\": 1, \"objects\": [\n{\"kind\": \"role\", \"name\": \"r\"}\n]}\n", "role ..r"},
    {"kind,name\ntable,\"a\"\t\ntable,b\n", "table ..a; table ..b"},
    {"kind,name\ntable,\"a\n\xef\xbb\xbfz\"\n", "table ..a\n\xef\xbb\xbfz"},
};

REPEATED_TEST(each_form_gives_the_objects_that_were_meant, LENGTH_OF(forms))
{
    read_bytes(forms[_i][0], strlen(forms[_i][0]), NULL);
    ck_assert_str_eq(objects_read(), forms[_i][1]);
}

TEST(the_last_character_is_not_held_back)
{
    read_bytes("abc", 3, "CP1258");
    ck_assert_str_eq(name_at(0), "abc");
}

TEST(counts_survive_a_spreadsheet)
{
    const char *file = "name;columns\na;2\nb;2.0\nc;2,00\nd;2E+00\n";
    read_bytes(file, strlen(file), NULL);
    require(dataset.count == 4);
    for (size_t i = 0; i < dataset.count; i++)
        ck_assert_uint_eq(catalog_objects(&dataset)[i].details.columns, 2);
}

TEST(lines_are_counted_across_buffers_and_quoted_line_ends)
{
    static char file[400000];
    char *end = stpcpy(file, "name,kind\r\n\"two\r\nlines\",table\r\n");
    for (int i = 0; i < 20000; i++)
        end += sprintf(end, "ж%d,table\r\n", i);
    read_bytes(file, (size_t)(end - file), NULL);
    require(dataset.count == 20001);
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
    {"kind,title\ntable,a\n", "f:1: this looks like a table, but no header"},
    {"s,t,id\ns,t,name\ns,t,x\n", "f:1: this looks like a table, but no header"},
    {"kind,name\ntable,\"a\" b\ntable,c\ntable,\"d\"\n", "f:2: a quote stands in the middle"},
    {"kind,name\ntable,\"a\ntable,b\ntable,c\"\n", "f:2: a quote opens in this row, and takes in"},
    {"schema,name\ns,a\ntable_name,column_name\nt,c\n", "f:3: a second table starts here"},
    {"a\n\"b\nc\n", "f:2: a quote in this name is never closed"},
    {"tables:\n  - a\n  - b\n", "f:1: this looks like YAML"},
    {"<tables>\n<table name=\"a\"/>\n</tables>\n", "f:1: this looks like XML"},
    {"model User {\nid Int\n}\n", "f:1: this looks like program code"},
    {"kind name\ntable a\n", "f:1: this looks like a table with nothing but spaces"},
    {"1.5\n2\n", "f:1: this looks like numbers"},
    {"[{\"name\": \"t\", \"columns\": [\"a\"]}]", "f:1: \"columns\" is nested"},
    {"{\"tables\": [\"a\"]}", "f:1: this JSON object has no member"},
    {"[\"a\",\n\"b\"", "f:2: the JSON is cut short"},
    {"[\"a\"]\n[\"b\"]", "f:2: more follows the JSON array"},
    {"a\nb\n\xe6\xe6\n", "f:3: not valid UTF-8; set the file's encoding with --encoding"},
    {"a\n\xed\xa0\x80\n", "f:2: not valid UTF-8"},      /* a surrogate */
    {"a\n\xe0\x80\xaf\n", "f:2: not valid UTF-8"},      /* longer than it need be */
    {"a\nж\xf4\x90\x80\x80\n", "f:2: not valid UTF-8"}, /* past Unicode */
    {"a\nж\xd0\n", "f:2: not valid UTF-8"},             /* cut short */
};

REPEATED_TEST(a_bad_catalog_names_its_line_and_cause, sizeof bad_catalogs / sizeof *bad_catalogs)
{
    require_refusal(read_as_catalog, bad_catalogs[_i][0], bad_catalogs[_i][1]);
}

#define HEADER "# catcache-trace 1 postgres=18.3 namedatalen=64\n"

static const char *const bad_traces[][2] = {
    {"", "f:1: the trace has no events"},
    {"search\n", "f:1: not a trace"},
    {"# catcache-trace 3 namedatalen=64\n", "f:1: the trace has format 3"},
    {"# catcache-trace 2 namedatalen=64\nsearch\tAMNAME\thit\t0\t0\ta\\b\n",
     "f:2: key 1 has a backslash"},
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
    require_refusal(read_as_trace, bad_traces[_i][0], bad_traces[_i][1]);
}
