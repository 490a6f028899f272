/* What the service asks of the operating system: time, randomness and a log. The rules and the
 * solver use none of it. */
#ifndef MINESWEEPER_SYSTEM_H
#define MINESWEEPER_SYSTEM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Milliseconds since the Unix epoch: for what is stored or shown. If the system's clock is set
 * back, this runs on as it was, so that no game gets a better time and no challenge opens again. */
int64_t ms_system_wall_ms(void);

/* Has that time run on from `wall_ms`, if it is not past it already. */
void ms_system_advance_wall_to(int64_t wall_ms);

/* Microseconds on a clock that is never set: for deadlines and durations. */
int64_t ms_system_steady_us(void);

/* Microseconds of CPU that the calling thread has used, or that another has used on its behalf. */
int64_t ms_system_thread_cpu_us(void);

/* Counts CPU that another thread has used on behalf of the calling one. */
void ms_system_add_thread_cpu_us(int64_t cpu_us);

/* Fills `out` with random bytes that nobody can predict. It aborts if the system cannot supply
 * them, since a guessable id would be worse than a crash. */
void ms_system_random(void *out, size_t size);

/* Opens /dev/null in place of standard input, output or error where one is closed. Otherwise the
 * next file to be opened, such as the database, would get that descriptor and all that is printed.
 * Call it before anything is opened. On failure it returns false and sets errno. */
bool ms_system_open_standard_streams(void);

/* Writes one line, with the time, to standard error. Control characters become '?'. A line that
 * cannot be written is lost, since there is nowhere else to report that. */
void ms_system_log(const char *format, ...) __attribute__((format(printf, 1, 2)));

#endif
