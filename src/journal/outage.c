/* Logs the start and the end of an outage. */
#include "journal/outage.h"

#include "minesweeper/system.h"

enum {
    QUIET_US = 2000000
};

void ms_outage_note_failure(ms_outage *outage, const char *subject, const char *cause) {
    if (atomic_exchange(&outage->failed_at_us, ms_system_steady_us()) == 0)
        ms_system_log("%s is unavailable: %s", subject, cause);
}

void ms_outage_note_success(ms_outage *outage, const char *subject) {
    int64_t failed_at = atomic_load(&outage->failed_at_us);
    if (failed_at == 0 || ms_system_steady_us() - failed_at < QUIET_US)
        return;
    if (atomic_compare_exchange_strong(&outage->failed_at_us, &failed_at, 0))
        ms_system_log("%s is available again", subject);
}
