#include "lapack/objects.h"

#include <dlfcn.h>
#include <link.h>
#include <stdio.h>

typedef struct {
    const void *address;
    address_range found;
    int objects_passed;
} segment_search;

static int match_segment(struct dl_phdr_info *object, size_t size, void *data)
{
    (void)size;
    segment_search *search = data;
    for (int i = 0; i < object->dlpi_phnum; i++) {
        const ElfW(Phdr) *header = &object->dlpi_phdr[i];
        const uintptr_t begin = object->dlpi_addr + header->p_vaddr;
        const address_range segment = {begin, begin + header->p_memsz};
        if (header->p_type == PT_LOAD && holds(segment, search->address)) {
            search->found = segment;
            return true;
        }
    }
    search->objects_passed++;
    return false;
}

static segment_search search_segments(const void *address)
{
    const uintptr_t page_size = 4096, page = (uintptr_t)address / page_size * page_size;
    segment_search search = {address, {page, page + page_size}, 0};
    dl_iterate_phdr(match_segment, &search);
    return search;
}

address_range segment_at(const void *address)
{
    return search_segments(address).found;
}

static int objects_at_start;

__attribute__((constructor)) static void count_objects(void)
{
    objects_at_start = search_segments(NULL).objects_passed;
}

bool loaded_later(const void *address, const void *other)
{
    const int position = search_segments(address).objects_passed;
    return objects_at_start > 0 && position >= objects_at_start &&
           position > search_segments(other).objects_passed;
}

static struct link_map *object_at(const void *address)
{
    Dl_info unused;
    void *object;
    return dladdr1(address, &unused, &object, RTLD_DL_LINKMAP) ? object : NULL;
}

void *open_object_at(const void *address)
{
    const struct link_map *object = object_at(address);
    return object ? dlopen(object->l_name, RTLD_LAZY | RTLD_NOLOAD) : NULL;
}

typedef struct {
    int remaining;
    char *name;
} name_search;

/* The loader holds a lock here, under which dlopen can deadlock. So names are copied out one at a time. */
static int match_position(struct dl_phdr_info *object, size_t size, void *data)
{
    (void)size;
    name_search *search = data;
    if (search->remaining-- > 0)
        return false;
    snprintf(search->name, PATH_MAX, "%s", object->dlpi_name);
    return true;
}

bool nth_object_name(int i, char name[PATH_MAX])
{
    return dl_iterate_phdr(match_position, &(name_search){i, name});
}

bool own_directory(char name[PATH_MAX])
{
    return dlinfo(object_at(own_directory), RTLD_DI_ORIGIN, name) == 0;
}
