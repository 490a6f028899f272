/* Tunes and trims glibc's allocator. With another C library it does nothing. */
#include "minesweeper/heap.h"

#include <fcntl.h>
#include <malloc.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#ifdef __GLIBC__

/* Trimming holds up every allocation while it runs, so it is done only when about this many bytes
 * may be won. */
enum {
    WORTH_TRIMMING = 32 << 20
};

/* Two of glibc's defaults waste memory here. It maps each large block by itself, so that freeing
 * the block returns it to the system, but stops doing so once such a block has been freed. And it
 * gives each thread a heap of its own, whose free space no other thread can use. */
void ms_heap_tune(void) {
    mallopt(M_MMAP_THRESHOLD, 256 << 10);
    mallopt(M_TRIM_THRESHOLD, 4 << 20);
    mallopt(M_ARENA_MAX, 1);
    /* The fast bins, which cache small freed blocks, are turned off. glibc empties them whenever a
     * large block is allocated, and each response is one. */
    mallopt(M_MXFAST, 0);
}

/* Returns how much of the process is in physical memory, or 0 if that cannot be read. */
static int64_t resident_bytes(void) {
    char pages[64] = "";
    const int fd = open("/proc/self/statm", O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return 0;
    const char *second = read(fd, pages, sizeof pages - 1) > 0 ? strchr(pages, ' ') : NULL;
    close(fd);
    return second ? strtoll(second, NULL, 10) * sysconf(_SC_PAGESIZE) : 0;
}

void ms_heap_trim(size_t live_bytes, int64_t *least_excess) {
    const int64_t excess = resident_bytes() - (int64_t)live_bytes;
    if (excess - *least_excess >= WORTH_TRIMMING) {
        malloc_trim(0);
        *least_excess = resident_bytes() - (int64_t)live_bytes;
    } else if (excess < *least_excess) {
        *least_excess = excess;
    }
}

#else

void ms_heap_tune(void) {
}

void ms_heap_trim(size_t live_bytes, int64_t *least_excess) {
    (void)live_bytes;
    (void)least_excess;
}

#endif
