#include "support.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void give_up(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fflush(stdout);
    fprintf(stderr, "%s: ", program_invocation_short_name);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(EXIT_USAGE);
}

void require(magma_int_t status, const char *what)
{
    if (status != 0)
        give_up("cannot %s: %s (%d)", what, magma_strerror(status), status);
}

void *allocate(int64_t count, size_t size)
{
    void *memory = calloc(count > 0 ? (size_t)count : 1, size);
    if (!memory)
        give_up("out of memory");
    return memory;
}

int word_position(const char *list, const char *word)
{
    for (int position = 1; *list; position++) {
        const size_t length = strcspn(list, " ");
        if (length == strlen(word) && strncmp(list, word, length) == 0)
            return position;
        list += length + (list[length] == ' ');
    }
    return 0;
}

bool backend_is(const char *name)
{
    return strcmp(basalt_backend(), name) == 0;
}
