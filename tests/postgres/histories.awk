# Writes a random history, one statement a line, from few enough names that they often meet.
# Usage: awk -v seed=N -v count=N -f histories.awk

function pick(choices,    list) { return list[int(rand() * split(choices, list, "|")) + 1] }
function maybe(text) { return rand() < 0.4 ? text : "" }

function relation() { return pick(RELATIONS) }
function table() { return pick("||||other.") pick(TABLES) }
function column() { return pick(COLUMNS) }
function constraint() { return pick(CONSTRAINTS) }
function named() { return rand() < 0.3 ? "constraint " constraint() " " : "" }
function cascade() { return maybe(" cascade") }
function bound() { return " for values in (" ++bounds ")" }

function table_constraint(    which) {
    which = pick("key|unique|unique|check|check|checks|foreign")
    if (which == "key") return named() "primary key (k)"
    if (which == "unique") return named() "unique (k" maybe(", " column()) ")"
    if (which == "check") return named() "check (" column() " > 0)"
    if (which == "checks") return named() "check (k < " column() ")"
    return named() "foreign key (" column() ") references " table()
}

function columns() { return "k int not null, a int, " LONG "_c1 " pick("int|int|int|serial") maybe(", " pick(LONG "_c2|b") " " pick("int|serial")) }

function creation(    which) {
    which = pick("table|table|table|partitioned|partition|partition|child|like|temporary|index|index|index|view|sequence|enum|as")
    if (which == "table") return "create table " maybe("if not exists ") table() " (" columns() maybe(", " table_constraint()) maybe(", " table_constraint()) ")"
    if (which == "partitioned") return "create table " table() " (" columns() maybe(", " table_constraint()) ") partition by list (k)"
    if (which == "partition") return "create table " table() " partition of " table() bound() (rand() < 0.2 ? " partition by list (k)" : "")
    if (which == "child") return "create table " table() " (" maybe(column() " int") ") inherits (" table() ")"
    if (which == "like") return "create table " table() " (like " table() maybe(" including all") ")"
    if (which == "temporary") return "create temporary table " pick(TABLES) " (k int)" maybe(" on commit drop")
    if (which == "index") return "create index " pick("|||" relation() "|if not exists " relation()) " on " table() " (" pick("k|a|abs(k), abs(a)|(k + 1)|" column()) ")"
    if (which == "view") return "create " maybe("or replace ") "view " relation() " as select 1 as k from " table()
    if (which == "sequence") return "create sequence " maybe("if not exists ") relation()
    if (which == "enum") return "create type " relation() " as enum ('x')"
    return "create table " table() " as select 0 as k, 1 as " column() ", 2 as " column() " from " table()
}

function change(    which) {
    which = pick("add|add|add|column|drop_column|drop_constraint|rename|rename_column|rename_constraint|rename_index|move|drop|drop|drop_other|trigger|detach")
    if (which == "add") return "alter table " table() " add " table_constraint()
    if (which == "column") return "alter table " table() " add column " maybe("if not exists ") column() " int" maybe(" check (k > 0)")
    if (which == "drop_column") return "alter table " table() " drop column " maybe("if exists ") column() cascade()
    if (which == "drop_constraint") return "alter table " table() " drop constraint " maybe("if exists ") constraint() cascade()
    if (which == "rename") return "alter table " table() " rename to " relation()
    if (which == "rename_column") return "alter table " table() " rename " column() " to " column()
    if (which == "rename_constraint") return "alter table " table() " rename constraint " constraint() " to " constraint()
    if (which == "rename_index") return "alter index " maybe("if exists ") relation() " rename to " relation()
    if (which == "move") return "alter table " table() " set schema " pick("public|other")
    if (which == "drop") return "drop table " maybe("if exists ") table() cascade()
    if (which == "drop_other") return "drop " pick("index|view|type") " " maybe("if exists ") relation() cascade()
    if (which == "trigger") return "create trigger " constraint() " after insert on " table() " for each row execute function public.noop()"
    return "alter table " table() " detach partition " table()
}

function statement(    which) {
    if (in_transaction && rand() < 0.3) {
        which = pick("commit|commit|rollback|savepoint|savepoint|rollback to|release")
        in_transaction = which != "commit" && which != "rollback"
        return in_transaction ? which " " pick(LONG "_s1|" LONG "_s2|s") : which
    }
    which = rand()
    if (which < 0.45) return creation()
    if (which < 0.88) return change()
    if (which < 0.94) return "do $$ begin " pick(creation() "|" change()) "; exception when " pick("others|duplicate_table|duplicate_object or duplicate_column") " then null; end $$"
    if (which < 0.96) return "set search_path = " pick("public|public, other|other, public")
    in_transaction = 1
    return "begin"
}

BEGIN {
    srand(seed)
    LONG = "greenhouse_irrigation_controller_calibration_history_archive_by"
    WIDE = "журнал_полива_тепличных_культур_за_"
    TABLES = "t|u|v|" LONG "_day|" LONG "_week|" substr(LONG, 1, 60) "_a|" substr(LONG, 1, 60) "_b|" WIDE "день"
    CONSTRAINTS = "c|t_pkey|t_a_check|u_k_key|" LONG "_k1|" LONG "_k2"
    RELATIONS = TABLES "|i|t_k_idx|t_pkey|" substr(LONG, 1, 58) "_pkey|" WIDE "год"
    COLUMNS = "a|a|b|" LONG "_c1|" LONG "_c2"

    # A history may be partial, so the model takes a name to be free only once it has been dropped.
    print "create schema other;"
    print "create function noop() returns trigger language plpgsql as 'begin return null; end';"
    total = split(RELATIONS, names, "|")
    for (i = 1; i <= total; i++)
        print "drop table if exists public." names[i] ", other." names[i] "; drop type if exists public." names[i] ", other." names[i] ";"
    for (i = 0; i < count; i++)
        print statement() ";"
    print "commit;"
}
