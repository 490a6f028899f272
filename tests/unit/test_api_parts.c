/* The parts of the API that no request reaches yet: a buffer's end, and several parameters. */
#include "unit.h"

#include "api/reply/response.h"
#include "api/request/path.h"

static void no_writer_passes_the_end_of_a_buffer(void **state) {
    (void)state;
    for (int writer = 0; writer < 4; writer++) {
        char bytes[] = "......guard";
        ms_buffer out = ms_buffer_over(bytes, 6);
        ms_put(&out, "abcdef");
        assert_false(out.overflowed);
        if (writer == 0)
            ms_put(&out, "g");
        else if (writer == 1)
            ms_put_char(&out, '!');
        else if (writer == 2)
            ms_put_number(&out, 7);
        else
            ms_put_format(&out, "%d", 7);
        assert_true(out.overflowed);
        assert_ptr_equal(out.next, out.end);
        assert_string_equal(bytes, "abcdefguard");
    }
}

static ms_flow write_too_much(void *state, ms_buffer *out) {
    (void)state;
    for (int i = 0; i <= MS_PIECE_SIZE; i++)
        ms_put_char(out, 'x');
    return MS_FLOW_END;
}

static void count_close(void *state) {
    ++*(int *)state;
}

static void a_reply_that_outgrows_its_room_is_broken_off(void **state) {
    (void)state;
    int closes = 0;
    ms_response *response = ms_response_new();
    ms_response_produce(response, (ms_producer){write_too_much, count_close, &closes});
    const ms_piece piece = ms_response_next(response);
    assert_int_equal(piece.flow, MS_FLOW_BROKEN);
    assert_int_equal(piece.size, 0);

    ms_response_reset(response);
    for (int i = 0; i <= MS_MAX_HEADERS; i++)
        ms_response_add_header(response, "Name", "value");
    assert_int_equal(ms_response_headers(response).count, MS_MAX_HEADERS);
    assert_int_equal(ms_response_next(response).flow, MS_FLOW_BROKEN);

    ms_response_reset(response);
    ms_response_format_header(response, "Name", "%1000s", "");
    assert_int_equal(ms_response_headers(response).count, 0);
    assert_int_equal(ms_response_next(response).flow, MS_FLOW_BROKEN);
    ms_response_free(response);
    assert_int_equal(closes, 1);
}

static void assert_parameter(const ms_parameters *parameters, const char *name, const char *value) {
    const ms_span found = ms_parameters_get(parameters, name);
    assert_int_equal(found.length, strlen(value));
    assert_memory_equal(found.text, value, found.length);
}

static void a_pattern_takes_several_parameters(void **state) {
    (void)state;
    static const char pattern[] = "/a/{id}/b/{id_2}";
    ms_parameters parameters;
    assert_true(ms_path_match(pattern, MS_ONE_SEGMENT, "/a/7f/b/12/", &parameters));
    assert_parameter(&parameters, "id", "7f");
    assert_parameter(&parameters, "id_2", "12");
    assert_parameter(&parameters, "i", "");
    assert_false(ms_path_match(pattern, MS_ONE_SEGMENT, "/a//b/12", &parameters));
    assert_false(ms_path_match(pattern, MS_ONE_SEGMENT, "/a/7f/b/12/3", &parameters));

    assert_true(ms_path_match(pattern, MS_REST_OF_PATH, "http://host/a/7f/b/12/3/", &parameters));
    assert_parameter(&parameters, "id", "7f");
    assert_parameter(&parameters, "id_2", "12/3");
    assert_false(ms_path_match(pattern, MS_REST_OF_PATH, "/a/7/f/b/12", &parameters));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_writer_passes_the_end_of_a_buffer),
        cmocka_unit_test(a_reply_that_outgrows_its_room_is_broken_off),
        cmocka_unit_test(a_pattern_takes_several_parameters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
