/*
 * The trace file, for its writer in module/ and its reader. docs/formats.md describes it. A line
 * is fields between tabs, of which the first says what it is.
 */
#ifndef RECORDER_TRACE_FORMAT_H
#define RECORDER_TRACE_FORMAT_H

/* # catcache-trace 2 postgres=18.3 namedatalen=64 encoding=UTF8 */
#define TRACE_MARK "# catcache-trace "
#define TRACE_FORMAT 2
#define TRACE_MOST_EVENTS 20000000

/* event, cache, outcome, hash, number and keys. A loaded row's number may be length/name bytes. */
#define TRACE_SEARCH "search"
#define TRACE_MEMBER "member"
#define TRACE_LIST "list"
#define TRACE_INVALIDATE "invalidate"
#define TRACE_RESET "reset"
#define TRACE_NAME_BYTES_MARK '/'

#define TRACE_HIT "hit"
#define TRACE_NEGATIVE_HIT "negative_hit"
#define TRACE_LOAD "load"
#define TRACE_NEGATIVE_LOAD "negative_load"
#define TRACE_NOTHING "-"

/* From format 2 on, a key may have \xHH for any byte, and an empty key is written so. */
#define TRACE_EMPTY_KEY "\\e"

/* At the backend's end: its oid, relkind, columns, the bytes of its name, and of its columns'. */
#define TRACE_RELATION "relation"

/* The last line, with these as name=number. Without one, the trace is incomplete. */
#define TRACE_END "end"
#define TRACE_CPU_NS "cpu_ns"
#define TRACE_USED_BYTES "used_bytes"
#define TRACE_ALLOCATED_BYTES "allocated_bytes"
#define TRACE_CHILD_USED_BYTES "child_used_bytes" /* the part that is in child contexts */
#define TRACE_CHILD_ALLOCATED_BYTES "child_allocated_bytes"
#define TRACE_RECORDER_BYTES "recorder_bytes" /* of those used, what readying all caches took */
#define TRACE_STATEMENTS "statements"
#define TRACE_OPERATORS "operators"
#define TRACE_FILLED_COLUMNS "filled_columns"
#define TRACE_LARGE_PLAN_COLUMNS "large_plan_columns"
#define TRACE_COLD_COLUMNS "cold_columns"
#define TRACE_SCANNED_NAMES "scanned_names"
#define TRACE_LONG_SCAN_NAMES "long_scan_names" /* in the rows of a scan after so many: */
#define TRACE_SHORT_SCAN_ROWS 2048
#define TRACE_COPIED_NAMES "copied_names"
#define TRACE_WRITTEN_NAMES "written_names"
#define TRACE_STARTING_NS "starting_ns" /* before the recorder was loaded, and so not in cpu_ns */
#define TRACE_YARDSTICK_NS "yardstick_ns"
#define TRACE_MISSED "missed" /* loads that were not seen as they happened */
#define TRACE_MISSED_WARNING "the recorder missed %s, as it does for names that are too long"

/* In place of an end: why recording stopped. */
#define TRACE_INCOMPLETE "incomplete"

#endif
