/*
 * Counts the names in the catalog rows that a backend scans and writes, from the statistics that it
 * keeps for its transaction. Only DDL and queries of the catalogs pay for reading those.
 */
#ifndef RECORDER_MODULE_CATALOG_ROWS_H
#define RECORDER_MODULE_CATALOG_ROWS_H

#include "postgres.h"

#include "access/tupdesc.h"

extern uint64 scanned_names;
extern uint64 long_scan_names; /* scanned too, and not among those */
extern uint64 written_names;

/* Of columns that are as wide as a name. */
uint64 name_columns_in(TupleDesc descriptor);

/* A table with names counts as a catalog from here on, whoever made it. It may be noted again. */
void note_catalog(Oid table, TupleDesc descriptor);

/* Scans of this index then count too, if its table is a catalog. */
void note_catalog_index(Oid table, Oid index);

bool is_catalog(Oid table);

void watch_catalog_rows(void);

/* Before and after a statement that may read or write catalogs. They may nest. */
void begin_catalog_work(void);
void count_catalog_work(void);

#endif
