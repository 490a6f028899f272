/* Works around a fault in libmicrohttpd 0.9.75. When epoll_wait fills all 128 slots that the
 * library gives it, the library waits for more events before it serves any. Requests that came
 * together would then go unanswered until another client sent something.
 *
 * A function that the program defines takes the place of the C library's, for shared libraries too.
 * This one leaves the last slot empty. */
#include <stddef.h>
#include <sys/epoll.h>

int epoll_wait(int epfd, struct epoll_event *events, int maxevents, int timeout) {
    return epoll_pwait(epfd, events, maxevents > 1 ? maxevents - 1 : maxevents, timeout, NULL);
}
