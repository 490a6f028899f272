/* Serves small calls of calloc from malloc.
 *
 * libmicrohttpd calls calloc for each reply and each of its headers. Before version 2.41, glibc's
 * calloc ignores the thread's cache of small blocks. So each call, and then each free, would lock
 * the one heap that all threads share.
 *
 * A function that the program defines takes the place of the C library's, for shared libraries too.
 * Large blocks are passed on, since the real calloc leaves fresh pages untouched. */
#include <dlfcn.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#ifdef __GLIBC__

enum {
    MAX_CACHED_BYTES = 1024
};

static void *(*real_calloc)(size_t nmemb, size_t size);

static void find_real_calloc(void) {
    real_calloc = dlsym(RTLD_NEXT, "calloc");
}

void *calloc(size_t nmemb, size_t size) {
    if (nmemb != 1 || size > MAX_CACHED_BYTES) {
        static pthread_once_t once = PTHREAD_ONCE_INIT;
        pthread_once(&once, find_real_calloc);
        return real_calloc(nmemb, size);
    }
    void *block = malloc(size);
    /* A compiler would turn malloc and memset back into a call of calloc. */
    if (block)
        explicit_bzero(block, size);
    return block;
}

#endif
