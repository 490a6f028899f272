/* Tunes, trims and measures glibc's allocator. */
#include "minesweeper/heap.h"

#include <errno.h>
#include <fcntl.h>
#include <malloc.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "minesweeper/system.h"

/* Trimming and measuring each hold up every allocation while they run, so they are done only when
 * the excess, which heap.h defines, has changed by this much. */
enum {
    WORTH_TRIMMING = 32 << 20,
    WORTH_MEASURING = 16 << 20,
    MOST_CALLS_UNMEASURED = 10,
    GAPS_ALLOWED = 64 << 20,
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

/* The free bytes of the heap that are in physical memory. The size of the process cannot tell this,
 * since it includes buffers that are in use, and leaves out the pages of large boards that are not
 * yet touched. There is one heap, which ends at the program's break. Returns false, with errno set,
 * if the system refuses to tell. */
static bool measure_gaps(size_t *bytes) {
    *bytes = 0;
#if __GLIBC_PREREQ(2, 33)
    const struct mallinfo2 heap = mallinfo2();
    const size_t page = (size_t)sysconf(_SC_PAGESIZE);
    char *end = sbrk(0);
    end -= (uintptr_t)end % page;
    size_t resident = 0;
    for (size_t left = heap.arena / page; left > 0;) {
        unsigned char pages[4096];
        const size_t count = left < sizeof pages ? left : sizeof pages;
        if (mincore(end - left * page, count * page, pages) == 0) {
            for (size_t i = 0; i < count; i++)
                resident += (pages[i] & 1U) * page;
        } else if (errno != ENOMEM) { /* ENOMEM only means that the heap has shrunk meanwhile. */
            return false;
        }
        left -= count;
    }
    *bytes = resident > heap.uordblks ? resident - heap.uordblks : 0;
#endif
    return true;
}

size_t ms_heap_trim(ms_heap *heap, size_t live_bytes) {
    int64_t excess = resident_bytes() - (int64_t)live_bytes;
    const bool trims = excess - heap->least_excess >= WORTH_TRIMMING;
    if (trims) {
        malloc_trim(0);
        excess = resident_bytes() - (int64_t)live_bytes;
    }
    if (trims || excess < heap->least_excess)
        heap->least_excess = excess;

    if (llabs(excess - heap->measured_excess) >= WORTH_MEASURING ||
        --heap->calls_until_measure <= 0) {
        size_t gaps;
        if (!measure_gaps(&gaps) && !heap->was_refused) {
            ms_system_log("cannot measure the heap's gaps, so memory may pass its bound: "
                          "mincore: %m");
            heap->was_refused = true;
        }
        heap->stranded_bytes = gaps > GAPS_ALLOWED ? gaps - GAPS_ALLOWED : 0;
        heap->measured_excess = excess;
        heap->calls_until_measure = MOST_CALLS_UNMEASURED;
    }
    return heap->stranded_bytes;
}
