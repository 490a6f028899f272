/* Reads the system's clocks and random generator, and writes the log. */
#include "minesweeper/system.h"

#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/random.h>
#include <time.h>
#include <unistd.h>

_Static_assert(sizeof(time_t) == 8, "a 32-bit time_t ends in 2038; glibc 2.34 has a wider one");

static int64_t microseconds(clockid_t clock) {
    struct timespec time;
    clock_gettime(clock, &time);
    return (int64_t)time.tv_sec * 1000000 + time.tv_nsec / 1000;
}

/* The date is the steady clock plus the greatest lead over it that any date has had. This takes one
 * more date into account, and returns the present one. The steady clock is read after that date, so
 * a delay between the two cannot make the lead too great. */
static int64_t advance_to(int64_t date_us) {
    static _Atomic int64_t greatest_lead_us = INT64_MIN;
    const int64_t steady_us = ms_system_steady_us();
    const int64_t lead_us = date_us - steady_us;
    int64_t greatest_us = greatest_lead_us;
    while (lead_us > greatest_us) {
        if (atomic_compare_exchange_weak(&greatest_lead_us, &greatest_us, lead_us))
            greatest_us = lead_us;
    }
    return steady_us + greatest_us;
}

int64_t ms_system_wall_ms(void) {
    return advance_to(microseconds(CLOCK_REALTIME)) / 1000;
}

void ms_system_advance_wall_to(int64_t wall_ms) {
    advance_to(wall_ms * 1000);
}

int64_t ms_system_steady_us(void) {
    return microseconds(CLOCK_MONOTONIC);
}

static _Thread_local int64_t delegated_cpu_us;

int64_t ms_system_thread_cpu_us(void) {
    return microseconds(CLOCK_THREAD_CPUTIME_ID) + delegated_cpu_us;
}

void ms_system_add_thread_cpu_us(int64_t cpu_us) {
    delegated_cpu_us += cpu_us;
}

void ms_system_random(void *out, size_t size) {
    for (size_t filled = 0; filled < size;) {
        const ssize_t got = getrandom((char *)out + filled, size - filled, 0);
        if (got >= 0) {
            filled += (size_t)got;
        } else if (errno != EINTR) {
            ms_system_log("the system's random generator failed: %m");
            abort();
        }
    }
}

bool ms_system_open_standard_streams(void) {
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++) {
        /* open returns the lowest descriptor that is free, which is this one. */
        if (fcntl(fd, F_GETFD) < 0 && open("/dev/null", O_RDWR) < 0)
            return false;
    }
    return true;
}

void ms_system_log(const char *format, ...) {
    char message[1024];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    for (char *c = message; *c; c++) {
        if ((unsigned char)*c < ' ' || *c == '\x7f')
            *c = '?';
    }

    const time_t now = time(NULL);
    struct tm utc;
    char stamp[32];
    (void)strftime(stamp, sizeof stamp, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&now, &utc));
    (void)fprintf(stderr, "%s %s\n", stamp, message);
}
