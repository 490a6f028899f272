/* Telling clients apart, and their balances under a clock that the tests set. */
#include "unit.h"

#include <string.h>

#include "api/limits/prices.h"
#include "api/limits/rate_limit.h"
#include "minesweeper/address.h"

#define SECOND INT64_C(1000000)

static void a_balance_refills_evenly_and_holds_one_minute(void **state) {
    (void)state;
    ms_rate_limiter *limiter = ms_rate_limiter_new((uint64_t)60 * MS_UNIT, 60 * SECOND);
    for (int64_t now = SECOND; now < 10000 * SECOND; now += 5000 * SECOND) {
        ms_rate_limiter_charge(limiter, 7, MS_SMALL_WORK, 5999, now);
        assert_int_equal(ms_rate_limiter_wait_s(limiter, 7, MS_SMALL_WORK, now), 0);
        ms_rate_limiter_charge(limiter, 7, MS_SMALL_WORK, 1, now);
        assert_int_equal(ms_rate_limiter_wait_s(limiter, 7, MS_SMALL_WORK, now), 1);
        ms_rate_limiter_charge(limiter, 7, MS_SMALL_WORK, 8950, now);
        assert_int_equal(ms_rate_limiter_wait_s(limiter, 7, MS_SMALL_WORK, now), 90);
        assert_int_equal(ms_rate_limiter_wait_s(limiter, 7, MS_SMALL_WORK, now + 89 * SECOND), 1);
        assert_int_equal(ms_rate_limiter_wait_s(limiter, 7, MS_SMALL_WORK, now + 90 * SECOND), 0);
        assert_int_equal(ms_rate_limiter_wait_s(limiter, 8, MS_SMALL_WORK, now), 0);
    }
    ms_rate_limiter_free(limiter);
}

static void a_crowd_neither_clears_a_debt_nor_inherits_one(void **state) {
    (void)state;
    ms_rate_limiter *limiter = ms_rate_limiter_new((uint64_t)60 * MS_UNIT, 60 * SECOND);
    ms_rate_limiter_charge(limiter, 0, MS_SMALL_WORK, 100000, SECOND);
    for (uint64_t client = 1; client < 300000; client++) {
        ms_rate_limiter_charge(limiter, client, MS_SMALL_WORK, 5000, SECOND);
        assert_int_equal(ms_rate_limiter_wait_s(limiter, client, MS_SMALL_WORK, SECOND), 0);
    }
    assert_true(ms_rate_limiter_wait_s(limiter, 0, MS_SMALL_WORK, SECOND) > 900);
    ms_rate_limiter_free(limiter);
}

static void a_debt_from_large_work_holds_back_only_large_work(void **state) {
    (void)state;
    ms_rate_limiter *limiter = ms_rate_limiter_new((uint64_t)60 * MS_UNIT, 60 * SECOND);
    ms_rate_limiter_charge(limiter, 7, MS_LARGE_WORK, 16000, SECOND);
    assert_int_equal(ms_rate_limiter_wait_s(limiter, 7, MS_LARGE_WORK, SECOND), 101);
    assert_int_equal(ms_rate_limiter_wait_s(limiter, 7, MS_SMALL_WORK, SECOND), 0);

    /* Small work has one allowance and not a second, since large work waits for it to be paid. */
    ms_rate_limiter_charge(limiter, 7, MS_SMALL_WORK, 7000, SECOND);
    assert_int_equal(ms_rate_limiter_wait_s(limiter, 7, MS_SMALL_WORK, SECOND), 11);
    assert_int_equal(ms_rate_limiter_wait_s(limiter, 7, MS_LARGE_WORK, SECOND), 171);
    ms_rate_limiter_free(limiter);
}

static void long_replies_get_a_burst_and_then_half_the_allowance(void **state) {
    (void)state;
    ms_rate_limiter *limiter = ms_rate_limiter_new((uint64_t)60 * MS_UNIT, 60 * SECOND);
    const int64_t now = 1000 * SECOND;
    assert_int_equal(ms_rate_limiter_pace(limiter, 7, 5000, now), now);
    for (int64_t units = 1; units <= 3; units++)
        assert_int_equal(ms_rate_limiter_pace(limiter, 7, 100, now), now + 2 * units * SECOND);
    assert_true(ms_rate_limiter_pace(limiter, 8, 100, now) < now);
    ms_rate_limiter_free(limiter);
}

static ms_address address(const char *text) {
    ms_address parsed;
    assert_true(ms_address_parse(text, strlen(text), &parsed));
    return parsed;
}

static bool same_client(const char *one, const char *other) {
    const ms_address addresses[] = {address(one), address(other)};
    return ms_address_client_key(&addresses[0]) == ms_address_client_key(&addresses[1]);
}

/* 30 bots click every safe cell of 200 beginner boards, and 30 browsers read the standings each
 * second. Each request is charged for a millisecond of CPU, where that is more than its price. */
static void a_tournament_fits_in_ten_minutes_at_the_default_limit(void **state) {
    (void)state;
    const uint64_t request = ms_price(MS_WORK_CPU_US, 1000);
    const uint64_t batches = 15;
    const uint64_t game =
        ms_price(MS_WORK_BOARD_CELLS, 81) + ms_price(MS_WORK_MOVES, 71) + batches * request;
    const uint64_t read = ms_price(MS_WORK_ROWS, 30) + request;
    ms_rate_limiter *limiter = ms_rate_limiter_new((uint64_t)3000 * MS_UNIT, 60 * SECOND);
    for (int64_t now = SECOND; now <= 600 * SECOND; now += SECOND) {
        ms_rate_limiter_charge(limiter, 7, MS_SMALL_WORK, 10 * game + 30 * read, now);
        assert_int_equal(ms_rate_limiter_wait_s(limiter, 7, MS_SMALL_WORK, now), 0);
    }
    ms_rate_limiter_free(limiter);
}

static void a_client_is_an_ipv4_address_or_an_ipv6_network(void **state) {
    (void)state;
    assert_true(same_client("192.0.2.1", "192.0.2.1:4711"));
    assert_true(same_client("192.0.2.1", "::ffff:192.0.2.1"));
    assert_false(same_client("192.0.2.1", "192.0.2.2"));
    assert_true(same_client("2001:db8::1", "[2001:db8::ffff:2]:443"));
    assert_false(same_client("2001:db8::1", "2001:db8:0:1::1"));
}

static bool in_network(const char *text, const char *range) {
    ms_network network;
    const ms_address parsed = address(text);
    assert_true(ms_address_parse_network(range, &network));
    return ms_address_in_network(&parsed, &network);
}

static void a_range_holds_just_its_addresses(void **state) {
    (void)state;
    assert_true(in_network("172.31.255.255", "172.16.0.0/12"));
    assert_false(in_network("172.32.0.0", "172.16.0.0/12"));
    assert_false(in_network("192.0.2.2", "192.0.2.1"));
    assert_false(in_network("2001:db8::1", "0.0.0.0/0"));
    assert_true(in_network("fdff::1", "fc00::/7"));

    static const char *const wrong[] = {"",          "proxy",       "10.0.0/8",
                                        "10.0.0.0/", "10.0.0.0/33", "::/129"};
    for (size_t i = 0; i < sizeof wrong / sizeof *wrong; i++)
        assert_false(ms_address_parse_network(wrong[i], &(ms_network){0}));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_balance_refills_evenly_and_holds_one_minute),
        cmocka_unit_test(a_crowd_neither_clears_a_debt_nor_inherits_one),
        cmocka_unit_test(a_debt_from_large_work_holds_back_only_large_work),
        cmocka_unit_test(long_replies_get_a_burst_and_then_half_the_allowance),
        cmocka_unit_test(a_tournament_fits_in_ten_minutes_at_the_default_limit),
        cmocka_unit_test(a_client_is_an_ipv4_address_or_an_ipv6_network),
        cmocka_unit_test(a_range_holds_just_its_addresses),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
