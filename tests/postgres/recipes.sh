# shellcheck shell=bash
# Sourced by library.sh: the two tables of recipes in docs/library.md, cell by cell, on a server.

# docs_table HEADING: the rows of the table that has it, without their marks and spaces.
docs_table() {
    awk -v heading="$1" '!/^\|/ { inside = 0 } inside && !/^\|-/; /^\|/ && index($0, heading) { inside = 1 }' docs/library.md |
        sed -E 's/`//g; s/ *\| */|/g; s/^\|//; s/\|$//'
}

# made STATEMENT [RIVAL]: the names that are new after the statement.
made() {
    sql -d UTF8 -c "begin; create schema docs; set local search_path = docs;
        create table t (a text, b text, c int); create table other (x text, y int, primary key (x, y)); ${2:-};
        create view names as
            select relname as name from pg_class where relnamespace = 'docs'::regnamespace
            union select conname from pg_constraint where connamespace = 'docs'::regnamespace
            union select typname from pg_type where typnamespace = 'docs'::regnamespace;
        create temp table earlier as table names;
        $1" -c "(table names except table earlier) order by 1" -c rollback
}

declare -A rival_of=(
    [relation]="create sequence %s"
    [constraint]="alter table other add constraint %s check (true)"
    [type]="create domain %s int")
version=$(sql -c "show server_version_num")
while IFS='|' read -r object statement columns name; do
    [[ $object != Not-null* ]] || [ "$version" -ge 180000 ] || continue
    IFS='|' read -r _ first second label rivals < <(docs_table "looks for" | grep "^$object|")
    [ "$second" != NULL ] || columns=
    [ "$label" != NULL ] || label=
    ours() {
        sql -d UTF8 -c "select our_generated(case '$first' when 'table' then 't' else '' end,
            replace('$columns', ', ', E'\n'), '$label', '$1', '$second' = 'index columns')"
    }
    same "the recipe for: $statement" "$name" "$(ours "")"
    succeeds "the server makes $name" grep -qx "$name" <(made "$statement")
    for rival in relation constraint type; do
        [[ $rival != type || $object == Array* && $version -ge 160000 ]] || continue
        [[ $rival == type || $object != Array* ]] || continue
        taken=$([[ $rivals != *$rival* ]] || echo "$name")
        # shellcheck disable=SC2059 # the format is ours
        listed=$(made "$statement" "$(printf "${rival_of[$rival]}" "$name")")
        if [ -n "$taken" ]; then
            succeeds "$name gives way to a $rival" grep -qx "$(ours "$taken")" <<<"$listed"
        else
            lacks "$name does not give way to a $rival" "^$(ours "$name")$" printf '%s\n' made: "$listed"
        fi
    done
done < <(docs_table "Statement")
same "every recipe has an example" "$(docs_table "looks for" | cut -d'|' -f1)" "$(docs_table "Statement" | cut -d'|' -f1 | uniq)"
