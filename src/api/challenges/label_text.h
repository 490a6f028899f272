/* Writes a name or a title so that it stays text in each format. It has passed ms_label_clean, so
 * it is UTF-8 with no control characters. None of these writes more than twice its bytes, plus 8.
 */
#ifndef API_LABEL_TEXT_H
#define API_LABEL_TEXT_H

#include "api/reply/buffer.h"

void ms_put_label_as_json(ms_buffer *out, const char *label);

/* A quoted field, which no spreadsheet takes for a formula. */
void ms_put_label_as_csv(ms_buffer *out, const char *label);

/* Text that cannot change the direction of the rest of its line. */
void ms_put_label_for_terminal(ms_buffer *out, const char *label);

#endif
