# libbasalt_lapack.so, and basalt-run, which preloads it. The library links neither LAPACK, CUDA nor libbasalt: it
# finds them when a call needs them.

CROSSOVER_OBJECTS := $(call objects,$(addprefix src/core/,crossover.c band_costs.c estimate.c machine.c))
DROPIN := $(LIBDIR)/libbasalt_lapack.so
DROPIN_OBJECTS := $(call objects,$(wildcard src/lapack/*.c) $(addprefix src/core/,settings.c log.c tally.c)) \
                  $(CROSSOVER_OBJECTS) $(call typed_objects,$(wildcard src/lapack/routines/*.c))

.PHONY: dropin
all: dropin
dropin: $(DROPIN)

$(DROPIN).$(MAJOR): $(DROPIN_OBJECTS)
	@mkdir -p $(@D)
	$(CC) -shared -Wl,-soname,$(@F),-z,defs,-z,nodelete $(ALL_LDFLAGS) -o $@ $^ -ldl

LAUNCHER := $(BUILD)/bin/basalt-run
PROGRAMS += $(LAUNCHER)
all: $(LAUNCHER)

$(LAUNCHER): $(call objects,$(wildcard src/run/*.c) src/core/log.c)
	@mkdir -p $(@D)
	$(CC) $(ALL_LDFLAGS) -o $@ $^ -ldl
