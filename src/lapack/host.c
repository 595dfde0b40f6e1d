#include "lapack/host.h"

#include <dlfcn.h>
#include <stdatomic.h>
#include <stdlib.h>

/* The linker exports a program's own xerbla_ only if some library on its command line mentions it. With this
 * mention, a LAPACK that is not loaded until run time still reports errors to the program. */
extern any_function xerbla_ __attribute__((weak, visibility("default")));
__attribute__((used)) static any_function *const error_handler = xerbla_;

static void *unless_ours(void *function)
{
    return holds(segment_at(unless_ours), function) ? NULL : function;
}

/* Looks in an object and its dependencies. After a find the handle stays open, so that neither the routine
 * nor the caller that it is remembered for can be unloaded and replaced by other code. */
static void *look_in(void *handle, const char *name)
{
    if (!handle)
        return NULL;
    void *function = unless_ours(dlsym(handle, name));
    if (!function)
        dlclose(handle);
    return function;
}

/* For callers that cannot be told from the return address: tail calls and foreign-function interfaces. */
static void *look_in_every_object(const char *name)
{
    char object[PATH_MAX];
    void *function = NULL;
    for (int i = 0; !function && nth_object_name(i, object); i++)
        function = look_in(dlopen(object, RTLD_LAZY | RTLD_NOLOAD), name);
    return function;
}

static void *look_up(const char *name, const void *caller)
{
    /* A global LAPACK that arrived after the caller is not the one that the loader would have given it. */
    void *next = unless_ours(dlsym(RTLD_NEXT, name)), *function = NULL;
    if (!next || loaded_later(next, caller))
        function = look_in(open_object_at(caller), name);
    if (!function)
        function = next;
    if (!function)
        function = look_in_every_object(name);
    if (!function)
        function = look_in(dlopen("liblapack.so.3", RTLD_LAZY | RTLD_LOCAL), name);
    return function;
}

/* Factoring an empty matrix sets info to 0, but only a LAPACK with 64-bit integers clears all of the slot. */
static integer_width probe_width(const void *function)
{
    typedef void getrf(const int64_t *m, const int64_t *n, double *A, const int64_t *lda, int64_t *ipiv,
                       int64_t *info);
    getrf *factor = (getrf *)look_in(open_object_at(function), "dgetrf_");
    const int64_t zero = 0, one = 1;
    int64_t pivot = 0, info = -1;
    double entry = 0;
    if (factor)
        factor(&zero, &zero, &entry, &one, &pivot, &info);
    return info == 0 ? INTEGERS_64 : INTEGERS_32;
}

static void remember(host_symbol *symbol, address_range callers, host_routine routine)
{
    binding *fresh = malloc(sizeof *fresh);
    if (!fresh)
        return;
    *fresh = (binding){callers, routine, symbol->bindings};
    while (!atomic_compare_exchange_weak(&symbol->bindings, &fresh->next, fresh))
        continue;
}

host_routine bind_host(host_symbol *symbol, const void *caller)
{
    void *function = look_up(symbol->name, caller);
    host_routine routine = {(any_function *)function, symbol->width};
    if (function) {
        if (routine.width == INTEGERS_UNKNOWN)
            routine.width = probe_width(function);
        remember(symbol, segment_at(caller), routine);
    }
    dlerror(); /* the look-ups that failed are not the program's errors */
    return routine;
}
