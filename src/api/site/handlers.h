/* The handlers that routes.c lists, in a group for each file of this folder. */
#ifndef API_SITE_HANDLERS_H
#define API_SITE_HANDLERS_H

#include "api/call.h"

ms_handler ms_handle_page;
ms_handler ms_handle_page_file;
ms_handler ms_handle_docs;
ms_handler ms_handle_spec_yaml;
ms_handler ms_handle_spec_json;

ms_handler ms_handle_health;

ms_handler ms_handle_metrics;

#endif
