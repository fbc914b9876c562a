/* Users' table parts include the allocator's steps by this name. */
#include "layout/chunk_size.h"
