/* Questions to the dynamic loader about the program and its shared objects. */
#ifndef BASALT_LAPACK_OBJECTS_H
#define BASALT_LAPACK_OBJECTS_H

#include <limits.h>
#include <stdbool.h>
#include <stdint.h>

typedef void any_function(void);

typedef struct {
    uintptr_t begin, end;
} address_range;

static inline bool holds(address_range range, const void *address)
{
    return range.begin <= (uintptr_t)address && (uintptr_t)address < range.end;
}

/* The segment that holds an address, or just its page if no object does, as with compiled-on-the-fly code. */
address_range segment_at(const void *address);

/* Whether the object that holds an address came after the program's start, and after the other's object. */
bool loaded_later(const void *address, const void *other);

/* A handle for dlsym on the shared object that holds an address, or NULL. Until it is closed the object
 * stays loaded. */
void *open_object_at(const void *address);

/* Copies the name of the i-th loaded object, or returns false if there are not that many. */
bool nth_object_name(int i, char name[PATH_MAX]);

/* The absolute name of the directory that the drop-in was loaded from. */
bool own_directory(char name[PATH_MAX]);

#endif
