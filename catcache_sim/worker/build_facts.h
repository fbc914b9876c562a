/*
 * The compiler is made to include this in every object of a worker, the library's too. Each object
 * thereby carries the flags and the part that it was really built from, as lines that the worker
 * prints. The driver holds them against the configuration's name.
 */
#ifndef WORKER_BUILD_FACTS_H
#define WORKER_BUILD_FACTS_H

#define BUILD_FACT(name, line)                                                                     \
    static const char *name __attribute__((used, section("build_facts"))) = line

#ifdef MODEL_FLAGS
BUILD_FACT(fact_of_model_flags, "model_flags " MODEL_FLAGS);
#endif
#ifdef LIBRARY_FLAGS
BUILD_FACT(fact_of_library_flags, "library_flags " LIBRARY_FLAGS);
#endif
#ifdef AXIS_AND_SOURCE
BUILD_FACT(fact_of_source, "source " AXIS_AND_SOURCE);
#endif
#ifdef SMGR_HASH_HEADER
BUILD_FACT(fact_of_smgr_hash, "source smgr_hash " SMGR_HASH_HEADER);
#endif
#ifdef EVICTION_HEADER
BUILD_FACT(fact_of_eviction, "source eviction " EVICTION_HEADER);
#endif

#endif
