#include "allocator.h"

#include <pthread.h>
#include <search.h>
#include <stdint.h>

void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *block, size_t size);
void __real_free(void *block);
void *__wrap_malloc(size_t size);
void *__wrap_calloc(size_t count, size_t size);
void *__wrap_realloc(void *block, size_t size);
void __wrap_free(void *block);

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static size_t made;
static size_t first_failure = SIZE_MAX;
static size_t last_failure = SIZE_MAX;

/* A set, not just a count, since free also gets blocks that a library allocated. */
static void *live;
static size_t live_count;

void allocator_fail_after(size_t spared, bool lasting) {
    pthread_mutex_lock(&lock);
    made = 0;
    first_failure = spared;
    last_failure = lasting ? SIZE_MAX : spared;
    pthread_mutex_unlock(&lock);
}

bool allocator_recover(void) {
    pthread_mutex_lock(&lock);
    const bool failed = made > first_failure;
    first_failure = SIZE_MAX;
    pthread_mutex_unlock(&lock);
    return failed;
}

size_t allocator_live_blocks(void) {
    pthread_mutex_lock(&lock);
    const size_t count = live_count;
    pthread_mutex_unlock(&lock);
    return count;
}

static bool fails(void) {
    pthread_mutex_lock(&lock);
    const bool failing = made >= first_failure && made <= last_failure;
    made++;
    pthread_mutex_unlock(&lock);
    return failing;
}

static int compare(const void *one, const void *other) {
    return ((uintptr_t)one > (uintptr_t)other) - ((uintptr_t)one < (uintptr_t)other);
}

static void *remember(void *block) {
    pthread_mutex_lock(&lock);
    live_count += block && tsearch(block, &live, compare);
    pthread_mutex_unlock(&lock);
    return block;
}

static void *forget(void *block) {
    pthread_mutex_lock(&lock);
    live_count -= tdelete(block, &live, compare) != NULL;
    pthread_mutex_unlock(&lock);
    return block;
}

void *__wrap_malloc(size_t size) {
    return fails() ? NULL : remember(__real_malloc(size));
}

void *__wrap_calloc(size_t count, size_t size) {
    return fails() ? NULL : remember(__real_calloc(count, size));
}

void *__wrap_realloc(void *block, size_t size) {
    return fails() ? NULL : remember(__real_realloc(forget(block), size));
}

void __wrap_free(void *block) {
    __real_free(forget(block));
}
