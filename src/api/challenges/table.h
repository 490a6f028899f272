/* Writes the rows of a table as JSON objects, as lines for a terminal or as CSV. A row is a value
 * for each column, and is the same for every format. So what a caller may see is decided once, by
 * whoever fills in the row, and no format can show more than another.
 *
 *     JSON   {"entry_number":7,"name":"Ada","won":176}
 *     CSV    7,"Ada",176
 *     text       7    176  Ada            The name is last, so its width moves no column. */
#ifndef API_TABLE_H
#define API_TABLE_H

#include "api/challenges/table_query.h"

enum {
    MS_LONGEST_ROW = 1200 /* With the longest name, two ids and a link. */
};

typedef struct {
    const char *member;  /* Its name in JSON and CSV. */
    const char *heading; /* NULL leaves it out of the text view's columns. */
    int width;           /* In the text view. */
} ms_column;

/* All zeros is a value that is absent. */
typedef struct {
    enum {
        MS_VALUE_ABSENT,
        MS_VALUE_NUMBER,
        MS_VALUE_BOOLEAN,
        MS_VALUE_WORD,  /* The server's own text, which needs no escaping. */
        MS_VALUE_LABEL, /* A client's text. A row has one. */
    } kind;
    uint64_t number;
    const char *text;
} ms_value;

typedef struct {
    ms_table_format format;
    const ms_column *columns;
    uint32_t column_count;
    uint32_t left_out; /* A bit for each column that this reply does without. */
} ms_table;

static inline ms_value ms_number_value(uint64_t number) {
    return (ms_value){MS_VALUE_NUMBER, .number = number};
}

static inline ms_value ms_boolean_value(bool value) {
    return (ms_value){MS_VALUE_BOOLEAN, .number = value};
}

static inline ms_value ms_word_value(const char *text) {
    return (ms_value){MS_VALUE_WORD, .text = text};
}

static inline ms_value ms_label_value(const char *text) {
    return (ms_value){MS_VALUE_LABEL, .text = text};
}

/* Answers the request with the type of the table's format. CSV is saved as `name`.csv. */
void ms_table_start_response(const ms_table *table, ms_response *response, unsigned status,
                             const char *name);

/* Says in a sentence which of `total` rows a text view shows. */
void ms_table_put_extent(ms_buffer *out, ms_table_query query, uint32_t total);

/* What comes before the rows, each row, and what comes between and after them. In JSON the rows are
 * an array that is the last member of the reply's object, so the end closes both. */
void ms_table_put_start(const ms_table *table, ms_buffer *out);
void ms_table_put_row(const ms_table *table, ms_buffer *out, const ms_value *row);
void ms_table_put_between(const ms_table *table, ms_buffer *out);
void ms_table_put_end(const ms_table *table, ms_buffer *out);

#endif
