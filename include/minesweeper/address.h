/* IP addresses and networks. An IPv4 address is held in its IPv4-mapped IPv6 form. */
#ifndef MINESWEEPER_ADDRESS_H
#define MINESWEEPER_ADDRESS_H

#include <netinet/in.h>
#include <stdbool.h>

typedef struct in6_addr ms_address;

typedef struct {
    ms_address address;
    unsigned prefix_bits; /* Of the 128. */
} ms_network;

/* Takes the forms that proxies write: 192.0.2.1, 192.0.2.1:80, 2001:db8::1, [2001:db8::1]:80. */
bool ms_address_parse(const char *text, size_t length, ms_address *address);

ms_address ms_address_from_socket(const struct sockaddr *socket_address);
void ms_address_format(const ms_address *address, char text[INET6_ADDRSTRLEN]);
bool ms_address_is_loopback(const ms_address *address);

/* What tells clients apart: the whole of an IPv4 address, or the /64 of an IPv6 one. */
uint64_t ms_address_client_key(const ms_address *address);

/* An address, or a range such as 10.0.0.0/8. */
bool ms_address_parse_network(const char *text, ms_network *network);
bool ms_address_in_network(const ms_address *address, const ms_network *network);

#endif
