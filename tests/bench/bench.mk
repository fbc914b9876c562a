# The benchmark. Peers are compiled for this very CPU; ours is the shared library as it is installed.

BENCH := $(BUILD)/bench/$(NAMEDATALEN)$(addprefix -,$(PGNAME_PATH))
BENCH_OBJECTS := $(patsubst %.cpp,$(BENCH)/%.o,$(wildcard tests/bench/*.cpp))
BENCH_FLAGS = -std=c++17 -O3 -march=native -DNDEBUG -Wall -Wextra -Wno-maybe-uninitialized -Wno-uninitialized -Iname -isystem /usr/include/wyhash \
	-DPGNAME_DATALEN=$(NAMEDATALEN)
OBJECTS += $(BENCH_OBJECTS) $(BUILD)/driver/tests/bench/read_names.o

# Inline code has no run-time choice, so PGNAME_PATH holds it back when it is compiled.
flags_for_path_sse2 := -mno-avx
$(BENCH)/%/inline_hashes.o: OBJECT_FLAGS = $(flags_for_path_$(PGNAME_PATH))

$(BENCH)/%.o: %.cpp $(BENCH)/flags
	$(quietly) $(call compile,$(CXX) $(BENCH_FLAGS) $(OBJECT_FLAGS))
$(BENCH)/flags: FORCE
	$(call require,absl_flat_hash_map libxxhash,setup-dev)
	$(call stamp,$(CXX) $(BENCH_FLAGS))

$(BENCH)/bench: $(BENCH_OBJECTS) $(BUILD)/driver/tests/bench/read_names.o $(DRIVER_ARCHIVE) \
		$(call shared_library,$(NAMEDATALEN))
	$(quietly) $(CXX) $(LDFLAGS) $(filter %.o,$^) $(call shared_library,$(NAMEDATALEN)) $(DRIVER_ARCHIVE) \
		-Wl,-rpath,'$$ORIGIN/../../lib/$(NAMEDATALEN)' -L"$$($(PG_CONFIG) --pkglibdir)" -lpgcommon \
		$$($(PKG_CONFIG) --libs absl_flat_hash_map) $(DRIVER_LIBS) -o $(unfinished) && $(finish)

.PHONY: bench
bench: $(BENCH)/bench $(PROBE)
	@$(BENCH)/bench $(ARGS)
	@$(if $(filter --only,$(ARGS)),:,tests/bench/models.sh)
