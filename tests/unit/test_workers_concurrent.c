/* Tags: threads */
#include "unit.h"

#include <semaphore.h>
#include <string.h>

#include "http/workers.h"

static sem_t started;
static sem_t gate;
static char order[16];

/* Notes its letter, in lower case if it was cancelled, and waits to be let through. */
static void run(void *context, bool cancelled) {
    const ms_job *job = context;
    order[strlen(order)] = (char)(cancelled ? job->client + 32 : job->client);
    sem_post(cancelled ? &gate : &started);
    if (!cancelled)
        sem_wait(&gate);
}

/* Submits a job for each letter of `clients` while the one worker is held by a job named 0. */
static ms_workers *fill(const char *clients, const char *taken, atomic_size_t *queued) {
    static ms_job jobs[16];
    memset(order, 0, sizeof order);
    sem_init(&started, 0, 0);
    sem_init(&gate, 0, 0);
    ms_workers *workers =
        ms_workers_start(&(ms_workers_config){.threads = 1, .capacity = 8, .fair = true}, queued);
    for (size_t i = 0; clients[i]; i++) {
        jobs[i] = (ms_job){.run = run, .context = &jobs[i], .client = (uint64_t)clients[i]};
        assert_int_equal(ms_workers_submit(workers, &jobs[i]), taken[i] == '+');
        if (i == 0)
            sem_wait(&started);
    }
    return workers;
}

static void clients_take_turns_and_none_fills_the_queue(void **state) {
    (void)state;
    atomic_size_t queued = 0;
    ms_workers *workers = fill("0AAAAABBCDE", "+++++-++++-", &queued);
    assert_int_equal(queued, 8);
    for (int i = 0; i < 8; i++) {
        sem_post(&gate);
        sem_wait(&started);
    }
    sem_post(&gate);
    ms_workers_free(workers);
    assert_string_equal(order, "0ABCDABAA");
    assert_int_equal(queued, 0);
}

static void a_client_that_keeps_coming_back_starves_no_other(void **state) {
    (void)state;
    atomic_size_t queued = 0;
    ms_job returning[4];
    ms_workers *workers = fill("0AAA", "++++", &queued);
    for (int i = 0; i < 7; i++) {
        if (i < 4) {
            returning[i] = (ms_job){
                .run = run, .context = &returning[i], .client = (uint64_t)'B' + (uint64_t)i};
            assert_true(ms_workers_submit(workers, &returning[i]));
        }
        sem_post(&gate);
        sem_wait(&started);
    }
    sem_post(&gate);
    ms_workers_free(workers);
    assert_string_equal(order, "0ABACDAE");
}

static void a_stop_cancels_what_is_queued_and_takes_no_more(void **state) {
    (void)state;
    atomic_size_t queued = 0;
    ms_workers *workers = fill("0AB", "+++", &queued);
    ms_workers_stop(workers);
    assert_string_equal(order, "0ab");
    assert_false(ms_workers_submit(workers, &(ms_job){.run = run}));
    ms_workers_free(workers);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(clients_take_turns_and_none_fills_the_queue),
        cmocka_unit_test(a_client_that_keeps_coming_back_starves_no_other),
        cmocka_unit_test(a_stop_cancels_what_is_queued_and_takes_no_more),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
