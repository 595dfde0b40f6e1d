# Matrix Market files in libbasalt.so, and the command basalt-solve, which uses only the public interface.

LIBRARY_OBJECTS += $(call objects,$(wildcard src/market/*.c)) $(call typed_objects,$(wildcard src/market/typed/*.c))

SOLVE := $(BUILD)/bin/basalt-solve
PROGRAMS += $(SOLVE)
all: $(SOLVE)

$(SOLVE): $(call objects,$(wildcard src/cli/*.c) src/core/log.c) \
          $(call typed_objects,$(wildcard src/cli/typed/*.c)) $(LIBRARY)
	@mkdir -p $(@D)
	$(CC) $(ALL_LDFLAGS) -o $@ $(filter %.o,$^) -L$(LIBDIR) -Wl,-rpath,'$$ORIGIN/../lib' -lbasalt -lm

# For testing/market/fuzz. It holds the library's objects, as clang links no sanitizer into a shared library.
$(foreach p,$(PRECISIONS),$(BUILD)/fuzz_$p): $(BUILD)/fuzz_%: $(LIBRARY_OBJECTS) \
        $(BUILD)/obj/testing/market/fuzz.c.%.o $(BUILD)/obj/testing/market/support.c.%.o
	$(CC) $(ALL_LDFLAGS) -fsanitize=fuzzer -o $@ $^ $(LAPACK_LIBS) $(ORDERING_LIBS) -lz -ldl -lm
