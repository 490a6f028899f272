/* Logs a request without giving away an id, which would give its right to a reader of the log. */
#include "api/access_log.h"

#include <ctype.h>

#include "api/reply/buffer.h"
#include "minesweeper/system.h"

/* An id may stand anywhere in a mistyped request, so every long run of hex digits is cut short. */
static void mask(const char *text, char *masked, size_t size) {
    ms_buffer out = ms_buffer_over(masked, size - 1);
    for (size_t run = 0; *text && !out.overflowed; text++) {
        run = isxdigit((unsigned char)*text) ? run + 1 : 0;
        if (run == MS_ID_LOGGED + 1)
            ms_put(&out, "...");
        else if (run <= MS_ID_LOGGED)
            ms_put_char(&out, (char)(isgraph((unsigned char)*text) ? *text : '?'));
    }
    *out.next = '\0';
}

void ms_access_log(const ms_request *request, unsigned status, int64_t duration_us) {
    char address[INET6_ADDRSTRLEN];
    char method[24];
    char path[160];
    ms_address_format(&request->client.address, address);
    mask(request->method, method, sizeof method);
    mask(request->path, path, sizeof path);
    ms_system_log("%s %s %s %u %.3fms", address, method, path, status, (double)duration_us / 1000);
}
