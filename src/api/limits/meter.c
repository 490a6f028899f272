/* Counts what sending a reply costs, and decides when the reply has to pause. */
#include "api/limits/meter.h"

#include "api/limits/prices.h"
#include "minesweeper/system.h"

/* A long reply books its time after each slice of this cost, which is about 100 kB. */
enum {
    SLICE_COST = 8
};

/* Most replies are one piece, which is too little work to be worth two readings of the clock. */
void ms_meter_begin_piece(ms_meter *meter) {
    if (meter->pieces > 0)
        meter->piece_began_cpu_us = ms_system_thread_cpu_us();
}

static void charge(ms_meter *meter, size_t piece_size, int64_t now) {
    if (meter->pieces++ > 0)
        meter->cpu_us += (uint64_t)(ms_system_thread_cpu_us() - meter->piece_began_cpu_us);
    meter->bytes += piece_size;
    const uint64_t owed = ms_price(MS_WORK_CPU_US, meter->cpu_us) +
                          ms_price(MS_WORK_BYTES, meter->bytes) +
                          ms_price(MS_WORK_PIECES, meter->pieces);
    if (owed > meter->charged)
        ms_rate_limiter_charge(meter->api->rate_limiter, meter->client->key, MS_SMALL_WORK,
                               owed - meter->charged, now);
    meter->charged = owed;
}

/* A reply that has more to send keeps its connection, and keeps its game from leaving memory,
 * however slowly it is read or paced. */
static void set_unfinished(ms_meter *meter, bool unfinished) {
    if (unfinished == meter->unfinished)
        return;
    meter->unfinished = unfinished;
    ms_api *api = meter->api;
    if (unfinished) {
        meter->held_bytes = meter->game ? ms_stored_game_memory(meter->game) : 0;
        ms_quota_add(&api->unfinished_replies, *meter->client, 1);
        ms_quota_add(&api->games_being_sent, *meter->client, meter->held_bytes);
    } else {
        ms_quota_give_back(&api->unfinished_replies, *meter->client, 1);
        ms_quota_give_back(&api->games_being_sent, *meter->client, meter->held_bytes);
    }
}

/* A live stream sends little at a time, so it is held back only while its client is in debt. */
static int64_t time_to_go_on(ms_meter *meter, ms_flow flow, int64_t now) {
    ms_rate_limiter *limiter = meter->api->rate_limiter;
    const uint64_t client = meter->client->key;
    const uint64_t unbooked = meter->charged - meter->booked;
    if (flow == MS_FLOW_MORE && unbooked >= SLICE_COST) {
        meter->booked = meter->charged;
        return ms_rate_limiter_pace(limiter, client, unbooked, now);
    }
    if (flow != MS_FLOW_WAIT)
        return now;
    meter->booked = meter->charged;
    return now + ms_rate_limiter_wait_s(limiter, client, MS_SMALL_WORK, now) * 1000000;
}

void ms_meter_end_piece(ms_meter *meter, ms_piece *piece) {
    if (!meter->api)
        return;
    const int64_t now = ms_system_steady_us();
    charge(meter, piece->size, now);
    set_unfinished(meter, piece->flow == MS_FLOW_MORE);
    const int64_t go_on_at = time_to_go_on(meter, piece->flow, now);
    piece->not_before_us = go_on_at > now ? go_on_at : 0;
}

void ms_meter_close(ms_meter *meter) {
    set_unfinished(meter, false);
}
