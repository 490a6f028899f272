/* Logs an outage as two lines, its start and its end, however many requests meet it. */
#ifndef JOURNAL_OUTAGE_H
#define JOURNAL_OUTAGE_H

#include <stdatomic.h>
#include <stdint.h>

/* Start it as all zeros. Many threads may use it at once. */
typedef struct {
    _Atomic int64_t failed_at_us; /* The time of the latest failure, or 0 while all is well. */
} ms_outage;

void ms_outage_note_failure(ms_outage *outage, const char *subject, const char *cause);

/* Ends the outage only if nothing has failed for two seconds, so that a journal that keeps failing
 * and recovering is logged as one outage. */
void ms_outage_note_success(ms_outage *outage, const char *subject);

#endif
