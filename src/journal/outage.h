/* Logs an outage as two lines, its start and its end, however many requests meet it. */
#ifndef JOURNAL_OUTAGE_H
#define JOURNAL_OUTAGE_H

#include <stdatomic.h>
#include <stdint.h>

/* Begins as zeros, and may be used from many threads. */
typedef struct {
    _Atomic int64_t failed_at_us; /* 0 while all is well. */
} ms_outage;

void ms_outage_note_failure(ms_outage *outage, const char *subject, const char *cause);

/* Ends the outage only after a quiet spell, so a store that fails now and then has just one. */
void ms_outage_note_success(ms_outage *outage, const char *subject);

#endif
