/* The three formats of a table. */
#include "api/challenges/table.h"

#include <inttypes.h>

#include "api/challenges/label_text.h"
#include "api/reply/prose.h"

static bool has_column(const ms_table *table, uint32_t column) {
    return (table->left_out >> column & 1) == 0;
}

static void put_value(ms_buffer *out, ms_table_format format, ms_value value) {
    const bool json = format == MS_TABLE_JSON;
    switch (value.kind) {
    case MS_VALUE_ABSENT:
        break;
    case MS_VALUE_NUMBER:
        ms_put_number(out, value.number);
        break;
    case MS_VALUE_BOOLEAN:
        ms_put(out, value.number ? "true" : "false");
        break;
    case MS_VALUE_WORD:
        ms_put(out, json ? "\"" : "");
        ms_put(out, value.text);
        ms_put(out, json ? "\"" : "");
        break;
    case MS_VALUE_LABEL:
        (json ? ms_put_label_as_json : ms_put_label_as_csv)(out, value.text);
        break;
    }
}

static void put_json_row(const ms_table *table, ms_buffer *out, const ms_value *row) {
    const char *before = "{\"";
    for (uint32_t i = 0; i < table->column_count; i++) {
        if (!has_column(table, i) || row[i].kind == MS_VALUE_ABSENT)
            continue;
        ms_put(out, before);
        ms_put(out, table->columns[i].member);
        ms_put(out, "\":");
        put_value(out, MS_TABLE_JSON, row[i]);
        before = ",\"";
    }
    ms_put(out, "}");
}

/* With no row, this writes the columns' names. */
static void put_csv_line(const ms_table *table, ms_buffer *out, const ms_value *row) {
    const char *before = "";
    for (uint32_t i = 0; i < table->column_count; i++) {
        if (!has_column(table, i))
            continue;
        ms_put(out, before);
        put_value(out, MS_TABLE_CSV, row ? row[i] : ms_word_value(table->columns[i].member));
        before = ",";
    }
    ms_put(out, "\r\n");
}

static void put_aligned(ms_buffer *out, int width, ms_value value) {
    if (value.kind == MS_VALUE_NUMBER)
        ms_put_format(out, "%*" PRIu64 "  ", width, value.number);
    else if (value.kind == MS_VALUE_BOOLEAN)
        ms_put_format(out, "%*s  ", width, value.number ? "yes" : "no");
    else
        ms_put_format(out, "%*s  ", width, value.kind == MS_VALUE_WORD ? value.text : "-");
}

/* With no row, this writes the headings. */
static void put_text_line(const ms_table *table, ms_buffer *out, const ms_value *row) {
    const char *label = "name";
    for (uint32_t i = 0; i < table->column_count; i++) {
        const ms_column *column = &table->columns[i];
        if (row && row[i].kind == MS_VALUE_LABEL)
            label = row[i].text;
        else if (has_column(table, i) && column->heading)
            put_aligned(out, column->width, row ? row[i] : ms_word_value(column->heading));
    }
    ms_put_label_for_terminal(out, label);
    ms_put(out, "\n");
}

void ms_table_start_response(const ms_table *table, ms_response *response, unsigned status,
                             const char *name) {
    static const char *const types[] = {
        [MS_TABLE_JSON] = "application/json",
        [MS_TABLE_TEXT] = MS_TEXT_TYPE,
        [MS_TABLE_CSV] = "text/csv; charset=utf-8",
    };
    ms_response_start(response, status, types[table->format]);
    /* A browser must not take a name for the start of a page. */
    ms_response_add_header(response, "X-Content-Type-Options", "nosniff");
    if (table->format == MS_TABLE_CSV)
        ms_response_format_header(response, "Content-Disposition",
                                  "attachment; filename=\"%s.csv\"", name);
}

void ms_table_put_extent(ms_buffer *out, ms_table_query query, uint32_t total) {
    if (total == 0)
        ms_put(out, "No rows.\n\n");
    else if (query.offset >= total)
        ms_put_format(out, "The rows end at %u.\n\n", total);
    else if (total - query.offset <= query.limit)
        ms_put_format(out, "Rows %u to %u of %u.\n\n", query.offset + 1, total, total);
    else
        ms_put_format(out, "Rows %u to %u of %u. For more, set offset=%u.\n\n", query.offset + 1,
                      query.offset + query.limit, total, query.offset + query.limit);
}

void ms_table_put_start(const ms_table *table, ms_buffer *out) {
    if (table->format == MS_TABLE_JSON) {
        ms_put(out, "[");
    } else if (table->format == MS_TABLE_TEXT) {
        put_text_line(table, out, NULL);
    } else {
        ms_put(out, "\xef\xbb\xbf"); /* Without the byte-order mark, Excel does not read UTF-8. */
        put_csv_line(table, out, NULL);
    }
}

void ms_table_put_row(const ms_table *table, ms_buffer *out, const ms_value *row) {
    if (table->format == MS_TABLE_JSON)
        put_json_row(table, out, row);
    else if (table->format == MS_TABLE_TEXT)
        put_text_line(table, out, row);
    else
        put_csv_line(table, out, row);
}

void ms_table_put_between(const ms_table *table, ms_buffer *out) {
    if (table->format == MS_TABLE_JSON)
        ms_put(out, ",");
}

void ms_table_put_end(const ms_table *table, ms_buffer *out) {
    if (table->format == MS_TABLE_JSON)
        ms_put(out, "]}\n");
}
